"""Ready-made scenes, which run in a world of their own while the game waits."""
