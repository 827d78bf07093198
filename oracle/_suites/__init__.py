"""A spec's whole suite: building it, with the cases that faults call for, and reading it."""
