"""workbench typology"""

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

import click
import numpy as np

from workbench.api import tell
from workbench.cli import arguments
from workbench.cli.common import json_count, load_ot, print_json
from workbench.cli.findings import condition_data
from workbench.cli.progress import watched, with_progress
from workbench.core.errors import InputError, blamed_on
from workbench.core.ot.analysis import wording
from workbench.core.ot.analysis.t_order import t_order
from workbench.core.ot.analysis.target import rich_base, with_target
from workbench.core.ot.analysis.typology import MEMORY, Typology, exploring
from workbench.core.ot.document import OtDocument
from workbench.formats.choices import Choices

# With more languages than this, JSON has their ranking conditions only on request.
_FEW = 200


@click.command()
@arguments.file
@arguments.count("--longest", None, "For a generated system: use every input up to this length.")
@click.option(
    "--where", multiple=True, metavar="INPUT=OUTPUT", help="Only languages with this output. Repeatable."
)
@click.option("--conditions", is_flag=True, help=f"Give conditions in JSON even for over {_FEW} languages.")
@click.option("--t-order", "implications", is_flag=True, help="Also list the implications.")
@click.option(
    "--target", type=(int, arguments.PATH), metavar="NUMBER FILE", help="Save this language as a project."
)
@arguments.count("--rows", 30, "How many languages, and implications, to print.")
@arguments.count("--memory", MEMORY, "Give up past this many megabytes.")
@arguments.system
@arguments.as_json
def typology(
    file: str,
    choices: Choices,
    longest: int | None,
    where: tuple[str, ...],
    conditions: bool,
    implications: bool,
    target: tuple[int, Path] | None,
    rows: int,
    memory: int,
    system: tuple[str, ...],
    as_json: bool,
) -> None:
    """List every language that the constraints allow, with its number of rankings."""
    document = load_ot(file, choices, system)
    tell(fault.message for fault in document.faults() if fault.sheet == "inputs")
    with blamed_on(file):
        found = watched(exploring(rich_base(document, longest) if longest else document.problem, memory))
        with blamed_on("--where"):
            chosen = _matching(document, found, where)
        lines = t_order(found).tolist() if implications else None
        if target:
            _save_target(document, found, *target)
    if as_json:
        print_json(_report(found, chosen, conditions or len(chosen) <= _FEW, lines))
    else:
        print("\n".join(_listing(found, chosen, rows, lines)))


def _matching(document: OtDocument, found: Typology, wishes: Sequence[str]) -> list[int]:
    fits = np.ones(len(found), np.bool_)
    for wish in wishes:
        fits &= found.having(*_mapping(document, found, wish))
    languages: list[int] = np.flatnonzero(fits).tolist()
    return languages


def _mapping(document: OtDocument, found: Typology, wish: str) -> tuple[int, list[int]]:
    """Forms may hold = themselves, as clitics do, so each = is tried as the divider."""
    generator, complaint = document.generator, f"“{wish}” is not INPUT=OUTPUT for any input of this typology"
    for cut in (place for place, letter in enumerate(wish) if letter == "="):
        input, output = wish[:cut].strip(), wish[cut + 1 :].strip()
        if generator:
            input = generator.read_input(input)
            try:
                output = generator.read_parse(input, output)
            except InputError:
                output = generator.read_overt(input, output)
        for index, tableau in enumerate(found.problem.tableaux):
            if tableau.input.strip("/") == input.strip("/"):
                rows = [
                    row for row in range(len(tableau)) if output in (tableau.forms[row], tableau.overts[row])
                ]
                if rows or generator:  # A generator may leave out candidates that cannot win.
                    return index, rows
                complaint = f"the input {input} has no candidate “{output}”"
    raise InputError(complaint)


def _save_target(document: OtDocument, found: Typology, number: int, path: Path) -> None:
    from workbench.formats import export

    if not 1 <= number <= len(found):
        raise InputError(f"--target: there is no language {number}; they run from 1 to {len(found):,}")
    tell(export(with_target(document, found, number - 1), path))


def _report(
    found: Typology, chosen: list[int], conditions: bool, lines: list[list[int]] | None
) -> dict[str, Any]:
    problem = found.problem
    forms = [
        {row: problem.tableaux[index].forms[row] for row in rows} for index, rows in enumerate(found.possible)
    ]
    languages = []
    for language in with_progress(chosen, "Languages", len(chosen)):
        entry: dict[str, Any] = {
            "number": language + 1,
            "rankings": json_count(found.rankings[language]),
            "winners": list(map(dict.__getitem__, forms, found.winners[language].tolist())),
            "attested": bool(found.attested[language]),
        }
        if conditions:
            entry["skeletal_basis"] = [
                condition_data(problem, erc) for erc in found.conditions(language).skeletal
            ]
        languages.append(entry)
    report: dict[str, Any] = {
        "inputs": [each.input for each in problem.tableaux],
        "rankings": json_count(found.total),
        "overt_languages": len(found.sounding_alike),
        "languages": languages,
        "ties": [
            {"input": problem.tableaux[index].input, "forms": found.forms(index, row)}
            for index, possible in enumerate(found.possible)
            for row, tied in possible.items()
            if len(tied) > 1
        ],
    }
    if lines is not None:
        mappings = [
            {row: {"input": tableau.input, "form": form} for row, form in spelled.items()}
            for tableau, spelled in zip(problem.tableaux, forms, strict=True)
        ]
        report["t_order"] = [{"if": mappings[a][b], "then": mappings[c][d]} for a, b, c, d in lines]
    return report


def _listing(found: Typology, chosen: list[int], most: int, lines: list[list[int]] | None) -> Iterator[str]:
    yield f"{wording.overview(found)} {wording.extent(found)}"
    if len(chosen) < len(found):
        yield wording.selection(found, chosen)
    for language in chosen[:most]:
        yield f"\n{wording.language(found, language)}"
        yield from (
            f"  {wording.mapping(found, *each)}" for each in enumerate(found.winners[language].tolist())
        )
        basis = found.conditions(language).skeletal
        yield f"  Ranking: {wording.conditions(basis, found.problem.constraints)}"
    if len(chosen) > most:
        yield f"\n… and {len(chosen) - most:,} more languages; --rows shows them."
    if lines is not None:
        yield f"\n{wording.t_order(len(lines))}"
        for a, b, c, d in lines[:most]:
            yield f"  if {wording.mapping(found, a, b)}, then {wording.mapping(found, c, d)}"
        if len(lines) > most:
            yield f"  … and {len(lines) - most:,} more."
