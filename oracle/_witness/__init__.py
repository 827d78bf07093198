"""Real seeds whose digest lands where it matters, and the search for them."""
