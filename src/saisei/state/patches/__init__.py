"""Carries a saved state over into code that has been edited since."""
