"""Draws a message: its box or its page, its name plate and its options."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from saisei import Canvas, Color, Menu, Rect, RichText, Vec, effect
from saisei.inner import Span, rgba, theme_of
from saisei.kits.story.files.media import Art
from saisei.kits.story.player.layout import LINE_HEIGHT, Layout, ems, fitted, side_of
from saisei.kits.story.player.message import Message
from saisei.kits.story.player.speech import Speech

_PAGE_LINE_HEIGHT = 1.7  # what one ruby would make it anyway


def draw_message(
    canvas: Canvas, layout: Layout, message: Message, earlier: Sequence[Speech] = ()
) -> None:
    """Draw a message. On a page, the `earlier` lines stand above it while there is room."""
    if layout.is_page:
        _draw_page(canvas, layout, message, earlier)
    elif message.speech.text:
        _draw_line(canvas, layout, message)
    if message.menu and message.is_whole:
        _draw_options(canvas, layout, message.options, message.menu)
    elif message.entry:
        message.entry.draw(canvas)
    elif (message.is_whole or message.is_held) and message.speech.text:
        unit = max(layout.unit, 0.4)
        tip = Vec(layout.message.right - 34 * unit, layout.bar_button(0).y - 8 * unit)
        corners = (Vec(0, 0), Vec(-8, -11), Vec(8, -11))
        canvas.polygon([tip + each * unit for each in corners], theme_of(canvas).accent)


def draw_panel(
    canvas: Canvas, box: Rect, color: str = "", picture: Art | None = None, opacity: float = 1
) -> None:
    """Draw the theme's panel, perhaps in another colour, or stretch a picture's middle third."""
    theme = theme_of(canvas)
    if picture:
        border = min(picture.width // 3, picture.height // 3, box.width // 2, box.height // 2)
        canvas.panel(picture.file, box, border=int(border), opacity=opacity)
    elif color or opacity < 1:
        fill, edge = rgba(color or theme.panel, opacity), rgba(theme.border, opacity)
        replace(theme, panel=fill, border=edge if fill[3] else fill).draw_panel(canvas, box)
    else:
        theme.draw_panel(canvas, box)


def _draw_box(canvas: Canvas, layout: Layout) -> dict[str, Any]:
    """Return the style of the words on it."""
    look, opacity = layout.look, layout.comfort.opacity
    draw_panel(canvas, layout.message, look.box_color, look.box_picture, opacity)
    return {"font": layout.font, "outline": look.outline_color or faded_outline(canvas, layout)}


def faded_outline(canvas: Canvas, layout: Layout) -> Color | None:
    """Return the outline that keeps words legible once the reader has faded their box."""
    return (*rgba(theme_of(canvas).panel)[:3], 255) if layout.comfort.opacity < 0.75 else None


def _draw_line(canvas: Canvas, layout: Layout, message: Message) -> None:
    theme, look, room = theme_of(canvas), layout.look, layout.room
    speaker, text, color, *_ = message.speech
    style = _draw_box(canvas, layout)
    if speaker:
        plate = layout.plate(speaker)
        draw_panel(canvas, plate, look.plate_color, look.plate_picture, layout.comfort.opacity)
        own: dict[str, Any] = style | {
            "font": f"{look.plate_font}, default" if look.plate_font else layout.font
        }
        size = layout.reading_size(24)
        canvas.text(speaker, plate.center, color or theme.accent, size=size, anchor="center", **own)
    largest = max((each.scale for each in getattr(text, "spans", ())), default=1)
    lower = room._replace(height=room.height - max(largest - 1, 0) * layout.reading_size())
    share = message.shown / len(text)
    canvas.text(
        text,
        room[:2],
        theme.text,
        size=fitted(layout.reading_size(), _as_wide(text), lower, LINE_HEIGHT),
        width=room.width,
        align=side_of(str(text)),
        line_height=LINE_HEIGHT,
        reveal=message.shown,
        effect=effect(message.effect).for_text(canvas, text, share=share)
        if message.effect
        else None,
        **style,
    )


def _as_wide(text: str | RichText) -> str:
    """Return plain text that is about as wide."""
    if isinstance(text, str):
        return text
    return "".join(each.text + " " * int(len(each.text) * (each.scale - 1)) for each in text.spans)


def _draw_page(canvas: Canvas, layout: Layout, message: Message, earlier: Sequence[Speech]) -> None:
    theme, room, size = theme_of(canvas), layout.room, layout.reading_size(25)
    style = _draw_box(canvas, layout)
    page: list[tuple[RichText, float]] = []
    for speaker, text, color, *_ in (*earlier, message.speech):
        name = Span(f"{speaker}  ", rgba(color or theme.accent), bold=True)
        paragraph = RichText((name,) if speaker else ()) + text
        rows = ems(_as_wide(paragraph)) * size // room.width + 1
        if sum(used for _, used in page) + rows > room.height / size / _PAGE_LINE_HEIGHT:
            page = []
        page.append((paragraph, rows))
    if below := message.menu or message.entry:
        room = room._replace(height=below.box.y - room.y)
        while page[1:] and sum(used for _, used in page) * size * _PAGE_LINE_HEIGHT > room.height:
            del page[0]
    whole = sum((paragraph + "\n" for paragraph, _ in page[:-1]), RichText(())) + page[-1][0]
    start = len(whole) - len(message.speech.text)
    moving = None
    if message.effect and message.speech.text:
        share = message.shown / len(message.speech.text)
        moving = effect(message.effect).for_text(canvas, message.speech.text, share=share)
    canvas.text(
        whole,
        room[:2],
        theme.text,
        size=fitted(size, _as_wide(page[-1][0]), room, _PAGE_LINE_HEIGHT),
        width=room.width,
        align=side_of(str(whole)),
        line_height=_PAGE_LINE_HEIGHT,
        reveal=start + message.shown,
        effect=(lambda n: moving(n - start) if n >= start else (0, 0, 1)) if moving else None,
        **style,
    )


def _draw_options(
    canvas: Canvas, layout: Layout, options: Sequence[str | RichText], menu: Menu
) -> None:
    theme, look = theme_of(canvas), layout.look
    for index, text in enumerate(options):
        row = menu.row_box(index)
        box, lit = row.grown(-round(row.height * 0.09)), index == menu.index
        draw_panel(canvas, box, look.choice_color, look.choice_picture)
        if lit:
            theme.draw_cursor(canvas, box)
        canvas.text(
            text,
            box.center,
            theme.accent if lit else theme.text,
            size=fitted(layout.reading_size(25), _as_wide(text), box.grown(-2), 1.15),
            font=layout.font,
            anchor="center",
            width=box.width - 8,
            line_height=1.15,
        )
