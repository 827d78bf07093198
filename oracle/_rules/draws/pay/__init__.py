"""The ways to pay on a draw: by a table, or by the chance of what was backed."""
