"""A whole copy of a chronicle, whatever is writing to it."""

import os
from contextlib import closing
from pathlib import Path

from combatlog.errors import CombatlogError
from combatlog_events.errors import StoreError
from combatlog_events.store import Store


def back_up(store: Store, path: Path, *, overwrite: bool = False) -> list[str]:
    """Gives the fights that it holds. It is written whole, or not at all."""
    if not store.ends():
        raise CombatlogError(f"there is nothing to copy: no fight is stored in {store.path}")
    if path.is_dir():
        raise CombatlogError(f"{path}: this is a folder: name a file, such as {path / 'spare.db'}")
    own = (Path(f"{store.path}{ending}") for ending in ("", "-journal", ".seats"))
    if any(_is_same(path, each) for each in own):
        raise CombatlogError(f"{path}: this is the chronicle's own file: name another")
    if path.exists() and not path.is_file():
        raise CombatlogError(f"{path}: this is not an ordinary file: name another")
    if path.exists() and not overwrite:
        raise CombatlogError(f"{path}: already exists; add --force to overwrite it")
    return write_copy(store, path)


def write_copy(store: Store, path: Path) -> list[str]:
    draft = path.with_name(f".{path.name}.{os.getpid()}.part")
    try:
        draft.write_bytes(b"")
        try:
            with closing(Store(draft)) as copy:
                store.copy_to(copy)
                fights = _checked(copy, store)
            journal_of(path).unlink(missing_ok=True)
            draft.replace(path)
        finally:
            draft.unlink(missing_ok=True)
    except OSError as error:
        raise StoreError(f"{path}: {str(error.strerror).lower()}") from None
    except StoreError as error:
        raise type(error)(str(error).replace(str(draft), str(path))) from None
    return fights


def journal_of(path: Path) -> Path:
    """If an earlier file of that name left one, SQLite would play it over the new one."""
    return path.with_name(f"{path.name}-journal")


def _checked(copy: Store, original: Store) -> list[str]:
    try:
        copy.check()
    except StoreError:
        original.check()  # which is more likely to be at fault
        raise
    return copy.fights()


def _is_same(one: Path, other: Path) -> bool:
    both_exist = one.exists() and other.exists()
    return one.samefile(other) if both_exist else one.resolve() == other.resolve()
