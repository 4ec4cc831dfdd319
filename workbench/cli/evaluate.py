"""workbench evaluate"""

from pathlib import Path

import click

from workbench import api
from workbench.api.evaluating import drawings
from workbench.cli import arguments
from workbench.cli.common import load_ot, print_json
from workbench.cli.tableaux import tableau_text
from workbench.core.errors import blamed_on


@click.command()
@arguments.file
@click.option(
    "--ranking",
    help="Such as 'Onset, NoCoda >> Parse'. Constraints left out come last. Put ; between levels.",
)
@arguments.weights
@arguments.pooled
@click.option("--input", "inputs", multiple=True, help="Evaluate this input. Repeatable.")
@arguments.count("--rows", 12, "How many candidates to print for each input.")
@arguments.system
@arguments.as_json
def evaluate(
    file: str,
    reading: arguments.Reading,
    ranking: str | None,
    weights: str | Path | None,
    pooled: bool,
    inputs: tuple[str, ...],
    rows: int,
    system: tuple[str, ...],
    as_json: bool,
) -> None:
    """Find the optimum for each input, under a ranking, weights or the project's own grammar."""
    document = load_ot(file, reading, system)
    with blamed_on(file):
        if as_json:
            print_json({"optima": api.evaluate(document, ranking, inputs, pooled=pooled, weights=weights)})
        else:
            for drawing in drawings(document, ranking, inputs, pooled=pooled, weights=weights):
                print(tableau_text(drawing, rows))
