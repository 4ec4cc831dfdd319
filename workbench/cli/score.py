"""workbench score"""

from pathlib import Path

import click

from workbench.api.scoring import record_of, require_scorable, scores, with_only
from workbench.cli import arguments
from workbench.cli.common import opened, print_json, tell_of_rules
from workbench.cli.progress import with_progress
from workbench.cli.tableaux import table_text
from workbench.core.errors import blamed_on


@click.command(epilog="With no --data, the project's own treebank and minimal pairs are used.")
@arguments.file
@arguments.data("A treebank in CoNLL-U, or a table of minimal pairs with the columns good and bad.")
@arguments.as_json
def score(file: str, reading: arguments.Reading, data: Path | None, as_json: bool) -> None:
    """Score a grammar on data, learning nothing."""
    document, for_data = opened(file, reading, (), [data] if data else [])
    with blamed_on(file):
        require_scorable(document)
    if data:
        document = with_only(document, data, for_data[0])
    tell_of_rules(file, document)
    with blamed_on(file):
        found = scores(document, lambda items, label: with_progress(items, label, len(items)))
    if as_json:
        print_json(record_of(found))
    else:
        print("\n\n".join(f"{each.summary}\n\n{table_text([each.headings, *each.rows])}" for each in found))
