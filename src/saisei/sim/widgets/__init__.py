"""Polled widgets: a scene holds them as fields, asks them in `update` and draws them in `draw`."""
