"""Reads the cells of the events, flags and settings tables."""

import codecs
import re

from saisei.inner import rgba, suggestion
from saisei.kits.story.expressions import flag_name
from saisei.kits.story.files.commands import DASH
from saisei.kits.story.files.folder import Folder, folded
from saisei.kits.story.files.problems import Mistake, Problems, quoted
from saisei.kits.story.files.tables import Record, read_table, whole_number
from saisei.kits.story.look import LOOK_SETTINGS

LAST_PHASE = 9999
SETTINGS = (
    *("title", "background", "music", "languages", "encoding", "characters", "gallery"),
    *LOOK_SETTINGS,
)
CODE_PAGES = ("cp874", "cp932", "gbk", "cp949", "cp950", *(f"cp{n}" for n in range(1250, 1259)))
_WINDOWS_FORMS = {"shift_jis": "cp932", "iso8859-1": "cp1252", "big5": "cp950", "gbk": "gb18030"}
_SPOKEN = {
    **{"cp932": "ja", "cp1252": "en fr de es pt it nl sv da no fi", "cp1251": "ru uk bg be"},
    **{"cp1250": "pl cs sk hu ro hr sl", "cp1253": "el", "cp1254": "tr", "cp949": "ko"},
}
_PAGE_OF = {language: page for page, names in _SPOKEN.items() for language in names.split()}
_MONTH = r"(?:jan|f[eé][bv]|m[aä]?r|a[pvb]r|ma[yi]|ju|a[uo][gû]|sep|o[ck]t|nov|d[eé][cz]|[а-я]{3})"
_DATE = re.compile(
    rf"\d+[-/.] ?\d+[-/.] ?\d+.*|\d+/\d+|\d+[-. /]+{_MONTH}.*|{_MONTH}\w*[-. /]+\d+"
    r"|.*\d[月월].*|[345]\d{4}"  # the last is a date's serial number
)


def parse_phase(text: str) -> tuple[int, int]:
    """Return the first and last phase of `2` or `2-3`."""
    bare = text.lstrip("'=").strip('"')  # '2-3 and ="2-3" are how people keep Excel's dates away
    plain = folded(whole_number(bare))[:100]
    if span := re.fullmatch(rf"(\d{{1,4}})(?:{DASH}(\d{{1,4}}))?", plain):
        first, last = int(span[1]), int(span[2] or span[1])
        if 1 <= first <= last:
            return first, last
    elif _DATE.fullmatch(plain):
        raise Mistake(
            f"{quoted(text)} is a date: Excel has turned a range such as 2-3 into one. "
            "Type 2~3 instead, or format the column as Text and type the range again."
        )
    what = f"{quoted(text)} is not a phase" if text else "The phase is empty"
    raise Mistake(f"{what}. Write a number from 1 to {LAST_PHASE}, or a rising range such as 2-3.")


def is_ending(text: str) -> bool:
    """Read `kind`. An empty one is an event."""
    if folded(text) not in ("", "event", "ending"):
        hint = suggestion(text[:40], ("event", "ending"))
        raise Mistake(f"A kind is event or ending, not {quoted(text)}.{hint}")
    return folded(text) == "ending"


def read_flags(folder: Folder, problems: Problems) -> dict[str, Record] | None:
    """Return the declared flags with their rows, or None if the story declares none."""
    known = len(problems.found)
    records = read_table(folder, "flags", ("flag",), ("default",), problems)
    if records is None or (not records and len(problems.found) > known):
        return None  # an unreadable table must not make every flag a mistake too
    declared: dict[str, Record] = {}
    for record in records:
        with problems.at(record.where("flag")):
            if (name := flag_name(record.text("flag"))) in declared:
                raise Mistake(f"{name} is declared twice.")
            declared[name] = record
    return declared


def parse_default(cell: str) -> int:
    """Read the default of a flag that holds a number."""
    text = folded(whole_number(cell))
    text = {"": "0", "false": "0", "true": "1"}.get(text, text)
    if not re.fullmatch(r"[-+]?\d{1,9}", text):
        raise Mistake(f"{quoted(text)} is not a whole number of at most 9 plain digits.")
    return int(text)


class Settings(dict[str, str]):
    """A table of settings, among them `color Mio` and `word Save`."""

    def __init__(self) -> None:
        self.cells: dict[str, str] = {}  # where each value is

    def listed(self, name: str) -> list[str]:
        """Return the parts of a setting that has commas between them."""
        return [
            each.strip() for each in re.split(r"[,;、，\n]", self.get(name, "")) if each.strip()
        ]


def read_settings(folder: Folder, problems: Problems, inside: str = "") -> Settings:
    """Read the story's settings, or those in a translation's folder."""
    settings = Settings()
    for record in read_table(folder, "settings", ("setting", "value"), (), problems, inside) or ():
        name, value = " ".join(folded(record.text("setting")).split()), record.text("value")
        name = re.sub("^colour(?= )|(?<= )colour$", "color", name)
        name = "languages" if name == "language" else name
        with problems.at(record.where("setting")):
            if name not in SETTINGS and not name.startswith(("color ", "word ", "caption ")):
                raise Mistake(f"{quoted(name)} is not a setting.{suggestion(name[:40], SETTINGS)}")
        if settings.get(name, value) != value:
            problems.doubt(record.where("value"), f"This replaces the {name} of an earlier row.")
        with problems.at(record.where("value")):
            if value and name.startswith("color "):
                rgba(value)
            settings[name] = _code_page(value) if value and name == "encoding" else value
            settings.cells[name] = record.where("value")
    return settings


def languages_in(settings: dict[str, str]) -> list[str]:
    """Return the languages that a story names, the original first."""
    return re.findall(r"[^\s,;、]+", folded(settings.get("languages", "")))


def code_pages_in(settings: dict[str, str]) -> list[str]:
    """Return the code pages that the settings allow, or none if they do not narrow them down."""
    if settings.get("encoding"):
        return [settings["encoding"]]
    pages = [_PAGE_OF.get(each.partition("-")[0]) for each in languages_in(settings)]
    return [] if None in pages else [*dict.fromkeys(filter(None, pages))]


def _code_page(text: str) -> str:
    try:
        name = codecs.lookup(folded(text)).name
    except (LookupError, ValueError):
        name = ""
    if name not in (*CODE_PAGES, *_WINDOWS_FORMS):
        raise Mistake(
            f"{quoted(text)} is not a Windows code page, such as Shift_JIS or windows-1252. "
            "UTF-8 and UTF-16 need no setting."
        )
    return _WINDOWS_FORMS.get(name, name)
