"""Canonical tables, and their text, Markdown, CSV, JSON and plotted forms."""
