"""The canvas, and the draw list that it records."""
