"""Testing Mines."""
