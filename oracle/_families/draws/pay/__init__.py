"""The second models of the ways to pay."""
