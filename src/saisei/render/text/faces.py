"""Where glyphs come from: font files that FreeType reads, or the browser."""

import sys

if sys.platform == "emscripten":
    from saisei.render.text.browser_fonts import Face, Family
else:
    from saisei.render.text.fonts import Face, Family

__all__ = ["Face", "Family"]
