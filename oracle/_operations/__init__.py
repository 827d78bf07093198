"""The table of operations: inputs, outputs and how answers compare."""
