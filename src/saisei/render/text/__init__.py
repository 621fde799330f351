"""Fonts, shaping, line breaking, and glyphs as stamps."""
