"""What the commands share: opening FILE, reading settings, and output."""

import json
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from workbench import formats
from workbench.api.learning import checked_options
from workbench.api.projects import as_ot, as_parsifal, tell
from workbench.cli.arguments import Reading
from workbench.core.document import AnyDocument
from workbench.core.errors import InputError, blamed_on
from workbench.core.options import Option, Value
from workbench.core.ot.document import OtDocument
from workbench.formats.choices import NO_CHOICES, Choices
from workbench.project import opening

_MOST_FAULTS = 20


def load(file: str, reading: Reading, system: Sequence[str] = (), data: Sequence[Path] = ()) -> AnyDocument:
    """FILE, under the options of its generated system, with the data files added to it in turn."""
    document, for_data = opened(file, reading, system, data)
    for path, own in zip(data, for_data, strict=True):
        document, notes = opening.with_data(document, path, own)
        tell(notes)
    return document


def opened(
    file: str, reading: Reading, system: Sequence[str], data: Sequence[Path]
) -> tuple[AnyDocument, list[Choices]]:
    """FILE alone, and the choices for each data file. A choice is for the data if it fits them."""
    choices = reading.choices
    if reading.constraints[1:]:
        raise InputError("--constraints takes one file")
    path, for_data = opening.locate(file), [choices] * len(data)
    if data and formats.is_project(path):
        choices = NO_CHOICES
    elif data and choices != NO_CHOICES:
        from workbench.formats.importing import shared_out

        left = choices  # Those that no data file takes are left for FILE.
        for place, each in enumerate(data):
            with blamed_on(each):
                for_data[place], left = shared_out(choices, each)[0], shared_out(left, each)[1]
        choices = left
    document, notes = opening.with_phonology(
        path, choices, next(map(Path, reading.constraints), None), reading.features
    )
    tell(notes)
    if system:
        from workbench.project.ot_edits import with_system_options

        if not isinstance(document, OtDocument) or not document.generator:
            raise InputError(f"{file}: --system applies only to a generated system")
        options = assignments(system, document.generator.options, "--system")
        document = with_system_options(document, {**document.system_options, **options})
    return document, for_data


def load_ot(file: str, reading: Reading, system: Sequence[str] = (), data: Sequence[Path] = ()) -> OtDocument:
    document = load(file, reading, system, data)
    with blamed_on(file):
        return as_ot(document)


def tell_of_faults(document: AnyDocument) -> None:
    tell(fault.message for fault in document.faults()[:_MOST_FAULTS])


def tell_of_rules(file: str, document: AnyDocument) -> None:
    """Warn of a Parsifal grammar that has no rules, or rules that could never apply."""
    if document.kind == "parsifal":
        if not document.grammar.rules:
            tell([f"{file} has no rules yet. Learn some with: workbench learn {file} --save learned.toml"])
        tell(fault.message for fault in as_parsifal(document).rule_faults())


def split_assignments(given: Sequence[str]) -> dict[str, Value]:
    """NAME=VALUE arguments."""
    return {name: value for name, _, value in (each.partition("=") for each in given)}


def assignments(given: Sequence[str], options: Sequence[Option], flag: str) -> dict[str, Value]:
    with blamed_on(flag):
        return checked_options(split_assignments(given), options)


def print_json(result: dict[str, Any]) -> None:
    print(json.dumps(result, ensure_ascii=False))
