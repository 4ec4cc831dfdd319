"""The arguments and options that several commands have."""

from collections.abc import Callable
from functools import wraps
from pathlib import Path
from typing import Any, NamedTuple

import click

from workbench.core.errors import InputError
from workbench.core.origin import RowChoice
from workbench.formats.choices import KINDS, PRIORS, Choices

Decorator = Callable[[Callable[..., Any]], Callable[..., Any]]

PATH = click.Path(path_type=Path, readable=False)  # Readers say better than Click why a file cannot be used.
START = "An initial ranking, such as 'A, B >> C'; or flat, markedness-high, foot-form-high or wsp-high."


def is_file(text: str) -> bool:
    try:
        return Path(text).is_file()
    except OSError:  # A list of constraints may be too long for a file's name.
        return False


as_json = click.option("--json", "as_json", is_flag=True, help="Print one JSON object, for scripts.")
system = click.option(
    "--system", multiple=True, metavar="NAME=VALUE", help="Set a generated system's option."
)
option = click.option("--set", "option", multiple=True, metavar="NAME=VALUE", help="Set a learner's option.")
pooled = click.option("--pooled", is_flag=True, help="Add up the marks within a stratum, as the book does.")
seed = click.option(
    "--seed", type=click.IntRange(0, 2**31 - 1), metavar="N", help="The same seed gives the same run."
)
weights = click.option(
    "--weights",
    callback=lambda _, __, text: Path(text) if text and is_file(text) else text,
    help="Such as 'A=3, B=1.5', or a file of names and weights. Those left out weigh 0.",
)
models = click.option(
    "--model",
    "models",
    multiple=True,
    help="Some constraints, as 'A, B' or 'Name: A, B', or the name of a saved model. Repeatable.",
)
export = click.option(
    "--export",
    "exports",
    type=PATH,
    multiple=True,
    help="Write the table (.csv, .xlsx, .docx, .tex, .typ) or the figure (.pdf, .svg, .png). Repeatable.",
)
trials = click.option("--trials", type=click.IntRange(0, 10**12), metavar="N", help="Present exactly N data.")


_READING = (
    click.option(
        "--constraints", multiple=True, metavar="FILE", help="Definitions of constraints, one to a line."
    ),
    click.option("--features", type=PATH, help="A feature table, in place of IPA."),
    click.option(
        "--as", "kind", type=click.Choice(list(KINDS)), help="What the file holds, if it does not tell."
    ),
    click.option("--sheet", metavar="NAME", help="Which sheet of a workbook, or table of a document."),
    click.option("--encoding", metavar="NAME", help="Of a file that is not in Unicode, such as cp1250."),
    click.option(
        "--column",
        "columns",
        multiple=True,
        metavar="NAME=ROLE",
        help="A heading or number, and input, output, overt, frequency, constraint, label or ignore.",
    ),
    click.option(
        "--row",
        "row_roles",
        multiple=True,
        metavar="N=ROLE",
        help="A row's number, and names, weights, input, candidate or ignore.",
    ),
    click.option("--language", help="Which language, if the file has several."),
    click.option(
        "--speaker", "speakers", multiple=True, help="Take only this speaker's utterances. Repeatable."
    ),
    click.option(
        "--priors",
        type=click.Choice(list(PRIORS)),
        help="Whose convention a priors file with no header follows.",
    ),
)


class Reading(NamedTuple):
    """How to read FILE and its data, and the files that go with it."""

    choices: Choices
    constraints: tuple[str, ...] = ()
    features: Path | None = None


def file(command: Callable[..., Any]) -> Callable[..., Any]:
    """FILE, and the options on how to read it and its data, which reach the command as `reading`."""

    @wraps(command)
    def with_choices(columns: tuple[str, ...], row_roles: tuple[str, ...], **given: Any) -> Any:
        names = ("kind", "sheet", "encoding", "language", "priors")
        choices = Choices(
            columns=tuple(_role("--column", each) for each in columns),
            rows=tuple(map(_row_choice, row_roles)),
            speakers=given.pop("speakers"),
            **{name: given.pop(name) or "" for name in names},
        )
        return command(reading=Reading(choices, given.pop("constraints"), given.pop("features")), **given)

    for reading_option in reversed(_READING):
        reading_option(with_choices)
    return click.argument("file")(with_choices)


def _role(flag: str, text: str) -> tuple[str, str]:
    """A heading may have = in it, and a role never does."""
    name, _, role = text.rpartition("=")
    if not name:
        raise InputError(f"{flag}: “{text}” needs a name or a number, then =, then a role")
    return name.strip(), role.strip().lower()


def _row_choice(text: str) -> RowChoice:
    number, role = _role("--row", text)
    if not number.isdecimal():
        raise InputError(f"--row: “{number}” is not the number of a row")
    return RowChoice(int(number[:20]), role)  # It is cut short, since int() refuses thousands of digits.


def data(help: str) -> Decorator:
    return click.option("--data", type=PATH, help=help)


def count(flag: str, default: int | None, help: str, most: int | None = None) -> Decorator:
    return click.option(
        flag, type=click.IntRange(1, most), default=default, show_default=True, metavar="N", help=help
    )
