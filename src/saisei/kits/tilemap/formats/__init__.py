"""Tiled's files. Either format is read into one tree, which has the shape of Tiled's JSON.

A key that we do not know stays in the tree. What only XML can hold is kept under keys that start
with "@", which the JSON writer leaves out.
"""
