"""Where glyphs and Unicode's rules come from: font files and libraries, or the browser."""

import sys

if sys.platform == "emscripten":
    from saisei.render.text import browser_rules as rules
    from saisei.render.text.browser_fonts import OutlineFonts
else:
    from saisei.render.text import unicode_rules as rules
    from saisei.render.text.fonts import OutlineFonts

__all__ = ["OutlineFonts", "rules"]
