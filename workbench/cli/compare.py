"""workbench compare"""

from pathlib import Path

import click

from workbench import api
from workbench.api.studies import compared, prepared, with_models
from workbench.cli import arguments
from workbench.cli.common import load_ot, split_assignments
from workbench.cli.progress import watched
from workbench.cli.results import check_outputs, show
from workbench.core.errors import InputError
from workbench.render.statistics.models import CRITERIA


@click.command(
    epilog="With OTHERS, each file is a model. With neither those nor --model, the saved ones are used."
)
@arguments.file
@click.argument("others", nargs=-1)
@arguments.data("Fit these data, in place of the project's.")
@arguments.models
@click.option("--drop", is_flag=True, help="Test the dropping of each constraint from the largest model.")
@click.option(
    "--search", type=click.Choice(list(CRITERIA)), help="Find the best subsets of the largest model."
)
@arguments.option
@arguments.system
@click.option("--save", type=arguments.PATH, help="Write the project, with these models, to FILE.toml.")
@arguments.export
@arguments.as_json
def compare(
    file: str,
    others: tuple[str, ...],
    reading: arguments.Reading,
    data: Path | None,
    models: tuple[str, ...],
    drop: bool,
    search: str | None,
    option: tuple[str, ...],
    system: tuple[str, ...],
    save: Path | None,
    exports: tuple[Path, ...],
    as_json: bool,
) -> None:
    """Fit MaxEnt models to the same data, and compare them."""
    check_outputs(exports, [file, *others, data], save)
    if save and others:
        raise InputError("--save takes the models of one file")
    documents = {
        each: prepared(load_ot(each, reading, system, [data] if data else []), split_assignments(option))
        for each in (file, *others)
    }
    tables = compared(documents, models, drop, search, watched)
    if save:
        api.save(with_models(documents[file], models), save)
    show(tables, exports, as_json)
