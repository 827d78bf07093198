"""A second implementation of each game, in small steps that a fault can replace.

It shares only the specs with the oracle. With no step replaced, it must pass every vector.
"""
