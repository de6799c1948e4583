"""A cattrs converter that refuses what the default one would quietly coerce."""

from collections.abc import Callable
from typing import Any

from cattrs import Converter, transform_error
from cattrs.v import format_exception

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


def strict_converter(*, explain: bool) -> Converter:
    """With `explain`, a failure holds the path to each bad value, at some cost in speed."""
    converter = Converter(forbid_extra_keys=True, omit_if_default=True, detailed_validation=explain)
    for wanted in _WANTED:
        converter.register_structure_hook(wanted, _exactly(wanted))
    converter.register_structure_hook(int | str | None, _figure)
    converter.register_structure_hook_factory(_is_sequence, _only_from_lists)
    return converter


def explained(error: Exception) -> list[str]:
    """Each failure inside `error`, as "cause @ $.path"."""

    def cause(error: BaseException, kind: type | None) -> str:
        return str(error) if isinstance(error, ValueError) else format_exception(error, kind)

    return transform_error(error, format_exception=cause)
