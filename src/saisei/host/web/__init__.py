"""The host in a browser. `page/` is its other half, in JavaScript."""
