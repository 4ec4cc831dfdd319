"""Printing and writing tables of results."""

from collections.abc import Sequence
from pathlib import Path

import click

from workbench.api.projects import tell
from workbench.api.scoring import reported
from workbench.cli.arguments import is_file
from workbench.cli.common import print_json
from workbench.cli.tableaux import table_text
from workbench.core.errors import InputError
from workbench.formats.atomic import require_folder
from workbench.render.scores import Scored


def require_unread(path: Path, read: Sequence[str | Path | None]) -> None:
    """Refuse to write over one of the files that the command reads."""
    given = click.get_current_context().params
    files = [*read, *given["constraints"], given["features"]]
    if path.exists() and any(each and is_file(str(each)) and path.samefile(each) for each in files):
        raise InputError(f"{path}: this is a file that is being read; choose another name")


def check_outputs(
    exports: Sequence[Path], read: Sequence[str | Path | None], save: Path | None = None
) -> None:
    """Refuse a file that cannot or must not be written, before any long work."""
    if save and save.suffix.lower() != ".toml":
        raise InputError(f"--save: {save} should end in .toml; `workbench convert` writes other formats")
    if save:
        require_folder(save, f"--save: {save}")
    for path in exports:
        from workbench.formats.writers.results import check_name

        check_name(path)
        require_unread(path, read)


def text_of(table: Scored) -> str:
    return f"{table.summary}\n\n{table_text([table.headings, *table.rows])}" if table.rows else table.summary


def show(tables: Sequence[Scored], exports: Sequence[Path], as_json: bool) -> None:
    for path in exports:
        from workbench.formats.writers.results import write_results

        tell([*write_results(tables, path, click.get_current_context().obj), f"Wrote {path}."])
    if as_json:
        print_json(reported(tables))
    else:
        print("\n\n".join(map(text_of, tables)))
