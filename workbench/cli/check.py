"""workbench check"""

from pathlib import Path

import click

from workbench import api
from workbench.api.analyses import check_of
from workbench.cli import arguments
from workbench.cli.common import load_ot, print_json
from workbench.cli.tableaux import table_text
from workbench.core.errors import blamed_on
from workbench.core.ot.analysis.checking import FORGOTTEN_HEADS, MISCOUNT_HEADS


@click.command()
@arguments.file
@click.option("--save", type=arguments.PATH, help="Write the table, with all that was found put right.")
@arguments.as_json
def check(file: str, reading: arguments.Reading, save: Path | None, as_json: bool) -> None:
    """Find the miscounted cells and forgotten candidates of a table whose constraints have definitions."""
    document = load_ot(file, reading._replace(constraints=()))
    with blamed_on(file):
        found = check_of(document, *reading.constraints[:1])
    if save:
        api.save(found.mended(), save)
    if as_json:
        print_json(found.record())
        return
    print(found.record()["message"])
    tables = (
        [MISCOUNT_HEADS, *map(found.miscount_cells, found.miscounts)],
        [FORGOTTEN_HEADS, *map(found.forgotten_cells, found.forgotten)],
    )
    for rows in tables:
        if rows[1:]:
            print("\n" + table_text(rows))
