"""workbench generate"""

from pathlib import Path
from typing import Any

import click

from workbench.api.phonotactics import new_words
from workbench.cli import arguments
from workbench.cli.common import load
from workbench.cli.results import check_outputs, show
from workbench.core.errors import blamed_on


@click.command()
@arguments.file
@arguments.count("--count", 20, "How many words.")
@arguments.count("--length", None, "Of so many segments. By default they are as long as the list's are.")
@click.option("--breaking", metavar="CONSTRAINT", help="Its name or its number. Each word violates it once.")
@arguments.seed
@arguments.export
@arguments.as_json
def generate(
    file: str, reading: arguments.Reading, exports: tuple[Path, ...], as_json: bool, **order: Any
) -> None:
    """Make up words under a phonotactic grammar: probable ones, or ones that break a constraint."""
    check_outputs(exports, [file])
    document = load(file, reading)
    with blamed_on(file):
        table = new_words(document, **order)
    show([table], exports, as_json)
