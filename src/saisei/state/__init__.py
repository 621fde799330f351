"""Plain data that can be saved: `State`, `@script`, snapshots and the file container."""
