"""Reads a level of an LDtk project as the layers, tiles and objects of a `TileMap`."""
