"""Narrower domains, skipped flags and looser tolerances."""
