"""The command line. Commands only parse and print."""
