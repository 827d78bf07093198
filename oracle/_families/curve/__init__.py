"""Testing a game on a curve."""
