"""The ways to reach an implementation. None of them knows a game."""
