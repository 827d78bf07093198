"""Comparing an implementation with the oracle on made-up inputs."""
