"""What `init` writes. A template is a working file, with marked regions that stubs replace."""
