"""Batch HMAC-SHA256 on vector instructions. Needs the `fast` extra."""
