"""Limbo: a curve, with prices of its own."""
