"""Writes a table whose cells stay text in a spreadsheet, and reads such a cell back."""

import csv
import io
import re
from collections.abc import Mapping, Sequence
from pathlib import Path

from saisei import AssetError
from saisei.inner import write_atomically

# What a spreadsheet would take for a formula, a number, a date or a truth value.
_CONVERTED = re.compile(
    r"'*(?:[-=+@＝＋－＠#].*|[\W\d]*\d[\W\d]*(?:e[-+]?\d+|[ap]m|月\d+日)?"
    r"|[a-z]{3,9}[-. /]+\d[\W\d]*|\d+[-. /]+[a-z]{3,9}[\W\d]*|true|false)",
    re.IGNORECASE,
)


def write_sheet(path: Path, widths: Mapping[str, int], rows: Sequence[Sequence[str]]) -> None:
    """Write a workbook or a CSV file, as the suffix says. `widths` has each column's header."""
    table = [list(widths), *rows]
    if path.suffix.lower() == ".xlsx":
        write_atomically(path, _workbook(table, list(widths.values())))
    elif path.suffix.lower() == ".csv":
        text = io.StringIO()
        csv.writer(text).writerows([*map(_guarded, row)] for row in table)
        write_atomically(path, text.getvalue().encode("utf-8-sig"))  # Excel needs the mark
    else:
        raise AssetError(f"A sheet's name ends in .xlsx or .csv, unlike {path}.")


def unguarded(cell: str) -> str:
    """Remove the apostrophe that kept a CSV file's cell as text."""
    return cell[1:] if cell.startswith("'") and _CONVERTED.fullmatch(cell) else cell


def _guarded(cell: str) -> str:
    # A line's number is the one cell that is meant as a number.
    return (
        f"'{cell}"
        if _CONVERTED.fullmatch(cell) and not re.fullmatch(r"[1-9]\d{0,4}", cell)
        else cell
    )


def _workbook(table: list[Sequence[str]], widths: list[int]) -> bytes:
    from xlsxwriter import Workbook

    data = io.BytesIO()
    with Workbook(data, {"in_memory": True}) as workbook:
        sheet, as_text = workbook.add_worksheet(), {"num_format": "@", "valign": "top"}
        # Whole columns are text, so that what a translator types stays text as well.
        plain = workbook.add_format(as_text | {"text_wrap": True})
        heading = workbook.add_format(as_text | {"bold": True})
        for column, width in enumerate(widths):
            sheet.set_column(column, column, width, plain)
        sheet.freeze_panes(1, 0)
        for number, row in enumerate(table):
            for column, cell in enumerate(row):
                if cell:
                    sheet.write_string(number, column, cell, plain if number else heading)
    return data.getvalue()
