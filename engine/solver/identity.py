"""When two states, or two rules, may be taken for the same.

Python's `==` is too generous: `False == 0`, and named tuples of different classes are equal if their fields are.
"""

import sys
from collections.abc import Hashable, Iterator
from dataclasses import is_dataclass
from fractions import Fraction
from functools import cached_property
from types import CodeType, FunctionType, MethodType, ModuleType
from typing import Any

MOST_PARTS = 20_000

_PLAIN = frozenset({int, str, bytes, type(None)})
_ENGINE = __name__.rsplit(".", 2)[0] + "."
_LIBRARIES = sys.stdlib_module_names | {"numpy", "scipy"}
_BOILERPLATE = frozenset({"__init__", "__new__", "__repr__", "__eq__", "__hash__", "__setattr__", "__delattr__"})


def state_key(state: Any) -> Any:
    """Equal for states that are equal and have the same types throughout. Other keys all start with a type."""
    kind: Any = type(state)
    if kind in _PLAIN or (kind is tuple and _PLAIN.issuperset(map(type, state))):
        return state
    if isinstance(state, tuple):
        return kind, *map(state_key, state)
    if isinstance(state, frozenset):
        return kind, frozenset(map(state_key, state))
    if kind is float:
        return kind, repr(state)
    if is_dataclass(kind):
        return kind, state, *(state_key(part) for part in _compared(state) if isinstance(part, Hashable))
    if kind.__eq__ is object.__eq__ and not _is_library(kind.__module__) and hasattr(state, "__dict__"):
        return kind, state, repr(vars(state))
    return kind, state


def rule_key(rule: object) -> Any:
    """A picture of all that a rule can read: its attributes, its class, and its functions' globals and closures.

    It changes when any of them does. None if something cannot be looked into, and then nothing may be cached.
    """
    try:
        return _Snapshot().of(rule)
    except (TypeError, ValueError, RecursionError):
        return None


def _compared(value: Any) -> list[Any]:
    return [getattr(value, name, None) for name, field in value.__dataclass_fields__.items() if field.compare]


def _is_library(module: str | None) -> bool:
    return module is not None and (f"{module}.".startswith(_ENGINE) or module.partition(".")[0] in _LIBRARIES)


def _names(code: CodeType) -> Iterator[str]:
    yield from code.co_names
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from _names(constant)
        elif isinstance(constant, str):  # as in getattr(settings, "limit")
            yield constant


class _Snapshot:
    def __init__(self) -> None:
        self._seen: dict[int, tuple[int, object]] = {}

    def of(self, value: Any) -> Any:
        kind: Any = type(value)
        if kind in _PLAIN or (kind is tuple and _PLAIN.issuperset(map(type, value))):
            return value
        if kind is tuple:
            return kind, *map(self.of, value)
        if kind in (bool, float, range):
            return kind, repr(value)
        if kind is Fraction:
            return kind, value.numerator, value.denominator
        if kind.__module__.startswith(_ENGINE) and not isinstance(value, tuple):
            return (kind, *map(self.of, _compared(value))) if is_dataclass(kind) else (kind, value)
        if id(value) in self._seen:
            return _Snapshot, self._seen[id(value)][0]
        if len(self._seen) > MOST_PARTS:
            raise ValueError("too large to look into")
        self._seen[id(value)] = len(self._seen), value
        itself = value if kind.__eq__ is object.__eq__ else None
        return kind, itself, *map(self.of, self._parts(value))

    def _parts(self, value: Any) -> Iterator[object]:
        if type(value) in (list, set, frozenset, dict):
            yield tuple(value.items() if type(value) is dict else value)
        elif isinstance(value, type):
            for base in value.__mro__:
                if not _is_library(base.__module__):
                    yield from _attributes(base)
        elif isinstance(value, FunctionType):
            yield tuple(cell.cell_contents for cell in value.__closure__ or ())
            if not _is_library(value.__globals__.get("__name__")):
                yield value.__defaults__, value.__kwdefaults__, vars(value), value.__code__.co_code
                for scope in (value.__globals__, sys.modules):  # a function may import for itself
                    yield from _globals(scope, list(_names(value.__code__)), ())
        elif isinstance(value, MethodType):
            yield value.__self__, value.__func__
        elif isinstance(value, property | cached_property):
            yield value.fget if isinstance(value, property) else value.func
        elif isinstance(value, ModuleType) and _is_library(value.__name__):
            return
        elif hasattr(value, "__wrapped__"):
            yield value.__wrapped__
        else:  # whatever pickle would save
            saved = value.__reduce_ex__(4)
            yield type(value), getattr(value, "__module__", None)
            for part in [saved] if isinstance(saved, str) else saved:
                yield tuple(part) if isinstance(part, Iterator) else part


def _attributes(base: type) -> Iterator[object]:
    for name, attribute in vars(base).items():
        special = name.startswith("__") and not isinstance(attribute, FunctionType)
        if not (special or name in _BOILERPLATE or name == "_abc_impl"):
            yield name, attribute


def _globals(scope: dict[str, Any], names: list[str], within: tuple[ModuleType, ...]) -> Iterator[object]:
    """What these names mean in a module, and in the modules that they lead to."""
    for name in filter(scope.__contains__, names):
        value = scope[name]
        if not isinstance(value, ModuleType):
            yield name, value
        elif not _is_library(value.__name__) and value not in within:
            yield from _globals(vars(value), names, (*within, value))
