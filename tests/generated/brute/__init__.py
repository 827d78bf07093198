"""A plain reading of the manual, which lists every case. It imports nothing from the oracle."""
