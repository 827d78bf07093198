"""The games that have Python of their own, one folder each."""
