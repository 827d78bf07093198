"""Choosing cases, and writing and reading vector files."""
