"""Banners: exact distributions of pulls, and seeded trials."""
