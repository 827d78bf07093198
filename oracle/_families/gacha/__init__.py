"""Testing a banner."""
