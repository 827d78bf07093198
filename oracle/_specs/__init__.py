"""Reading, checking and resolving YAML specs."""
