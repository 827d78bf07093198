"""Gacha: exact distributions and seeded trials, for exchange and pity banners."""
