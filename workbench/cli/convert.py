"""workbench convert"""

from dataclasses import replace
from pathlib import Path

import click

from workbench import api
from workbench.api.learning import configured
from workbench.api.projects import tell
from workbench.api.views import narrowed
from workbench.cli import arguments
from workbench.cli.common import load
from workbench.cli.progress import with_progress
from workbench.cli.results import require_unread
from workbench.core.errors import blamed_on
from workbench.formats import export
from workbench.formats.catalogue import WRITERS, find_writer
from workbench.formats.results import Painter
from workbench.render.tableau import View

_EXTENSIONS = ", ".join(dict.fromkeys(each.extensions[0] for each in WRITERS))


@click.command(
    epilog=f"OUT ends in one of {_EXTENSIONS}. "
    "With names, as in 'A, B, C', --constraints draws only those columns."
)
@arguments.file
@click.argument("out", type=arguments.PATH)
@click.option(
    "--format", help=f"In place of what OUT's extension names: {', '.join(each.name for each in WRITERS)}."
)
@click.option(
    "--data", type=arguments.PATH, multiple=True, help="Add data, a priori rankings or priors. Repeatable."
)
@click.option("--ranking", help="Rank the constraints so, as in 'A, B >> C'.")
@click.option("--learn", is_flag=True, help="Run the project's learner first.")
@click.option("--comparative", is_flag=True, help="Draw tableaux with W, L and e.")
@click.option("--combination", is_flag=True, help="Draw tableaux with marks as well as W and L.")
@click.option("--lettered", is_flag=True, help="Letter the candidates a., b., …")
@click.option("--small-caps", is_flag=True, help="Set the constraints' names in small capitals.")
@click.option("--hasse", is_flag=True, help="Add the Hasse diagram to the tableaux.")
@click.option("--input", "inputs", multiple=True, help="Draw only this input's tableau. Repeatable.")
@click.option("--candidates", metavar="N|all|contenders", help="Which rows of each tableau to draw.")
@arguments.pooled
@arguments.system
@click.pass_obj
def convert(
    painter: Painter | None,
    file: str,
    reading: arguments.Reading,
    out: Path,
    format: str | None,
    data: tuple[Path, ...],
    ranking: str | None,
    learn: bool,
    comparative: bool,
    combination: bool,
    lettered: bool,
    small_caps: bool,
    hasse: bool,
    inputs: tuple[str, ...],
    candidates: str | None,
    pooled: bool,
    system: tuple[str, ...],
) -> None:
    """Write a project, its data, its tableaux or trees, or a report, in the format that OUT names."""
    files = tuple(each for each in reading.constraints if arguments.is_file(each))
    constraints = next((each for each in reading.constraints if each not in files), None)
    document = load(file, reading._replace(constraints=files), system, data)
    chosen = find_writer(document.kind, out, format)
    require_unread(out, [file, *data])
    with blamed_on(file):
        view = View(comparative, pooled, combination, lettered, small_caps, hasse)
        view = narrowed(view, document, inputs, constraints, candidates)
        if ranking is not None:
            document = replace(configured(document, ranking, {}), learned=None, position=0)
        if learn:
            document = api.Learned.of(document, list(with_progress(document.learn(), "Learning"))).project
    tell(export(document, out, chosen.name, view, painter))
    tell([f"Wrote {out} ({chosen.title})."])
