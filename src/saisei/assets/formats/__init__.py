"""The files that artists' tools write. Each reader raises `FormatError` with the cause."""
