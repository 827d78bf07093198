"""One report, and its forms: JSON, text, JUnit and HTML. None of them knows a game."""
