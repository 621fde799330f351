"""Fonts, line breaking, and glyphs as stamps."""
