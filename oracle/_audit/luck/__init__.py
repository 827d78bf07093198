"""Certain bounds on the chance that independent bets pay no more than some total.

The work is done in floats, and the bounds are widened by more than all rounding can add up to.
"""
