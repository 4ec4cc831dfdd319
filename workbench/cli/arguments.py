"""The arguments and options that several commands have."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

import click

from workbench.formats.choices import PRIORS

Decorator = Callable[[Callable[..., Any]], Callable[..., Any]]

PATH = click.Path(path_type=Path, readable=False)  # Readers say better than Click why a file cannot be used.
START = "An initial ranking, such as 'A, B >> C'; or flat, markedness-high, foot-form-high or wsp-high."

file = click.argument("file")
as_json = click.option("--json", "as_json", is_flag=True, help="Print one JSON object, for scripts.")
system = click.option(
    "--system", multiple=True, metavar="NAME=VALUE", help="Set a generated system's option."
)
option = click.option("--set", "option", multiple=True, metavar="NAME=VALUE", help="Set a learner's option.")
language = click.option("--language", help="Which language of the data, if they have several.")
priors = click.option(
    "--priors", type=click.Choice(list(PRIORS)), help="Whose convention a priors file with no header follows."
)
pooled = click.option("--pooled", is_flag=True, help="Add up the marks within a stratum, as the book does.")
speaker = click.option("--speaker", multiple=True, help="Take only this speaker's utterances. Repeatable.")
seed = click.option(
    "--seed", type=click.IntRange(0, 2**31 - 1), metavar="N", help="The same seed gives the same run."
)
trials = click.option("--trials", type=click.IntRange(0, 10**12), metavar="N", help="Present exactly N data.")


def data(help: str) -> Decorator:
    return click.option("--data", type=PATH, help=help)


def count(flag: str, default: int | None, help: str, most: int | None = None) -> Decorator:
    return click.option(
        flag, type=click.IntRange(1, most), default=default, show_default=True, metavar="N", help=help
    )
