"""The simulation: a world of plain data, advanced by input one tick at a time."""
