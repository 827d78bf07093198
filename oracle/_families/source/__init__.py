"""Where a round comes from: seeds and a nonce, or the secret and salt of a shared round."""
