"""Numbers, formulas and errors: what every other layer builds on."""
