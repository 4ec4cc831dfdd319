"""workbench suggest"""

import click

from workbench.cli import arguments
from workbench.cli.common import load_ot, print_json
from workbench.cli.progress import watched
from workbench.cli.tableaux import table_text
from workbench.core.errors import blamed_on
from workbench.core.ot.analysis.suggesting import HEADINGS
from workbench.project import suggesting


@click.command()
@arguments.file
@arguments.system
@arguments.as_json
def suggest(file: str, reading: arguments.Reading, system: tuple[str, ...], as_json: bool) -> None:
    """List the simplest constraints that would resolve a conflict."""
    document = load_ot(file, reading, system)
    with blamed_on(file):
        advice = watched(suggesting.suggest(document))
    if as_json:
        print_json(advice.record())
        return
    print(advice.message)
    if advice.suggestions:
        rows = [HEADINGS, *(each.cells for each in advice.suggestions)]
        print("\n" + table_text(rows))
