"""`@script`: generators that can be saved while they are paused."""

import __future__

import ast
import functools
import inspect
from collections.abc import Callable, Generator, Mapping
from types import CellType, CodeType, FunctionType
from typing import Any, TypeAlias, TypeVar, overload

from saisei.errors import ScriptError
from saisei.state.scripts import runtime, scopes
from saisei.state.scripts.attributes import mangled
from saisei.state.scripts.rewrite import Point, Rewriter, cloned, fill
from saisei.state.scripts.source import plain_name, source_of

Script: TypeAlias = Generator[Any, Any, Any]
ScriptFunction = TypeVar("ScriptFunction", bound=Callable[..., Script])

START, RESTART = 0, -1
_HIDDEN = [f"_saisei_{index}" for index in range(100)]  # Python nests no deeper
_RUNTIME = CellType(runtime)


class Program:
    """One script's two compiled variants, and what a snapshot needs to know about them."""

    def __init__(self, original: CodeType, namespace: dict[str, Any]) -> None:
        tree, self.owner = source_of(original.co_filename, namespace).find(original)
        if not isinstance(tree, ast.FunctionDef):
            raise ScriptError("A lambda cannot be a script. Write it with def.")
        self.tree = tree
        self.original = original
        self.namespace = namespace
        self.name = plain_name(original)
        self.restarts = False
        self.parameters = [*map(self._mangle, scopes.parameters(tree))]
        self.cells = sorted(
            {*map(self._mangle, scopes.captured_names(tree)), *original.co_freevars}
        )
        self.values = sorted({*map(self._mangle, scopes.local_names(tree))} - {*self.cells})
        rewriter = Rewriter(original.co_filename, tree, resuming=False)
        self.points: dict[int, Point] = rewriter.points
        self.code = self._compile(rewriter.body, tree.args, original.co_freevars)

    @functools.cached_property
    def resuming_code(self) -> CodeType:
        """The variant that takes a saved frame, and walks from the top to its yield."""
        depth = max((len(point.holds) for point in self.points.values()), default=0)
        lines = [
            f"if {name!r} in _saisei_frame.values: {name} = _saisei_frame.values.pop({name!r})"
            for name in (*self.values, *(f"_saisei_{index}" for index in range(depth)))
        ]
        lines += ["_saisei_to = _saisei_frame.point"]
        lines += [f"if _saisei_to == {RESTART}: _saisei_to = 0; _saisei_at = {RESTART}; yield"]
        body = fill("\n".join(lines), self.tree)
        body += Rewriter(self.original.co_filename, self.tree, resuming=True).body
        arguments = fill("def _(_saisei_frame): pass", self.tree)[0].args
        # Shared locals become free variables, so that a restore can hand in their cells.
        return self._compile(body, arguments, tuple(self.cells))

    def held_at(self, point: int) -> list[str]:
        """Return the names of the locals that are not cells, with the hidden ones at a yield."""
        depth = len(self.points[point].holds) if point > START else 0
        return [*self.values, *_HIDDEN[:depth]]

    def bind(self, code: CodeType, cells: Mapping[str, CellType]) -> FunctionType:
        """Make a function of either variant."""
        closure = tuple(_RUNTIME if n == "_saisei" else cells[n] for n in code.co_freevars)
        return FunctionType(code, self.namespace, code.co_name, None, closure)

    def _mangle(self, name: str) -> str:
        return mangled(name, self.owner)

    def _compile(
        self, body: list[ast.stmt], arguments: ast.arguments, free: tuple[str, ...]
    ) -> CodeType:
        tree, owner = self.tree, self.owner or "_"
        outer = [name for name in free if name != "__class__"]
        lines = [f"global {name}" for name in sorted(scopes.declared(tree, ast.Global))]
        lines += [f"nonlocal {name}" for name in outer]
        lines += [f"_saisei_at = {START}", "_saisei_dead = False"]
        if self.cells:
            # f_locals gives a cell's value. Only a closure gives the cell itself.
            lines += [f"_saisei_cells = lambda: ({', '.join(self.cells)},)"]
        lines += ["BODY", "return", "yield"]
        tidy = _Tidy(self.parameters[0] if "__class__" in free and self.parameters else None)
        # The class gives private names their meaning, and the outer function gives free variables.
        module = fill(
            f"def _saisei_outer({', '.join(['_saisei', *outer])}):\n"
            f" {'pass' if owner in free else f'global {owner}'}\n"
            f" class {owner}:\n  def _saisei_script():\n   " + "\n   ".join(lines),
            tree,
            BODY=[tidy.visit(statement) for statement in body],
        )
        module[0].body[1].body[0].args = cloned(arguments)
        code = compile(
            ast.Module(module, []),
            self.original.co_filename,
            "exec",
            flags=self.original.co_flags & __future__.annotations.compiler_flag,
            dont_inherit=True,
        )
        for name in ("_saisei_outer", owner, "_saisei_script"):
            code = next(each for each in code.co_consts if getattr(each, "co_name", "") == name)
        code = _requalify(code, code.co_qualname, self.original.co_qualname)
        # A generator leads only to its code, so the code carries the way back to here.
        return code.replace(co_name=tree.name, co_consts=(*code.co_consts, self))


