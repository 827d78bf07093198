"""Testing a game of draws."""
