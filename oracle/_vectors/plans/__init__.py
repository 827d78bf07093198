"""Which inputs to publish. The answers come later, from the table of operations."""