class _Tidy(ast.NodeTransformer):
    """Removes what could not stand in the rewritten function."""

    def __init__(self, instance: str | None) -> None:
        self.instance = instance

    def visit(self, node: ast.AST) -> Any:
        if isinstance(node, scopes.SCOPES):
            return node
        self.generic_visit(node)
        match node:
            case ast.Global() | ast.Nonlocal() | ast.AnnAssign(value=None):
                return ast.copy_location(ast.Pass(), node)
            case ast.AnnAssign(value=ast.expr() as value):
                return ast.copy_location(ast.Assign([node.target], value), node)
            case ast.Call(func=ast.Name(id="super"), args=[]) if self.instance:
                return fill(f"super(__class__, {self.instance})", node)[0].value
        return node


def _requalify(code: CodeType, old: str, new: str) -> CodeType:
    constants = (_requalify(c, old, new) if isinstance(c, CodeType) else c for c in code.co_consts)
    return code.replace(co_qualname=code.co_qualname.replace(old, new), co_consts=tuple(constants))


def program_of(code: CodeType) -> Program | None:
    """Return the program behind a script's code, or None for any other code."""
    last = code.co_consts[-1] if code.co_consts else None
    return last if isinstance(last, Program) else None


def program_for(original: CodeType, namespace: dict[str, Any]) -> Program:
    """Compile a script once, however often its `def` runs."""
    source = source_of(original.co_filename, namespace)
    key = (original.co_firstlineno, original.co_name)
    if key not in source.programs:
        source.programs[key] = Program(original, namespace)
    return source.programs[key]  # type: ignore[no-any-return]


@overload
def script(function: ScriptFunction, /) -> ScriptFunction: ...
@overload
def script(*, restart: bool) -> Callable[[ScriptFunction], ScriptFunction]: ...
def script(function: Any = None, /, *, restart: bool = False) -> Any:
    """Make a generator function savable at any of its yields.

    With `restart=True`, a save whose place cannot be found in the edited script starts the
    script again from its top, with its parameters as saved. Otherwise that load is refused.
    """
    if function is None:
        return functools.partial(script, restart=restart)
    if not isinstance(function, FunctionType) or hasattr(function, "__wrapped__"):
        raise ScriptError("@script must stand directly above the def, below any other decorator.")
    if inspect.iscoroutinefunction(function) or inspect.isasyncgenfunction(function):
        raise ScriptError(f"{function.__qualname__} is async. A script is a plain def that yields.")
    program = program_for(function.__code__, function.__globals__)
    program.restarts = restart
    cells = dict(zip(function.__code__.co_freevars, function.__closure__ or (), strict=True))
    rewritten = program.bind(program.code, cells)
    rewritten.__defaults__ = function.__defaults__
    rewritten.__kwdefaults__ = function.__kwdefaults__
    functools.update_wrapper(rewritten, function)
    return rewritten


def landmark(name: str) -> None:
    """Name the next yield, so that saves find it whatever else in the script is edited."""
