"""The distribution of the pulls that a banner needs, with every published digit certain."""
