"""Finding out which settings a fight reads."""

from typing import Any, cast

from combatlog.rules.settings import Rules


def watched(rules: Rules, seen: set[str]) -> Rules:
    """A stand-in for `rules` that adds the key of whatever is read from it to `seen`."""
    return cast(Rules, _Watched(rules, "", seen))


class _Watched:
    def __init__(self, held: object, prefix: str, seen: set[str]) -> None:
        self._held, self._prefix, self._seen = held, prefix, seen

    def __getattr__(self, name: str) -> Any:
        value = getattr(self._held, name)
        if self._prefix:
            self._seen.add(self._prefix + name)
        elif isinstance(value, dict):
            value = _WatchedTable(value, f"{name}.", self._seen)
        else:
            value = _Watched(value, f"{name}.", self._seen)
        setattr(self, name, value)  # so that it is looked up only once
        return value


class _WatchedTable(dict[str, Any]):
    def __init__(self, rows: dict[str, Any], prefix: str, seen: set[str]) -> None:
        super().__init__(rows)
        self._prefix, self._seen = prefix, seen

    def __getitem__(self, name: str) -> Any:
        self._seen.add(self._prefix + name)
        return super().__getitem__(name)

    def get(self, name: str, default: Any = None) -> Any:
        return self[name] if name in self else default  # noqa: SIM401
