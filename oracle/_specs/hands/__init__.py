"""Reading the specs of hands and reels."""
