"""The command line. A command parses, calls and prints; `group.py` lists them.

Nothing heavy is imported here, so that Ctrl-C is handled from the first moment.
"""

import gc
import io
import sys

BAD_INPUT = 2
INTERRUPTED = 130
PIPE_CLOSED = 141

FOR_PLAYERS = "combatlog.players"  # in click's `meta`: errors, too, go through their filter


def main() -> None:
    try:
        _run()
    except (KeyboardInterrupt, RuntimeError) as error:
        # While a class is being made, Python 3.11 wraps whatever is raised.
        if not isinstance(error.__cause__ or error, KeyboardInterrupt):
            raise
        print("interrupted", file=sys.stderr)
        sys.exit(INTERRUPTED)


def _run() -> None:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            # A file or a pipe gets UTF-8 whatever the locale, so that no name is lost.
            stream.reconfigure(encoding=None if stream.isatty() else "utf-8", errors="replace")
    # Importing makes a great many objects and no garbage, so none is collected until the
    # command has been found.
    gc.disable()
    from combatlog.cli.group import cli

    cli(prog_name="combatlog")


def __getattr__(name: str) -> object:
    if name != "cli":
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    from combatlog.cli.group import cli

    return cli
