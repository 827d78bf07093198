"""The players' verifier: a page, and its engine as a Node adapter."""
