"""What an Optimality Theory project of an earlier format needs, so that it means what it did."""

from dataclasses import replace

import numpy as np

from workbench.core.ot.constraint import Constraint
from workbench.core.ot.document import OtDocument


def migrated(document: OtDocument, format: int) -> OtDocument:
    if format == 1:
        document = _from_format_1(document)
    return _from_format_3(document) if format <= 3 else document


def _from_format_1(document: OtDocument) -> OtDocument:
    """Format 1's patterns saw every character of a candidate, and their marks stayed if they were deleted.

    Both remain so, or else a later edit would leave marks of two kinds in one column.
    """
    counting = np.array([bool(each.pattern) for each in document.constraints])
    if not counting.any():
        return document
    from workbench.core.ot.patterns import as_written

    forms = [form for tableau in document.tableaux for form in tableau.forms]
    return replace(
        document,
        constraints=tuple(
            replace(each, pattern=as_written(each.pattern, forms)) if each.pattern else each
            for each in document.constraints
        ),
        tableaux=tuple(replace(each, typed=each.violations * counting) for each in document.tableaux),
    )


def _from_format_3(document: OtDocument) -> OtDocument:
    """Until format 4 every pattern was a string of letters, even one that is spelled like Max or Onset."""
    if not any(each.pattern for each, _ in document.listed_constraints):
        return document
    from workbench.core.ot.patterns import AS_WRITTEN
    from workbench.core.phonology.notation import is_definition

    def bracketed(constraint: Constraint) -> Constraint:
        letters = constraint.pattern.removesuffix(AS_WRITTEN)
        if not is_definition(constraint.pattern):
            return constraint
        return replace(constraint, pattern=f"({letters}){constraint.pattern[len(letters) :]}")

    switched_off = tuple(
        each._replace(constraint=bracketed(each.constraint)) for each in document.switched_off
    )
    return replace(
        document, constraints=tuple(map(bracketed, document.constraints)), switched_off=switched_off
    )
