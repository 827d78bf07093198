"""A second implementation of every banner, in small steps that a fault can replace.

It shares with the oracle the rules as they were read, and the formulas. It has its own reading of
a player's banner, its own search of the counters' values, and its own solver.
"""
