"""The statistics of MaxEnt. Each function fits afresh, whatever grammar the project has learned.

`export` names a file for the tables, in the format of its extension.
"""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from workbench.api.projects import as_ot
from workbench.api.scoring import reported
from workbench.core.document import AnyDocument
from workbench.core.options import Value
from workbench.core.ot.analysis.limits import finish


def weights(
    project: AnyDocument,
    model: str | None = None,
    *,
    bootstrap: int | None = None,
    by: str | None = None,
    seed: int | None = None,
    options: Mapping[str, Value] | None = None,
    export: str | Path | None = None,
) -> dict[str, Any]:
    """Give a model's weights with their errors and intervals, as `workbench weights --json` does."""
    from workbench.api.studies import prepared, weighed
    from workbench.render.statistics.weights import weights_table

    found = weighed(prepared(project, options, seed), model, bootstrap, by, finish)
    return reported([weights_table(found)], export)


def compare(
    project: AnyDocument | Mapping[str, AnyDocument],
    models: Sequence[str] = (),
    *,
    drop: bool = False,
    search: str | None = None,
    options: Mapping[str, Value] | None = None,
    export: str | Path | None = None,
) -> dict[str, Any]:
    """Set models of one project, or several projects by name, side by side, as `workbench compare` does."""
    from workbench.api.studies import compared, prepared

    projects = project if isinstance(project, Mapping) else {"": project}
    documents = {name: prepared(each, options) for name, each in projects.items()}
    return reported(compared(documents, models, drop, search, finish), export)


def validate(
    project: AnyDocument,
    models: Sequence[str] = (),
    *,
    by: str | None = None,
    folds: int | None = None,
    sigmas: Sequence[Value] = (),
    mus: Sequence[Value] = (),
    learners: Sequence[str] = (),
    seed: int | None = None,
    options: Mapping[str, Value] | None = None,
    export: str | Path | None = None,
) -> dict[str, Any]:
    """Cross-validate models, priors and other learners, as `workbench validate --json` does."""
    from workbench.api.studies import prepared, validated, validation_of

    document = prepared(project, options, seed)
    plan = validation_of(document, options or {}, by, folds, sigmas, mus, learners)
    return reported([validated(document, models, plan, finish)], export)


def with_models(project: AnyDocument, models: Sequence[str]) -> AnyDocument:
    """Return the project with these models, which are saved with it, in place of its own."""
    from workbench.api import studies

    return studies.with_models(as_ot(project), models)
