"""The games, as pure functions of a spec and an input."""
