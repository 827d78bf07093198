"""The search for changed rules that fit observed answers, for `audit` and the diagnosis."""
