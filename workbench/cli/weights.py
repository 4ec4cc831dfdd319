"""workbench weights"""

from pathlib import Path

import click

from workbench import api
from workbench.api.projects import as_ot
from workbench.api.scoring import with_weights
from workbench.api.studies import prepared, weighed
from workbench.cli import arguments
from workbench.cli.common import load_ot, split_assignments
from workbench.cli.progress import watched
from workbench.cli.results import check_outputs, show
from workbench.core.errors import blamed_on
from workbench.core.ot.study_plan import FROM_GRAMMAR
from workbench.project.ot_edits import reweighted
from workbench.render.statistics.weights import weights_table


@click.command(epilog="With --weights, the refits are to data that are simulated from those weights.")
@arguments.file
@arguments.data("Fit these data, in place of the project's.")
@click.option("--model", help="Only some constraints, as 'A, B', or the name of a saved model.")
@click.option("--bootstrap", type=int, metavar="N", help="Take errors and intervals from N refits.")
@click.option(
    "--by", help="What to resample: token, input or a label. Or simulate from the fit or the grammar."
)
@arguments.weights
@arguments.seed
@arguments.option
@arguments.system
@click.option(
    "--save", type=arguments.PATH, help="Write the project, with these weights in force, to FILE.toml."
)
@arguments.export
@arguments.as_json
def weights(
    file: str,
    reading: arguments.Reading,
    data: Path | None,
    model: str | None,
    bootstrap: int | None,
    by: str | None,
    weights: str | Path | None,
    seed: int | None,
    option: tuple[str, ...],
    system: tuple[str, ...],
    save: Path | None,
    exports: tuple[Path, ...],
    as_json: bool,
) -> None:
    """Fit MaxEnt, and give its weights with standard errors and intervals."""
    check_outputs(exports, [file, data, weights], save)
    document = load_ot(file, reading, system, [data] if data else [])
    with blamed_on(file):
        document = prepared(document, split_assignments(option), seed)
        if weights is not None:
            document, by = as_ot(with_weights(document, weights)), FROM_GRAMMAR
        found = weighed(document, model, bootstrap, by, watched)
    if save:
        api.save(reweighted(document, found.grammar), save)
    show([weights_table(found)], exports, as_json)
