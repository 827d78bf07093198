"""Caps and rounding of multipliers and payouts."""
