"""workbench validate"""

from pathlib import Path

import click

from workbench.api.studies import prepared, validated, validation_of
from workbench.cli import arguments
from workbench.cli.common import load_ot, split_assignments
from workbench.cli.progress import watched
from workbench.cli.results import check_outputs, show
from workbench.core.errors import blamed_on
from workbench.core.options import split_numbers


@click.command()
@arguments.file
@arguments.data("Use these data, in place of the project's.")
@arguments.models
@click.option("--by", help="What is held out: token, input, or a label such as speaker.  [default: token]")
@click.option("--folds", type=int, metavar="N", help="[default: 5]")
@click.option("--sigma", "sigmas", multiple=True, help="Values to try, such as '1, 3, none'. Repeatable.")
@click.option("--mu", "mus", multiple=True, help="Values to try with each σ. Repeatable.")
@click.option(
    "--learner", "learners", multiple=True, help="Score this learner on the same folds. Repeatable."
)
@arguments.seed
@arguments.option
@arguments.system
@arguments.export
@arguments.as_json
def validate(
    file: str,
    reading: arguments.Reading,
    data: Path | None,
    models: tuple[str, ...],
    by: str | None,
    folds: int | None,
    sigmas: tuple[str, ...],
    mus: tuple[str, ...],
    learners: tuple[str, ...],
    seed: int | None,
    option: tuple[str, ...],
    system: tuple[str, ...],
    exports: tuple[Path, ...],
    as_json: bool,
) -> None:
    """Cross-validate MaxEnt's models and priors, and other learners."""
    check_outputs(exports, [file, data])
    document, options = load_ot(file, reading, system, [data] if data else []), split_assignments(option)
    with blamed_on(file):
        document = prepared(document, options, seed)
        plan = validation_of(
            document, options, by, folds, split_numbers(*sigmas), split_numbers(*mus), learners
        )
        table = validated(document, models, plan, watched)
    show([table], exports, as_json)
