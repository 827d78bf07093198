"""Commitments, digests and hash chains: the provably-fair part that every game shares."""
