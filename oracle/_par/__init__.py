"""The par sheet of a house: what each bet returns, and whether all lie within a range."""
