"""Checking recorded rounds against a spec."""
