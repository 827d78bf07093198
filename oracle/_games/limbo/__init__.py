"""Limbo: a curve, with prices of its own."""

KIND = "oracle._kinds.curve"
