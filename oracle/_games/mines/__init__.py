"""Mines: boards and prices."""
