"""Scoring a grammar on data that it does not learn from."""

from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path
from typing import Any

from workbench import formats
from workbench.api.projects import as_parsifal, choices_of, tell
from workbench.core.document import AnyDocument
from workbench.core.errors import InputError
from workbench.formats.choices import Choices
from workbench.render.scores import Scored, Watch, unwatched


def score(project: AnyDocument, data: str | Path | None = None, **choices: Any) -> dict[str, Any]:
    """Score the grammar on a file, or else on the project's own data, as `workbench score --json` does."""
    require_scorable(project)
    if data is not None:
        project = with_only(project, Path(data), choices_of(**choices))
    return record_of(scores(project))


def require_scorable(project: AnyDocument) -> None:
    if project.kind not in _SCORERS:
        raise InputError(
            "this is an Optimality Theory project, and `score` takes a Parsifal grammar, with a treebank "
            "or minimal pairs; for tableaux, use `evaluate`"
        )


def with_only(project: AnyDocument, path: Path, choices: Choices) -> AnyDocument:
    """The project with this file's data to be scored on, and none of its own."""
    project, notes = formats.with_scoring_data(
        replace(as_parsifal(project), treebank=(), pairs=()), path, choices
    )
    tell(notes)
    return project


def scores(project: AnyDocument, watch: Watch = unwatched) -> list[Scored]:
    """There is one for each kind of data that the project has."""
    return _SCORERS[project.kind](project, watch)


def record_of(found: Iterable[Scored]) -> dict[str, Any]:
    return {key: value for each in found for key, value in each.record.items()}


def _of_parsifal(project: AnyDocument, watch: Watch) -> list[Scored]:
    from workbench.render.parsifal_scores import scores_of

    if not (found := scores_of(as_parsifal(project), watch)):
        raise InputError("it has no treebank or minimal pairs of its own; name a file of either with --data")
    return found


_SCORERS = {"parsifal": _of_parsifal}
