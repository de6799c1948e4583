"""Where a script gets the files that it names: `include`, `rules`, `extends` and `continues`."""

from pathlib import Path
from typing import Protocol

from attrs import evolve, frozen

from combatlog.errors import CombatlogError
from combatlog.files import read_text


@frozen
class File:
    text: str
    name: str  # for messages
    identity: str  # the same by whichever path it was reached
    beside: "Resolver"  # for the files that it names in turn


class Resolver(Protocol):
    def has(self, name: str) -> bool: ...

    def read(self, name: str, most: int) -> File:
        """The file of that name, if it has at most `most` bytes."""


@frozen
class Folder:
    """Files on this machine, by their paths from one folder."""

    path: Path = Path()

    def has(self, name: str) -> bool:
        return (self.path / name).is_file()

    def read(self, name: str, most: int) -> File:
        path = self.path / name
        return File(read_text(path, most), str(path), str(path.resolve()), Folder(path.parent))


@frozen
class Within:
    """Likewise, but only the files in one folder and below it."""

    top: Path
    below: Path = Path()  # where the paths start from

    def has(self, name: str) -> bool:
        return self._holds(name) and Folder(self.top / self.below).has(name)

    def read(self, name: str, most: int) -> File:
        if not self._holds(name):
            raise CombatlogError(f"{name!r} is outside the folder that files may be read from")
        file = Folder(self.top / self.below).read(name, most)
        return evolve(file, beside=Within(self.top, (self.below / name).parent))

    def _holds(self, name: str) -> bool:
        return "\0" not in name and (self.top / self.below / name).resolve().is_relative_to(
            self.top.resolve()
        )


@frozen
class NoFiles:
    """For lines typed by somebody who may not read this machine's files."""

    def has(self, name: str) -> bool:
        return False

    def read(self, name: str, most: int) -> File:
        raise CombatlogError(f"no file can be read from here, so {name!r} cannot be used")


@frozen
class OneFile(NoFiles):
    """One that was handed over whole, as from a browser."""

    name: str
    text: str

    def has(self, name: str) -> bool:
        return name == self.name

    def read(self, name: str, most: int) -> File:
        return (
            File(self.text, name, name, NoFiles()) if self.has(name) else super().read(name, most)
        )


def resolver(files: Resolver | Path) -> Resolver:
    return Folder(files) if isinstance(files, Path) else files
