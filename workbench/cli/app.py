"""Runs one command. Only that command's module is loaded."""

import io
import sys
from importlib import import_module

import click

from workbench.cli import COMMANDS
from workbench.core.errors import InputError
from workbench.formats.choices import Ambiguous
from workbench.formats.results import Painter

_HELP = """Watch grammars being learned.

With no command, `workbench` or `workbench FILE` opens the window. FILE is a project, a file of another
tool, or the name of an example: cv-syllables, subjects, metrical-stress, english, head-final and others.
"""


def run(arguments: list[str], painter: Painter | None = None) -> None:
    """The painter draws pictures for `convert`. It comes from the caller, since commands cannot import Qt."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            # IPA must survive a pipe on Windows.
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
    group = click.Group(help=_HELP, context_settings={"help_option_names": ["-h", "--help"]})
    click.version_option(package_name="grammar-workbench")(group)
    for name in arguments[:1] if arguments[0] in COMMANDS else COMMANDS:
        group.add_command(getattr(import_module(f"workbench.cli.{name}"), name))
    try:
        group.main(arguments, prog_name="workbench", obj=painter)
    except InputError as error:
        print(f"workbench: {error}{error.advice if isinstance(error, Ambiguous) else ''}", file=sys.stderr)
        sys.exit(2)
