"""Mines: a draw without replacement, with prices of its own."""
