"""Commands, messages and exit status."""

import atexit
import gc
import io
import logging
import os
import re
import shutil
import sys
import textwrap
from collections.abc import Sequence
from functools import partial
from pathlib import Path
from typing import Any

import click

from pathsieve.cli.interrupts import prompt_interrupts
from pathsieve.cli.parameters import OUT, QUIET, parameter
from pathsieve.errors import InputError, SolverError
from pathsieve.options import COMMANDS
from pathsieve.options.base import RunOptions
from pathsieve.version import __version__

INPUT_AT_FAULT, OTHER_FAULT = 2, 1
OWN_FILES = """
The same analysis of your own files:

  pathsieve pathways --expression expression.tsv --samples samples.tsv --label subtype \\
      --gene-sets go-bp --out results"""


def run(name: str, /, out: str, quiet: bool, **values: Any) -> None:
    if not quiet:
        logging.getLogger("pathsieve").setLevel(logging.INFO)
    from pathsieve import api

    given = {key: value for key, value in values.items() if value not in (None, ())}
    shown: set[str] = set()

    def show(notices: Sequence[str]) -> None:
        for notice in notices:
            if not quiet and notice not in shown:
                shown.add(notice)
                print(_wrapped(f"Note: {notice}"), file=sys.stderr)

    result = api.run_command(name, out, progress=not quiet, on_notices=show, **given)
    show(result.notices)
    if not quiet:
        click.echo("".join(f"\n{_wrapped(paragraph)}\n" for paragraph in result.verdict))
        click.echo(f"Report: {Path(out) / 'report.html'}")


def demo(**values: Any) -> None:
    from pathsieve import api

    values |= api.demo_inputs()
    run("pathways", **values)
    if not values["quiet"]:
        click.echo(OWN_FILES)


class Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return ["demo", *COMMANDS]

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name == "demo":
            parameters: list[click.Parameter] = [OUT, *map(parameter, RunOptions.declarations()), QUIET]
            summary = "Rank pathways in the bundled leukaemia cohort."
            return click.Command("demo", params=parameters, callback=demo, help=summary)
        if command := COMMANDS.get(cmd_name):
            declared = sorted(command.declarations(), key=lambda item: (not item.required, item.advanced))
            parameters = [OUT, *map(parameter, declared), QUIET]
            return click.Command(
                cmd_name, params=parameters, callback=partial(run, cmd_name), help=command.summary
            )
        return None


@click.group(cls=Commands, context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 110})
@click.version_option(__version__, prog_name="pathsieve", message="%(prog)s %(version)s")
def commands() -> None:
    """Which pathways and genes separate your groups, and will that hold in new patients?"""


def main() -> None:
    # Otherwise a third of a short run goes on searching the libraries' objects for garbage.
    gc.set_threshold(30_000)
    atexit.register(gc.freeze)
    for library in ("OPENBLAS", "OMP"):
        os.environ.setdefault(f"{library}_NUM_THREADS", "1")  # tasks have their own threads
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")
    logging.getLogger("pathsieve").addHandler(_Echo())
    logging.getLogger("matplotlib").setLevel(logging.ERROR)  # its remarks on a home that is not writable
    logging.getLogger("distributed").setLevel(logging.CRITICAL + 1)  # what matters is raised as well
    try:
        with prompt_interrupts():
            sys.exit(commands.main(prog_name="pathsieve", standalone_mode=False))
    except click.ClickException as error:
        error.show()
        sys.exit(error.exit_code)
    except InputError as error:
        _fail(error, INPUT_AT_FAULT)
    except (SolverError, OSError) as error:
        _fail(error, OTHER_FAULT)
    except MemoryError:
        _fail("out of memory. Use fewer --threads, fewer genes or a larger computer.", OTHER_FAULT)


class _Echo(logging.Handler):
    def emit(self, record: logging.LogRecord) -> None:
        print(record.getMessage(), file=sys.stderr)  # looked up late: a progress bar may stand in for it


def _fail(cause: object, status: int) -> None:
    click.echo(_printable(f"Error: {cause}"), err=True)
    sys.exit(status)


def _wrapped(text: str) -> str:
    if not sys.stdout.isatty():
        return _printable(text)
    return textwrap.fill(
        _printable(text), min(shutil.get_terminal_size().columns, 100), break_on_hyphens=False
    )


def _printable(text: str) -> str:
    """Names from a user's file must not steer the terminal."""
    return re.sub(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]", lambda found: ascii(found[0])[1:-1], text)
