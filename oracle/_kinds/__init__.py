"""The parts that games are made of. Each brings its own odds, cases, goals and faults."""
