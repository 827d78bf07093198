"""Cases, their flags and gaps, and the form of vector files."""
