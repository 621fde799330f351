"""A world through time: saves, slots, replays and rewind."""
