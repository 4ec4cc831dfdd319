"""Scoring a grammar on data that it does not learn from."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any, cast

from workbench import formats
from workbench.api.projects import as_ot, as_parsifal, as_phonotactics, choices_of, require_kind, tell
from workbench.core.document import AnyDocument
from workbench.core.errors import InputError
from workbench.core.ot.document import OtDocument
from workbench.formats.choices import TEST_WORDS, Choices
from workbench.render.scores import Scored, Watch, unwatched


def score(
    project: AnyDocument,
    data: str | Path | None = None,
    *,
    words: Sequence[str] = (),
    weights: str | Path | None = None,
    temperature: float | None = None,
    pool_by: str | None = None,
    outcome: str | None = None,
    export: str | Path | None = None,
    **choices: Any,
) -> dict[str, Any]:
    """Score the grammar on a file, or else on the project's own data, as `workbench score --json` does."""
    project = with_weights(project, weights)
    if data is not None:
        project = with_only(project, Path(data), choices_of(**choices))
    project = with_test_words(project, words)
    return reported(
        scores(applied(project, temperature=temperature, pooling=pool_by, outcome=outcome)), export
    )


def with_weights(project: AnyDocument, given: str | Path | None) -> AnyDocument:
    """Put in force the weights of a text or a file, if there is one."""
    if given is None:
        return project
    from workbench.project.ot_edits import with_typed_weights

    require_kind(project, "ot", "phonotactics")
    return with_typed_weights(cast(OtDocument, project), given)


def with_only(project: AnyDocument, path: Path, choices: Choices) -> AnyDocument:
    """The project with this file's data to be scored on, and none of its own."""
    if project.kind == "phonotactics":
        project, notes = formats.with_data(project, path, replace(choices, kind=TEST_WORDS))
    elif isinstance(project, OtDocument):
        from workbench.project.new_data import with_new_data

        project, notes = with_new_data(project, path, choices)
    else:
        bare = replace(as_parsifal(project), treebank=(), pairs=())
        project, notes = formats.with_scoring_data(bare, path, choices)
    tell(notes)
    return project


def applied(project: AnyDocument, **plan: Any) -> AnyDocument:
    """Set the temperature, pooling or outcome that predictions are made with. None leaves one as it is."""
    if not (given := {name: value for name, value in plan.items() if value is not None}):
        return project
    from workbench.project.ot_edits import with_study

    return with_study(as_ot(project), **given)


def with_test_words(project: AnyDocument, words: Sequence[str]) -> AnyDocument:
    """Score a phonotactic grammar on these words, if there are any, and on no others."""
    if not words:
        return project
    from workbench.core.ot.phonotactics.document import Nonce

    return replace(
        as_phonotactics(project), nonces=tuple(map(Nonce, [words] if isinstance(words, str) else words))
    )


def warn_if_untrained(project: AnyDocument) -> None:
    if project.learned is None and project.start is None:
        tell(["The grammar has learned nothing. Give it weights, or score a project that `learn` saved."])


def scores(project: AnyDocument, watch: Watch = unwatched) -> list[Scored]:
    """Return a table of scores for each kind of data that the project has."""
    if project.kind == "phonotactics":
        from workbench.render.phonotactics.scores import tables

        warn_if_untrained(project)
        return tables(as_phonotactics(project))
    if isinstance(project, OtDocument):
        from workbench.core.ot.statistics.predicting import predict
        from workbench.render.statistics.predictions import predictions_table

        warn_if_untrained(project)
        return [predictions_table(predict(project, project.grammar))]
    from workbench.render.parsifal_scores import scores_of

    if not (found := scores_of(as_parsifal(project), watch)):
        raise InputError("it has no treebank or minimal pairs of its own; name a file of either with --data")
    return found


def reported(tables: Sequence[Scored], export: str | Path | None = None) -> dict[str, Any]:
    """Return the tables' records as one, and write the tables to a file if one is named."""
    if export is not None:
        from workbench.formats.writers.results import write_results

        tell(write_results(tables, Path(export), None))
    return {key: value for each in tables for key, value in each.record.items()}
