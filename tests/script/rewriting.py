"""Lines as somebody types them, given back in the grammar's own words."""

from combatlog.script.reader import Reader
from combatlog.script.write.writer import gist_of


def rewritten(cast, lines):
    """`lines` are parted by ` | `, and are read in the first turn of the `cast`'s inputs."""
    reader = Reader(cast, None, None)
    for number, line in enumerate(lines.split(" | "), start=100):
        reader.read(line, number)
    script = gist_of(reader.inputs).replace("\n\nturn ", "\nturn ").partition("turn 1\n")[2]
    return " | ".join(line.strip() for line in script.splitlines())
