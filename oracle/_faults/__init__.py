"""Plausible wrong implementations, kept apart from the oracle's own code path."""
