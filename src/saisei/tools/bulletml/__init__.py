"""The window of `saisei bulletml`."""
