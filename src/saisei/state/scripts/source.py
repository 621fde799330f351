"""A module's source text: syntax trees for its functions, and hashes of what they say."""

import ast
import linecache
import re
from collections.abc import Iterator
from functools import cached_property
from types import CodeType
from typing import Any

import xxhash

from saisei.errors import ScriptError

Function = ast.FunctionDef | ast.Lambda


def fingerprint(*nodes: Any) -> int:
    """Hash what the code says, whatever its layout and the version of Python."""
    return xxhash.xxh32_intdigest(ascii(_spell(list(nodes))).encode())


def _spell(node: Any) -> Any:
    if isinstance(node, list):
        return [_spell(each) for each in node]
    if isinstance(node, ast.Constant):
        return ascii(node.value)
    if isinstance(node, ast.JoinedStr):
        # Python 3.12 leaves empty pieces in an f-string where 3.11 leaves none.
        return ["f", *(_spell(part) for part in node.values if getattr(part, "value", 0) != "")]
    if isinstance(node, ast.AST):
        fields = [(name, _spell(value)) for name, value in ast.iter_fields(node) if value]
        return [type(node).__name__, *sorted(fields)]
    return node


def plain_name(code: CodeType) -> str:
    """Return a qualified name without comprehensions, which only Python 3.11 includes."""
    return re.sub(r"<(list|set|dict)comp>\.", "", code.co_qualname)


class Source:
    """One file's text as it was when first needed, so that later edits cannot confuse it."""

    def __init__(self, filename: str, text: str) -> None:
        self.filename = filename
        self.text = text
        self.programs: dict[tuple[int, str], Any] = {}  # its scripts, once compiled

    @cached_property
    def tree(self) -> ast.Module:
        return ast.parse(self.text, self.filename)

    def _written(self, code: CodeType) -> list[tuple[Function, str]]:
        """List the functions with this code's name and first line, outermost first."""
        line, found = code.co_firstlineno, []
        waiting: list[tuple[Any, str]] = [(self.tree, "")]
        for node, owner in waiting:
            heads = (node, *getattr(node, "decorator_list", ()))
            first = min(getattr(each, "lineno", 0) for each in heads)
            if first <= line <= getattr(node, "end_lineno", line):
                name = getattr(node, "name", "<lambda>")
                if isinstance(node, Function) and (first, name) == (line, code.co_name):
                    found.append((node, owner))
                inner = name if isinstance(node, ast.ClassDef) else owner
                waiting.extend((child, inner) for child in ast.iter_child_nodes(node))
        return found

    @cached_property
    def codes(self) -> dict[str, list[CodeType]]:
        """Every function's code, nested ones included, by qualified name and in source order."""
        found: dict[str, list[CodeType]] = {}
        for code in _nested(compile(self.text, self.filename, "exec", dont_inherit=True)):
            if self._written(code):
                found.setdefault(plain_name(code), []).append(code)
        return found

    def find(self, code: CodeType) -> tuple[Function, str]:
        """Return the tree of `code`, and the name of the class in which it was written."""
        candidates = self._written(code)
        if len(candidates) > 1:
            # Lambdas share this line. Ours is the innermost whose body holds the instructions.
            spans = [
                ((line, column), (last_line or line, last_column))
                for line, last_line, column, last_column in code.co_positions()
                if line and column is not None and last_column
            ]
            candidates = [each for each in candidates if _covers(each[0].body, spans)]
        if not candidates:
            raise ScriptError(
                f"The source of {code.co_qualname} cannot be read from {code.co_filename}. "
                "Put it in a .py file, and ship that file with the game."
            )
        return candidates[-1]


def _covers(body: Any, spans: list[tuple[tuple[int, int], tuple[int, int]]]) -> bool:
    start, end = (body.lineno, body.col_offset), (body.end_lineno, body.end_col_offset)
    return any(start <= first and last <= end for first, last in spans)


def _nested(code: CodeType) -> Iterator[CodeType]:
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield constant
            yield from _nested(constant)


def source_of(filename: str, namespace: dict[str, Any]) -> Source:
    """Return the source behind a module's globals, reading it once for each import."""
    sources = namespace.setdefault("__saisei_sources__", {})
    specification, source = sources.get(filename, (None, None))
    if source is None or specification is not namespace.get("__spec__"):
        linecache.checkcache(filename)
        source = Source(filename, "".join(linecache.getlines(filename, namespace)))
        sources[filename] = (namespace.get("__spec__"), source)
    return source  # type: ignore[no-any-return]
