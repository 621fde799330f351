"""Reads a CSV file or a workbook as records, each of which knows its cells' names."""

import csv
import io
import re
import zipfile
from collections.abc import Iterable, Iterator, Sequence
from difflib import get_close_matches
from itertools import islice
from typing import Any, NamedTuple

from saisei.inner import suggestion
from saisei.kits.story.files.folder import Folder, folded
from saisei.kits.story.files.problems import Mistake, Problems, quoted

SUFFIXES = (".csv", ".tsv", ".xlsx")
MOST_ROWS, ROWS_ABOVE_HEADER = 50_000, 50
LARGEST_WORKBOOK = 64 << 20  # unpacked
MOST_CELLS = 5_000_000
Grid = Iterable[Sequence[Any]]


class Record(NamedTuple):
    """One row of a table."""

    file: str
    number: int
    columns: dict[str, int]
    cells: list[str]

    def text(self, column: str) -> str:
        """Return a cell, or "" if the table lacks that column."""
        index = self.columns.get(column, len(self.cells))
        return self.cells[index] if index < len(self.cells) else ""

    def where(self, column: str) -> str:
        """Name a cell as a spreadsheet does."""
        letters, index = "", self.columns.get(column, 0) + 1
        while index:
            index, letter = divmod(index - 1, 26)
            letters = chr(65 + letter) + letters
        return f"{self.file}, cell {letters}{self.number} ({column})"


def whole_number(text: str) -> str:
    """Undo a spreadsheet's `100.0`. Three zeros are left, since they may be thousands."""
    match = re.fullmatch(r"([-+]?\d+)(?:[.,]00?)?", folded(text).replace("−", "-"))
    return match[1] if match else text


def read_table(
    folder: Folder,
    stem: str,
    required: Sequence[str],
    optional: Sequence[str],
    problems: Problems,
    inside: str = "",
) -> list[Record] | None:
    """Return the rows below the header, or None if there is no such file."""
    files: list[str] = []
    with problems.at(stem):
        files = [file for suffix in SUFFIXES if (file := folder.find(stem + suffix, inside))]
    if not files:
        return None
    with problems.at(files[0]):
        if len(files) > 1:
            raise Mistake(f"{files[1]} is there too, and the two may differ. Remove one.")
        return read_records(folder, files[0], required, optional, problems)
    return []


def read_records(
    folder: Folder, file: str, required: Sequence[str], optional: Sequence[str], problems: Problems
) -> list[Record]:
    """Return the rows below a file's header."""
    is_workbook = file.lower().endswith(".xlsx")
    grids = _sheets(folder.data(file)) if is_workbook else _splits(folder.text(file))
    try:
        return list(_records(file, grids, required, optional, problems, is_workbook))
    except csv.Error as error:
        raise Mistake(f'It cannot be read as CSV ({error}). Is a " left open?') from None


def _splits(text: str) -> Iterator[Grid]:
    """The separator is the one that gives a header."""
    for separator in ",;\t":
        yield csv.reader(
            io.StringIO(text, newline=None), delimiter=separator, skipinitialspace=True
        )


def _sheets(data: bytes) -> Iterator[Grid]:
    from python_calamine import CalamineError, CalamineWorkbook

    try:
        if sum(each.file_size for each in zipfile.ZipFile(io.BytesIO(data)).infolist()) > (
            LARGEST_WORKBOOK
        ):
            raise Mistake(f"It is too large: the limit is {LARGEST_WORKBOOK >> 20} MiB unpacked.")
        workbook = CalamineWorkbook.from_filelike(io.BytesIO(data))
        for name in workbook.sheet_names:
            sheet = workbook.get_sheet_by_name(name)
            if (sheet.total_height + 1) * (sheet.total_width + 1) > MOST_CELLS:
                raise Mistake(f"Its sheet {quoted(name)} spans over {MOST_CELLS:,} cells.")
            yield sheet.to_python(skip_empty_area=False)
    except (CalamineError, zipfile.BadZipFile, ValueError, OSError, NotImplementedError) as error:
        raise Mistake(f"It is damaged, has a password, or is not a workbook ({error}).") from None


def _cell(value: Any) -> str:
    if isinstance(value, float) and value.is_integer():
        value = int(value)
    return str(value).strip()


def _records(
    file: str,
    grids: Iterable[Grid],
    required: Sequence[str],
    optional: Sequence[str],
    problems: Problems,
    is_workbook: bool,
) -> Iterator[Record]:
    rows, header = _below_header(grids, required)
    columns = {name: header.index(name) for name in (*required, *optional) if name in header}
    for name in columns:
        if header.count(name) > 1:
            raise Mistake(f"It has two columns named {name!r}. Rename one.")
    for name in (each for each in optional if each not in columns):
        for near in get_close_matches(name, set(header) - set(columns), n=1, cutoff=0.75):
            problems.doubts.append(
                f"{file}: the column {quoted(near)} is taken for your own. Did you mean {name!r}?"
            )
    for count, (number, row) in enumerate(rows):
        if count == MOST_ROWS:
            raise Mistake(f"It is too long: the limit is {MOST_ROWS:,} rows.")
        record = Record(file, number, columns, [*map(_cell, row)])
        first = folded(record.text(required[0]))
        repeats_header = all(folded(record.text(name)) == name for name in columns)
        if not any(map(record.text, columns)) or first.startswith("#") or repeats_header:
            continue
        if not is_workbook and any(record.cells[len(header) :]):
            advice = 'Put "quotes" around a cell that holds a comma or a semicolon.'
            problems.add(f"{file}, row {number}", f"It has more cells than the header. {advice}")
        elif not is_workbook and any(_swallows_rows(each, len(header)) for each in record.cells):
            problems.add(f"{file}, row {number}", 'A " is left open, and takes in the next rows.')
        else:
            yield record


def _swallows_rows(cell: str, width: int) -> bool:
    later = cell.partition("\n")[2].partition("\n")[0]
    return width > 3 and max(map(later.count, ",;\t")) == width - 1


def _below_header(
    grids: Iterable[Grid], required: Sequence[str]
) -> tuple[Iterator[tuple[int, Sequence[Any]]], list[str]]:
    nearest: list[str] = []
    for grid in grids:
        rows = enumerate(grid, 1)
        for _, row in islice(rows, ROWS_ABOVE_HEADER):
            header = [folded(_cell(each)) for each in row]
            if all(name in header for name in required):
                return rows, header
            if any(name in header for name in required):
                nearest = header
    lacking = [each for each in required if each not in nearest]
    hints = [suggestion(each, lacking) for each in nearest if each not in required]
    hints += [f" The nearest lacks {' and '.join(lacking)}."] if nearest else []
    wanted = f"header{'s' * (len(required) > 1)} {' and '.join(required)}"
    advice = next(filter(None, hints), " Name each column in a row above its cells.")
    raise Mistake(f"No row has the {wanted}.{advice}")
