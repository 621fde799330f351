"""Hot loops, written in plain Python and compiled ahead of time. docs/kernels.md explains."""
