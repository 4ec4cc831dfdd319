"""What the commands share: opening FILE, reading settings, and output."""

import json
import sys
from collections.abc import Sequence
from typing import Any

from workbench import api
from workbench.core.document import AnyDocument
from workbench.core.errors import InputError, blamed_on
from workbench.core.options import Option, Value
from workbench.core.ot.document import OtDocument


def load(file: str, system: Sequence[str] = ()) -> AnyDocument:
    document = api.load(file)
    if system:
        from workbench.project.ot_edits import with_system_options

        if not isinstance(document, OtDocument) or not document.generator:
            raise InputError(f"{file}: --system applies only to a generated system")
        options = assignments(system, document.generator.options, "--system")
        document = with_system_options(document, {**document.system_options, **options})
    return document


def load_ot(file: str, system: Sequence[str] = ()) -> OtDocument:
    document = load(file, system)
    with blamed_on(file):
        return api.as_ot(document)


def split_assignments(given: Sequence[str]) -> dict[str, Value]:
    """NAME=VALUE arguments."""
    return {name: value for name, _, value in (each.partition("=") for each in given)}


def assignments(given: Sequence[str], options: Sequence[Option], flag: str) -> dict[str, Value]:
    with blamed_on(flag):
        return api.checked_options(split_assignments(given), options)


def print_json(result: dict[str, Any]) -> None:
    print(json.dumps(result, ensure_ascii=False))


def json_count(count: int | None) -> int | None:
    """None for a count of rankings that is too long for JSON to be written, or read back, in Python."""
    return None if count is None or count >= 10**sys.int_info.default_max_str_digits else count
