"""Turns kernels into machine code. Nothing else imports Numba or llvmlite."""
