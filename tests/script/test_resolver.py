import pytest

from combatlog import Chronicle
from combatlog.chronicle.editing.reading import read
from combatlog.errors import CombatlogError, ScriptError
from combatlog.resolver import File, Folder, NoFiles
from combatlog.script.script import Source

FILES = {
    "coterie.fight": "include more.fight\n",
    "more.fight": "character Ana: vampire\n",
    "house.toml": 'extends = "base.toml"\n',
    "base.toml": 'extends = "revised"\n',
}


class InMemory:
    def read(self, name, most):
        if name not in FILES:
            raise CombatlogError(f"no {name}")
        return File(FILES[name], name, name, self)


@pytest.fixture
def on_disk(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name, text in FILES.items():
        (tmp_path / name).write_text(text)
    return tmp_path


def test_every_file_comes_from_the_resolver(on_disk):
    script = "rules house.toml\ninclude coterie.fight"
    opening, joined = inputs = read(Source(script, "x", InMemory()), None)
    assert (opening.rules, opening.based_on, joined.sheet.name) == ("house", "revised", "Ana")
    assert inputs == read(Source(script, "x", Folder(on_disk)), None)


@pytest.mark.parametrize("line", ["include {}/more.fight", "include more.fight", "rules base.toml"])
def test_with_no_files_none_is_read(on_disk, line):
    with pytest.raises(ScriptError, match="x:1: no file can be read from here"):
        read(Source(line.format(on_disk), "x", NoFiles()), None)


def test_the_shipped_rules_need_no_files():
    assert read(Source("rules second", "x", NoFiles()), None)[0].rules == "second"


@pytest.mark.parametrize("line", ["include cast.fight", "rules house.toml", "continues cast"])
@pytest.mark.parametrize("method", ["record_text", "preview_text"])
def test_a_string_reads_no_file_unless_it_is_given_a_folder(combatlog, method, line):
    combatlog.write("cast.fight", "character Quince: mortal")
    combatlog.write("house.toml", 'extends = "second"')
    with Chronicle() as chronicle:
        with pytest.raises(CombatlogError, match=r"no file can be read|no fight"):
            getattr(chronicle, method)(line)
        told = chronicle.preview_text(line, folder=".").report()
    assert told["characters"] or told["rules"] == "house"


@pytest.mark.parametrize("path", ["../cast.fight", "{folder}/cast.fight", "inner/../../cast.fight"])
def test_a_string_reads_nothing_outside_its_folder(combatlog, path):
    combatlog.write("cast.fight", "character Quince: mortal")
    (combatlog.folder / "shared" / "inner").mkdir(parents=True)
    line = f"include {path.format(folder=combatlog.folder)}"
    with Chronicle() as chronicle, pytest.raises(CombatlogError, match="outside the folder"):
        chronicle.record_text(line, folder="shared")
