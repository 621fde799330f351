"""Writes CSV that a spreadsheet cannot take for formulas."""

import csv
import unicodedata
from typing import TextIO

from saisei.tipjar.database import Database


def write_csv(database: Database, file: TextIO, *, each_tip: bool) -> None:
    """Write a row for each item, or for each tip."""
    writer = csv.writer(file, quoting=csv.QUOTE_NONNUMERIC, lineterminator="\n")
    if each_tip:
        writer.writerow(("time", "name", "amount"))
        writer.writerows((time, _text(name), amount) for time, name, amount in database.tips())
    else:
        writer.writerow(("name", "page", "total", "tips"))
        writer.writerows((_text(i.name), i.page, i.total, i.tips) for i in database.ranking())


def _text(name: str) -> str:
    # Japanese spreadsheets start a formula on the full-width signs too.
    starts_formula = unicodedata.normalize("NFKC", name[0]) in ("=", "+", "-", "@")
    return f"'{name}" if starts_formula else name
