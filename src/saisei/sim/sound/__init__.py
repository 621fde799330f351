"""What is to be heard, as data."""
