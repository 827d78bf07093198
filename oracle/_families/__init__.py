"""What each family of games knows about testing: its cases, goals, second model and faults."""
