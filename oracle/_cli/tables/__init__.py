"""The `table` command of each family."""
