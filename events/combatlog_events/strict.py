"""A cattrs converter that refuses what the default one would quietly coerce."""

from collections.abc import Callable
from typing import Any

import attrs
from cattrs import Converter, transform_error
from cattrs.v import format_exception

_READ_BEFORE_COMPILING = 100
_WANTED = {int: "a whole number", bool: "true or false", str: "text"}


def _exactly(wanted: type) -> Callable[[Any, Any], Any]:
    def check(value: Any, _: Any) -> Any:
        if type(value) is not wanted:
            raise ValueError(f"expected {_WANTED[wanted]}, found {value!r}")
        return value

    return check


def _figure(value: Any, _: Any) -> Any:
    if value is not None and type(value) not in (int, str):
        raise ValueError(f"expected a whole number or text, found {value!r}")
    return value


def _only_from_lists(kind: Any, converter: Converter) -> Callable[[Any, Any], Any]:
    # Left alone, cattrs would read the text "abc" as the tuple ("a", "b", "c").
    item = kind.__args__[0]
    structure = converter.get_structure_hook(item)

    def check(value: Any, _: Any) -> Any:
        if type(value) not in (list, tuple):
            raise ValueError(f"expected a list, found {value!r}")
        return tuple([structure(each, item) for each in value])

    return check


def _is_sequence(kind: Any) -> bool:
    return getattr(kind, "__origin__", None) is tuple and kind.__args__[-1] is ...


def _compiled_when_busy(kind: type, converter: Converter) -> Callable[[Any, Any], Any]:
    # cattrs compiles a function for each class, which repays its cost only over many events.
    names, left = attrs.fields_dict(kind).keys(), _READ_BEFORE_COMPILING
    compiled: Callable[..., Any] | None = None

    def structure(value: Any, _: Any = None) -> Any:
        nonlocal left, compiled
        if compiled is not None:
            return compiled(value)
        if (left := left - 1) == 0:
            compiled = converter.gen_structure_attrs_fromdict(kind)
        if not value.keys() <= names:
            raise ValueError("there is a field that it does not have")
        return converter.structure_attrs_fromdict(value, kind)

    return structure


def strict_converter(*, explain: bool, omit_defaults: bool = True) -> Converter:
    """With `explain`, a failure holds the path to each bad value, at some cost in speed."""
    converter = Converter(
        forbid_extra_keys=True, omit_if_default=omit_defaults, detailed_validation=explain
    )
    for wanted in _WANTED:
        converter.register_structure_hook(wanted, _exactly(wanted))
    converter.register_structure_hook(int | str | None, _figure)
    converter.register_structure_hook_factory(_is_sequence, _only_from_lists)
    if not explain:
        converter.register_structure_hook_factory(attrs.has, _compiled_when_busy)
    return converter


def explained(error: Exception) -> list[str]:
    """Each failure inside `error`, as "cause @ $.path"."""

    def cause(error: BaseException, kind: type | None) -> str:
        return str(error) if isinstance(error, ValueError) else format_exception(error, kind)

    return transform_error(error, format_exception=cause)
