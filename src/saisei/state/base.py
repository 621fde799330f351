"""`State`, the base of everything that is saved."""

import copy
import inspect
import sys
from abc import ABCMeta
from collections.abc import Iterator, Mapping
from dataclasses import MISSING, Field, field
from enum import Enum
from reprlib import recursive_repr
from typing import Any, ClassVar, NamedTuple, Self, dataclass_transform

from saisei.errors import suggestion
from saisei.state.caches import Cache, hidden_name

_IMMUTABLE = (type(None), bool, int, float, complex, str, bytes, range, Enum, type)

# As a default, declares a slot that is neither an argument nor saved. A load leaves it unset.
UNSAVED: Any = object()


class Layout(NamedTuple):
    """What a `State` class declares, with everything that it inherits."""

    names: tuple[str, ...]
    defaults: dict[str, Any]
    shared: tuple[tuple[str, Any], ...]
    copied: tuple[tuple[str, Any], ...]
    required: frozenset[str]
    renamed: dict[str, str]
    formerly: str | None
    version: int
    unsaved: tuple[str, ...]


def fresh_default(default: Any) -> Any:
    """Return a default that no other instance holds."""
    if isinstance(default, Field) and default.default_factory is not MISSING:
        return default.default_factory()
    return copy.deepcopy(default)


def is_frozen(kind: type) -> bool:
    """Say whether this is a dataclass whose instances are values."""
    options = getattr(kind, "__dataclass_params__", None)
    return bool(options and options.frozen and options.eq)


def _is_immutable(value: Any) -> bool:
    if isinstance(value, tuple | frozenset):
        return all(map(_is_immutable, value))
    return isinstance(value, _IMMUTABLE)


def _annotated_names(namespace: dict[str, Any]) -> list[str]:
    annotations = namespace.get("__annotations__", {})
    if sys.version_info >= (3, 14):
        import annotationlib

        if annotate := annotationlib.get_annotate_from_class_namespace(namespace):
            annotations = annotationlib.call_annotate_function(
                annotate, annotationlib.Format.FORWARDREF
            )
    return [name for name, kind in annotations.items() if "ClassVar" not in str(kind)]


def _annotations_of(kind: type) -> dict[str, Any]:
    if sys.version_info >= (3, 14):
        import annotationlib

        # A mixin may name a class that is defined further down.
        return annotationlib.get_annotations(kind, format=annotationlib.Format.FORWARDREF)
    return inspect.get_annotations(kind)


def _mixed_in(bases: tuple[type, ...]) -> Iterator[tuple[str, Any]]:
    """Yield the annotated defaults of the bases that are plain classes, the nearest last."""
    for base in reversed(bases):
        if isinstance(base, StateType):
            continue
        for kind in reversed(base.__mro__):
            for name, hint in _annotations_of(kind).items():
                if "ClassVar" not in str(hint) and name in vars(kind):
                    yield name, vars(kind)[name]


def _refuse_undeclared(self: "State", name: str, value: Any) -> None:
    if not hasattr(getattr(type(self), name, None), "__set__"):
        raise AttributeError(f"{type(self).__name__} has no field {name!r}. Declare it.")
    object.__setattr__(self, name, value)


