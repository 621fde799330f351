"""A state as canonical bytes, and back."""
