"""The exact oracle: from a loaded spec to outcomes, pay and odds. It imports no engine."""
