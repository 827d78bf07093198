"""One draw put through a formula, and a bet on reaching a target."""
