"""The host on Windows, macOS and Linux, through SDL."""