class StateType(ABCMeta):
    """Turns annotated fields into slots, and keeps their defaults aside."""

    __layout__: Layout
    # The abstract base's own checks are many times slower, and serve only `register`.
    __instancecheck__ = type.__instancecheck__
    __subclasscheck__ = type.__subclasscheck__

    def __new__(
        cls,
        name: str,
        bases: tuple[type, ...],
        namespace: dict[str, Any],
        *,
        renamed: Mapping[str, str] | None = None,
        formerly: str | None = None,
        version: int | None = None,
        **options: Any,
    ) -> "StateType":
        parents = [base.__layout__ for base in reversed(bases) if isinstance(base, StateType)]
        inherited = [each for parent in parents for each in parent.names]
        mixed_in = {key: value for key, value in _mixed_in(bases) if key not in inherited}
        for key, value in mixed_in.items():
            namespace.setdefault(key, value)
        declared = [key for key in mixed_in if not hasattr(namespace[key], "__get__")]
        declared += _annotated_names(namespace)
        caches = [key for key, value in namespace.items() if isinstance(value, Cache)]
        declared = [each for each in declared if each not in caches]
        for each in map(hidden_name, caches):
            declared.append(each)
            namespace[each] = UNSAVED
        own = [each for each in dict.fromkeys(declared) if each not in inherited]
        saved = [each for each in own if namespace.get(each) is not UNSAVED]
        names = tuple(dict.fromkeys(inherited + saved))
        for each in set(own) - set(saved):
            del namespace[each]
        defaults = {key: value for parent in parents for key, value in parent.defaults.items()}
        late = {each for parent in parents for each in set(parent.names) - parent.required}
        for each in names:
            default = namespace.pop(each, MISSING)
            if isinstance(default, Field) and not default.init:
                late.add(each)  # `__post_init__` or `enter` sets it
            if isinstance(default, Field) and default.default_factory is MISSING:
                default = default.default
            if default is not MISSING:
                defaults[each] = default
        # A class made by calling type(...) would otherwise belong to the module `abc`.
        namespace.setdefault("__module__", sys._getframe(1).f_globals.get("__name__"))
        namespace["__slots__"] = (*namespace.get("__slots__", ()), *own)
        try:
            made = super().__new__(cls, name, bases, namespace, **options)
        except TypeError as error:
            if "lay-out conflict" not in str(error):
                raise
            raise TypeError(
                f"{name} has two bases that are each a State with fields. Make all but one of "
                "them plain classes, whose annotated defaults then become fields."
            ) from None
        made.__layout__ = Layout(
            names=names,
            defaults=defaults,
            shared=tuple(item for item in defaults.items() if _is_immutable(item[1])),
            copied=tuple(item for item in defaults.items() if not _is_immutable(item[1])),
            required=frozenset(names) - defaults.keys() - late,
            renamed={old: new for parent in parents for old, new in parent.renamed.items()}
            | dict(renamed or {}),
            formerly=formerly,
            version=version or max((parent.version for parent in parents), default=1),
            unsaved=(
                *(n for each in parents for n in each.unsaved),
                *(n for n in own if n not in saved),
            ),
        )
        if made.__dictoffset__:
            # A mixin without slots brought a __dict__, where a typo would vanish from saves.
            made.__setattr__ = _refuse_undeclared  # type: ignore[method-assign,assignment]
        return made

    def __setattr__(cls, name: str, value: Any) -> None:
        if name == "__dataclass_params__":
            raise TypeError(
                f"A State has its fields already. Remove @dataclass from {cls.__name__}."
            )
        super().__setattr__(name, value)


@dataclass_transform(kw_only_default=True, eq_default=False, field_specifiers=(field,))
class State(metaclass=StateType):
    """The base of everything that is saved.

    Annotated fields become keyword arguments and slots. Each instance gets its own copy of a
    mutable default, and `__post_init__`, if there is one, runs once the fields are set. It can
    fill in those that are declared `= field(init=False)`.

    For saves made by older code, the class statement takes `renamed={"old": "new"}` for fields,
    `formerly="OldName"` for the class, and `version=2` together with a static method
    `__migrate__(fields, version)` that edits the saved fields in place.
    """

    __slots__ = ("__tasks__", "__weakref__")  # the tasks that it owns, which the tasks restore
    __layout__: ClassVar[Layout]

    def __new__(cls, /, *arguments: Any, **fields: Any) -> Self:
        # Defaults are set here so that a class's own __init__ need not call ours.
        self = object.__new__(cls)
        layout = cls.__layout__
        for name, default in layout.shared:
            setattr(self, name, default)
        for name, default in layout.copied:
            if name not in fields:
                setattr(self, name, fresh_default(default))
        return self

    def __init__(self, /, *arguments: Any, **fields: Any) -> None:
        layout = self.__layout__
        title = type(self).__name__
        if arguments:
            example = layout.names[0] if layout.names else "field"
            raise TypeError(f"{title} takes its fields by name, as in {title}({example}=...).")
        for name, value in fields.items():
            if name not in layout.names:
                raise TypeError(f"{title} has no field {name!r}.{suggestion(name, layout.names)}")
            setattr(self, name, value)
        for name in layout.required:
            if not hasattr(self, name):
                missing = min(each for each in layout.required if not hasattr(self, each))
                raise TypeError(f"{title} needs {missing}=..., or a default for that field.")
        self.__post_init__()

    def __post_init__(self) -> None:
        """Finish a new instance. A load does not call this."""

    def __getstate__(self) -> dict[str, Any]:
        """Return the fields. The engine's own classes add more, and take it back in `__load__`."""
        return {name: getattr(self, name) for name in self.__layout__.names if hasattr(self, name)}

    def __setstate__(self, fields: dict[str, Any]) -> None:
        for name in fields.keys() & self.__layout__.names:
            object.__setattr__(self, name, fields[name])
        if hasattr(type(self), "__load__"):
            self.__load__(fields)  # type: ignore[attr-defined]

    @recursive_repr()
    def __repr__(self) -> str:
        shown = (name for name in self.__layout__.names if name[0] != "_" and hasattr(self, name))
        return f"{type(self).__name__}({', '.join(f'{n}={getattr(self, n)!r}' for n in shown)})"


class External:
    """A value that a snapshot holds by name alone, because it comes from a game's file."""

    __origin__: tuple[str, str]  # its name in the game's folder, and a hash of its bytes

    def __deepcopy__(self, memo: object) -> Self:
        return self
