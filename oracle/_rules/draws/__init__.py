"""Draws of one among n, the outcomes made of them, and the ways to pay on those."""
