"""Limbo: rounds, prices, and the true odds of a finite draw."""
