"""workbench score"""

from pathlib import Path
from typing import Any

import click

from workbench.api.scoring import applied, scores, with_only, with_test_words, with_weights
from workbench.cli import arguments
from workbench.cli.common import opened, tell_of_rules
from workbench.cli.progress import with_progress
from workbench.cli.results import check_outputs, show
from workbench.core.errors import blamed_on


@click.command(epilog="With no --data, the project's own data are used.")
@arguments.file
@arguments.data(
    "Tableaux, forms or words; a treebank in CoNLL-U; or minimal pairs, in the columns good and bad."
)
@click.option("--word", "words", multiple=True, help="A word for a phonotactic grammar to score. Repeatable.")
@arguments.weights
@click.option("--temperature", type=float, metavar="T", help="Divide MaxEnt's weights by T.")
@click.option("--pool-by", "pooling", help="What the figure's points pool: none, profile, or a label.")
@click.option("--outcome", help="Plot only outputs with this change, such as '∅ → nak', or all.")
@arguments.export
@arguments.as_json
def score(
    file: str,
    reading: arguments.Reading,
    data: Path | None,
    words: tuple[str, ...],
    weights: str | Path | None,
    exports: tuple[Path, ...],
    as_json: bool,
    **plan: Any,
) -> None:
    """Score a grammar on data, learning nothing."""
    check_outputs(exports, [file, data, weights])
    document, for_data = opened(file, reading, (), [data] if data else [])
    with blamed_on("--weights"):
        document = with_weights(document, weights)
    if data:
        document = with_only(document, data, for_data[0])
    tell_of_rules(file, document)
    with blamed_on(file):
        found = scores(
            applied(with_test_words(document, words), **plan),
            lambda items, label: with_progress(items, label, len(items)),
        )
    show(found, exports, as_json)
