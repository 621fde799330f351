"""The stages of a step, and the queries, as kernels."""
