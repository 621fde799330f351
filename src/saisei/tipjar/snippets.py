"""What an author pastes into a page."""

import string
from html import escape

from saisei.tipjar.items import Item
from saisei.tipjar.words import WORDS

_FORM = "display:flex;flex-wrap:wrap;align-items:center;gap:8px"
_BUTTON = (
    "min-width:56px;min-height:44px;border:2px solid #4a2c12;border-radius:22px;"
    "background:#ffd75e;color:#4a2c12;font:bold 16px sans-serif;cursor:pointer"
)


def html(item: Item, language: str) -> str:
    """Return a form that needs no script, and works with its styles stripped."""
    words, base = WORDS[language], escape(item.base)
    title = _inert(words["give_to"].format(name=item.name))
    buttons = [
        f'  <button type="submit" name="code" value="{code}" style="{_BUTTON}">'
        f"&yen;{amount}</button>"
        for amount, code in item.buttons
    ]
    lines = [
        f'<form method="post" action="{base}/tip" aria-label="{title}" style="{_FORM}">',
        *buttons,
        f'  <img src="{base}/total/{item.key}.png" alt="{words["total"]}">',
        f'  <a href="{base}/help">{words["help"]}</a>',
        "</form>",
    ]
    return "\n".join(lines)


def markdown(item: Item, language: str) -> str:
    """Return links to the item's own page, for sites that allow no form."""
    words, page = WORDS[language], f"{item.base}/item/{item.key}"
    title = _inert(words["give_to"].format(name=item.name))
    picture = f"![{words['total']}]({item.base}/total/{item.key}.png)"
    return f"[{picture}]({page}) [{title}]({page}) · [{words['help']}]({item.base}/help)"


def _inert(text: str) -> str:
    """Character references stay text in HTML, in every Markdown and in a site's templates."""
    return "".join(f"&#{ord(each)};" if each in string.punctuation else each for each in text)
