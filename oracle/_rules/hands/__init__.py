"""Hands and reels: games in which the round, or the player, decides how much is drawn."""
