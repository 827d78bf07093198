"""What the games of hands and reels know about testing."""
