"""Nothing is guessed about how a file was saved."""

import pytest

SCRIPT = "fight Docks\r\n\r\ncharacter {}: mortal\r\n"
NOT_UNICODE = [
    ("windows-1251", "Иван", 3),
    ("windows-1252", "Zoë", 3),
    ("shift_jis", "太郎", 3),
    ("utf-16-le", "Иван", 1),
    ("utf-16-be", "Ana", 1),
]


@pytest.mark.parametrize(("encoding", "name", "line"), NOT_UNICODE)
def test_it_is_refused_with_its_line_until_its_encoding_is_named(combatlog, encoding, name, line):
    (combatlog.folder / "a.fight").write_bytes(SCRIPT.format(name).encode(encoding))
    error = combatlog.error("record", "a.fight")
    assert error.startswith(f"a.fight:{line}: this is not UTF-8 text: save it as UTF-8")
    assert "--encoding" in error
    assert list(combatlog.json("--encoding", encoding, "record", "a.fight")["characters"]) == [name]


def test_the_encoding_holds_for_every_file_that_is_not_unicode(combatlog):
    files = {
        "a.fight": "rules house.toml\ninclude b.fight\ninclude c.txt".encode("ascii"),
        "house.toml": 'about = "Наши правила"'.encode("windows-1251"),
        "b.fight": "character Zoë: mortal".encode(),
        "c.txt": "Name: Иван\nStrength 3, Dexterity 4".encode("windows-1251"),
    }
    for name, data in files.items():
        (combatlog.folder / name).write_bytes(data)
    shown = combatlog.json("--encoding", "cp1251", "show", "a.fight")
    assert list(shown["characters"]) == ["Zoë", "Иван"]
    assert "house.toml:1: this is not UTF-8" in combatlog.error("show", "a.fight")


@pytest.mark.parametrize("command", [("play", "docks"), ("import", "-")])
def test_it_holds_for_a_pipe(combatlog, command):
    text = SCRIPT.format("Иван") if command[0] == "play" else "\n\nName: Иван\nStr 3, Dex 4"
    data = text.encode("windows-1251")
    assert "standard input:3: " in combatlog(*command, input=data, status=2).stderr
    assert "Иван" in combatlog("--encoding", "windows-1251", *command, input=data).stdout


@pytest.mark.parametrize("name", ["klingon", "rot13", ""])
def test_an_unknown_encoding_is_refused(combatlog, name):
    assert "no encoding" in combatlog.error("--encoding", name, "list")


def test_it_says_where_the_option_goes(combatlog):
    assert "before the command" in combatlog.error("record", "a.fight", "--encoding", "cp1251")
