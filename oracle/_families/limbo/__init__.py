"""Testing Limbo."""
