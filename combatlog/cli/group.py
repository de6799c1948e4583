"""The commands, and what each prints if it fails. A command's module is imported when it is run."""

import gc
import os
import sys
from contextlib import closing, suppress
from importlib import import_module
from pathlib import Path

import click

from combatlog.cli import BAD_INPUT, FOR_PLAYERS, INTERRUPTED, PIPE_CLOSED
from combatlog.errors import CombatlogError
from combatlog.files import saved_as
from combatlog.story.players import error_words
from combatlog.words import visible
from combatlog_events.store import Store

# Each job, its commands, and the module that has each.
JOBS = {
    "Run a night": {"serve": "serve", "discord": "discord", "play": "play", "record": "fights"},
    "Bring in characters or an online night": {"import": "importing", "sheet": "sheet"},
    "Look back, and share it": {
        "list": "fights",
        "show": "fights",
        "watch": "watch",
        "recap": "recap",
    },
    "Settle an argument": {
        "audit": "audit",
        "dispute": "disputes",
        "settle": "disputes",
        "refresh": "refresh",
        "verify": "verify",
        "luck": "luck",
    },
    "Try a house rule, or plan a fight": {
        "replay": "replay",
        "forecast": "forecast",
        "rules": "reference",
        "armour": "reference",
    },
    "Copy fights": {
        "samples": "reference",
        "backup": "transfer",
        "export": "transfer",
        "restore": "transfer",
    },
}
COMMANDS = {name: module for job in JOBS.values() for name, module in job.items()}


class _Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        name = "armour" if cmd_name == "armor" else cmd_name
        if name not in COMMANDS:
            return None
        members = vars(import_module(f"{__package__}.commands.{COMMANDS[name]}")).values()
        return next(x for x in members if isinstance(x, click.Command) and x.name == name)

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        width = max(map(len, COMMANDS))
        for job, names in JOBS.items():
            rows = [
                (name.ljust(width), command.get_short_help_str(limit=sys.maxsize))
                for name in names
                if (command := self.get_command(ctx, name))
            ]
            with formatter.section(job):
                formatter.write_dl(rows)

    def invoke(self, ctx: click.Context) -> None:
        try:
            try:
                super().invoke(ctx)
            finally:
                sys.stdout.flush()
        except click.NoSuchOption as error:
            if any(error.option_name in each.opts for each in self.params):
                example = f"combatlog {error.option_name} … {ctx.invoked_subcommand} …"
                _stop(f"{error.option_name} goes before the command: `{example}`", BAD_INPUT)
            raise
        except (click.ClickException, click.exceptions.Exit):
            raise
        except (KeyboardInterrupt, click.Abort):
            _stop("interrupted", INTERRUPTED)
        except CombatlogError as error:
            _stop(error_words(error) if ctx.meta.get(FOR_PLAYERS) else str(error), BAD_INPUT)
        except OSError as error:
            _abandon_output()
            if isinstance(error, BrokenPipeError):
                _stop("the output was closed before it was all written", PIPE_CLOSED)
            _stop(f"{error.filename or 'the output'}: {str(error.strerror).lower()}", BAD_INPUT)
        except Exception as error:
            if os.environ.get("COMBATLOG_DEBUG"):
                raise
            cause = type(error).__name__ if ctx.meta.get(FOR_PLAYERS) else repr(error)
            _stop(
                f"combatlog has a fault, or the chronicle is damaged ({cause}). "
                "Run `combatlog verify`; set COMBATLOG_DEBUG=1 for details to report.",
                BAD_INPUT,
            )


@click.group(cls=_Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.option(
    "--db",
    type=click.Path(path_type=Path, readable=False),
    default="combatlog.db",
    envvar="COMBATLOG_DB",
    show_default=True,
    show_envvar=True,
    help="The chronicle. Only commands that write create it.",
)
@click.option(
    "--encoding",
    metavar="NAME",
    help="How files that are not Unicode were saved: windows-1251, say.",
)
@click.version_option(package_name="combatlog")
@click.pass_context
def cli(ctx: click.Context, db: Path, encoding: str | None) -> None:
    """A flight recorder for World of Darkness fights.

    FIGHT is a stored fight's name, or the path of a script to play in memory.

    \b
    Example:
      combatlog samples fights
      combatlog replay fights/warehouse.fight --rules gatherings
    """
    if not gc.isenabled():  # `main` turned it off for the imports
        gc.freeze()
        gc.enable()
    if encoding is not None:
        ctx.with_resource(saved_as(encoding))
    ctx.obj = ctx.with_resource(closing(Store(db)))


def _stop(message: str, status: int) -> None:
    click.echo("\n".join(map(visible, message.split("\n"))), err=True)
    raise click.exceptions.Exit(status)


def _abandon_output() -> None:
    """Or Python would try to flush it again on the way out, and complain."""
    with suppress(OSError):
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
