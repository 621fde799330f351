"""What an author pastes into a page. It is all ASCII, so the page's charset does not matter."""

import string
from html import escape

from saisei.tipjar.items import Item
from saisei.tipjar.words import WORDS

_ROW = "display:flex;flex-wrap:wrap;align-items:center;gap:8px"
# A style attribute cannot name :focus. The offset lifts the browser's own ring off the border.
_BUTTON = (
    "min-width:56px;min-height:44px;border:2px solid #4a2c12;border-radius:22px;"
    "background:#ffd75e;color:#4a2c12;font:bold 16px sans-serif;cursor:pointer;outline-offset:3px"
)


def html(item: Item, language: str | None) -> str:
    """Return a form that needs no script, and works with its styles stripped.

    With no language it is in English, and leads to pages in the language of the reader's browser.
    """
    words, base = WORDS[language or "en"], escape(item.base)
    title = _inert(words["give_to"].format(name=item.name))
    action = f"{base}/tip{_query(language)}"
    buttons = [
        f'    <button type="submit" name="code" value="{code}" style="{_BUTTON}">¥{amount}</button>'
        for amount, code in item.buttons
    ]
    lines = [
        f'<form method="post" action="{action}" lang="{language or "en"}" aria-label="{title}"'
        f' style="{_ROW};column-gap:16px">',
        f"  {words['virtual_tip']}",
        f'  <span style="{_ROW}">',
        *buttons,
        "  </span>",
        f'  <span style="{_ROW}">{words["total"]}',
        f'    <img src="{base}/total/{item.key}.png" alt="{words["total_picture"]}">',
        "  </span>",
        f'  <a href="{escape(_help(item, language))}">{words["help"]}</a>',
        "</form>",
    ]
    return _ascii("\n".join(lines))


def markdown(item: Item, language: str | None) -> str:
    """Return links to the item's own page, for sites that allow no form."""
    words, page = WORDS[language or "en"], f"{item.base}/item/{item.key}{_query(language)}"
    title = _inert(words["give_to"].format(name=item.name))
    picture = f"![{words['total_picture']}]({item.base}/total/{item.key}.png)"
    parts = [
        f"[{title}]({page})",
        f"{words['total']} [{picture}]({page})",
        f"[{words['help']}]({_help(item, language)})",
    ]
    return _ascii(" · ".join(parts))


def _query(language: str | None) -> str:
    return f"?lang={language}" if language else ""


def _help(item: Item, language: str | None) -> str:
    return f"{item.base}/help?item={item.key}{_query(language).replace('?', '&')}"


def _inert(text: str) -> str:
    """Character references stay text in HTML, in every Markdown and in a site's templates."""
    return "".join(f"&#{ord(each)};" if each in string.punctuation else each for each in text)


def _ascii(text: str) -> str:
    return text.encode("ascii", "xmlcharrefreplace").decode()
