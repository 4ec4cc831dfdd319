"""Setting several projects side by side as models, which is only possible if they have the same data."""

from collections.abc import Mapping
from typing import Any

import numpy as np

from workbench.core.errors import InputError, blamed_on
from workbench.core.options import resolve
from workbench.core.ot.constraint import Constraint
from workbench.core.ot.document import OtDocument
from workbench.core.ot.learners.maxent import HIGHEST, LEARNER, LOWEST, prior_of
from workbench.core.ot.statistics.study import Model
from workbench.core.ot.tableau import TypedTableau
from workbench.core.ot.violations import as_violations
from workbench.core.wording import quoted

_BOUNDS = (LOWEST.name, HIGHEST.name)


def _heard(document: OtDocument) -> list[TypedTableau]:
    """List the tableaux that have data, in an order that does not depend on how they were typed."""
    if document.system:
        raise InputError("only typed tableaux can be compared with another file's; use models of one project")
    tableaux = (each for each in document.tableaux if each.frequencies.any())
    ordered = (each.reordered(sorted(range(len(each)), key=each.forms.__getitem__)) for each in tableaux)
    return sorted(ordered, key=lambda each: (each.input, each.forms, each.frequencies.tolist()))


def _difference(these: list[TypedTableau], those: list[TypedTableau]) -> str:
    """Say how the second data differ from the first, or return "" if they do not."""
    if lone := sorted({each.input for each in these} ^ {each.input for each in those}):
        return f"only one of them has data for {quoted(lone[0])}"
    if len(these) != len(those):
        return f"it has {len(those):,} tableaux with data, against {len(these):,}"
    for this, that in zip(these, those, strict=True):
        if (this.input, this.forms, this.overts) != (that.input, that.forms, that.overts):
            return f"the candidates for {quoted(this.input)} are not the same"
        for form, own, other in zip(this.forms, this.frequencies, that.frequencies, strict=True):
            if own != other:
                return (
                    f"{quoted(form)}, for {quoted(this.input)}, has the frequency {other:g}, against {own:g}"
                )
    return ""


def _options(document: OtDocument) -> dict[str, Any]:
    return resolve(LEARNER.options, document.settings.options)


def _require_alike(document: OtDocument, first: OtDocument, first_name: str) -> None:
    if not (document.constraints and _heard(document)):
        raise InputError("it needs constraints and attested forms")
    cause = _difference(_heard(first), _heard(document))
    if cause or first.hidden != document.hidden:
        raise InputError(
            f"its data are not those of {first_name}, so their likelihoods cannot be compared: "
            f"{cause or 'only one of them has hidden structure'}"
        )
    if document.fixed or any(_options(document)[each] != _options(first)[each] for each in _BOUNDS):
        raise InputError(
            "files are compared only with the same bounds and no fixed rankings; use models instead"
        )


def merged(documents: Mapping[str, OtDocument]) -> tuple[OtDocument, list[Model]]:
    """Make one project with the constraints of them all, and a model for each, under its name.

    Constraints are one and the same if they have the same name, marks and prior.
    """
    first_name, first = next(iter(documents.items()))
    places: dict[tuple[Constraint, bytes], int] = {}
    models = []
    for name, document in documents.items():
        with blamed_on(name):
            _require_alike(document, first, first_name)
        marks = np.concatenate([each.violations for each in _heard(document)], dtype=np.float64).T
        columns = zip(
            document.constraints, marks, *prior_of(document.problem, _options(document)), strict=True
        )
        keys = (
            (Constraint(each.name, mu=float(mu), sigma=float(sigma)), column.tobytes())
            for each, column, mu, sigma in columns
        )
        models.append(Model(name, tuple(dict.fromkeys(places.setdefault(key, len(places)) for key in keys))))
    tableaux, all_marks = _heard(first), np.column_stack([np.frombuffer(column) for _, column in places])
    blocks = np.split(all_marks, np.cumsum(list(map(len, tableaux)))[:-1])
    together = tuple(
        TypedTableau(each.input, each.forms, each.overts, as_violations(block), each.frequencies)
        for each, block in zip(tableaux, blocks, strict=True)
    )
    constraints = tuple(constraint for constraint, _ in places)
    return OtDocument(
        constraints=constraints, tableaux=together, hidden=first.hidden, settings=first.settings
    ), models
