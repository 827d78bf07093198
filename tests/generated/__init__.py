"""Specs that nobody wrote, and the brute force that the oracle is held against on them."""
