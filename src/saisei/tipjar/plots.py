"""An item's tips over time, as bars."""

from datetime import date, timedelta
from typing import NamedTuple

from saisei.tipjar.database import DAY, Database

SPANS = {"month": (30, 1), "year": (52, 7)}  # how many bars, and the days in each
_EPOCH = date(1970, 1, 1)


class Bar(NamedTuple):
    """The tips from one day up to the next bar's."""

    start: date
    total: int


def first_day(span: str, now: float) -> int:
    """Return the day, counted from 1970, on which a span that ends today starts."""
    count, days = SPANS[span]
    return int(now // DAY) - count * days + 1


def bars(database: Database, key: str, span: str, now: float) -> list[Bar]:
    """Return an item's bars. The last ends with today, in UTC."""
    count, days = SPANS[span]
    first = first_day(span, now)
    totals = [0] * count
    for day, total in database.daily_totals(key, first):
        totals[min((day - first) // days, count - 1)] += total  # a clock can be set back
    return [Bar(_EPOCH + timedelta(first + n * days), total) for n, total in enumerate(totals)]
