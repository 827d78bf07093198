"""What a change of spec does. A home says what it can count in its `differences`."""
