"""Running an implementation against cases, and reporting what happened."""
