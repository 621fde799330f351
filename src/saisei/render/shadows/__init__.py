"""The geometry of shadows, which both back ends share. It ends in two tables of rectangles."""
