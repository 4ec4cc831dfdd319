"""Making up words under a phonotactic grammar."""

from pathlib import Path
from typing import Any

from workbench.api.projects import as_phonotactics
from workbench.api.scoring import reported, warn_if_untrained
from workbench.core.document import AnyDocument
from workbench.core.errors import InputError
from workbench.core.ot.constraint import find_constraint
from workbench.render.scores import Scored


def generate(
    project: AnyDocument,
    count: int = 20,
    *,
    length: int | None = None,
    breaking: str | None = None,
    seed: int | None = None,
    export: str | Path | None = None,
) -> dict[str, Any]:
    """Make up probable words, or words that break one constraint, as `workbench generate --json` does."""
    return reported([new_words(project, count, length, breaking, seed)], export)


def new_words(
    project: AnyDocument, count: int, length: int | None, breaking: str | None, seed: int | None
) -> Scored:
    from workbench.core.ot.phonotactics.inventing import Order
    from workbench.render.phonotactics.grammar import new_words_table

    document, place = as_phonotactics(project), None
    warn_if_untrained(document)
    if breaking is not None:  # A number is cut short, since int() refuses thousands of digits.
        place = (
            int(breaking[:9]) - 1 if breaking.isdecimal() else find_constraint(document.constraints, breaking)
        )
        if not 0 <= place < len(document.constraints):
            raise InputError(
                f"there is no constraint {breaking}; they go from 1 to {len(document.constraints)}"
            )
    return new_words_table(
        document, Order(count, length or 0, place, document.settings.seed if seed is None else seed)
    )
