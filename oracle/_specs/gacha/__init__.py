"""Reading a banner's spec."""
