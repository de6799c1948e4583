"""Files that another program may overwrite, replace or delete while they are open."""

import time
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from combatlog.chronicle.store.backup import journal_of

STILL_SECONDS = 1.5  # a file that is unchanged for so long is no longer being copied

_LONGEST_SECONDS = 20
_GLANCE_SECONDS = 0.05


class Footprint(NamedTuple):
    """SQLite goes on reading a file that has been replaced, and trusts pages that it has cached."""

    inode: int
    size: int
    modified: int
    changed: int


def footprint(path: Path) -> Footprint | None:
    try:
        found = path.stat()
    except OSError:
        return None
    return Footprint(found.st_ino, found.st_size, found.st_mtime_ns, found.st_ctime_ns)


def becomes_whole(path: Path, is_whole: Callable[[], bool]) -> bool:
    """Wait for a copy that may be under way. False if the file has come to rest as it is."""
    began = moved = time.monotonic()
    seen = footprint(path)
    while not is_whole():
        while seen == (seen := footprint(path)):
            if time.monotonic() - moved > STILL_SECONDS:
                return False
            time.sleep(_GLANCE_SECONDS)
        if (moved := time.monotonic()) - began > _LONGEST_SECONDS:
            return False
    return True


def beside(path: Path, label: str) -> Path:
    """`combatlog.db` gives `combatlog-LABEL.db`, and `combatlog.db.seats` keeps its ending too."""
    stem, dot, ending = path.name.partition(".")
    return path.with_name(f"{stem}-{label}{dot}{ending}")


def move_aside(path: Path) -> Path | None:
    """Where it has gone, if it was there. A program that is still writing it can go on."""
    if not path.exists():
        return None
    label, number = f"unreadable-{time.strftime('%Y-%m-%d')}", 1
    while (aside := beside(path, f"{label}-{number}")).exists():
        number += 1
    path.rename(aside)
    if journal_of(path).exists():
        journal_of(path).rename(journal_of(aside))
    return aside
