"""Running a learner."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any, NamedTuple

from workbench.api.projects import as_ot
from workbench.core.document import AnyDocument
from workbench.core.errors import InputError
from workbench.core.options import Option, Value
from workbench.core.ot.starts import read_rankings


class Learned(NamedTuple):
    project: AnyDocument  # with the learned grammar in force
    report: dict[str, Any]  # the keys of `workbench learn --json`

    @classmethod
    def of(cls, project: AnyDocument, steps: Sequence[Any]) -> "Learned":
        learned = project.at(steps, len(steps))
        return cls(learned, {"learner": project.learner_name, **project.report(steps)})


def learn(
    project: AnyDocument,
    learner: str | None = None,
    *,
    start: str | None = None,
    trials: int | None = None,
    seed: int | None = None,
    options: Mapping[str, Value] | None = None,
) -> Learned:
    """Whatever is not given is as the project has it."""
    project = configured(project, start, options or {}, learner=learner, trials=trials, seed=seed)
    return Learned.of(project, list(project.learn(plotted=False)))


def configured(
    project: AnyDocument, start: str | None, options: Mapping[str, Value], **settings: Any
) -> AnyDocument:
    if given := {name: value for name, value in settings.items() if value is not None}:
        project = project.with_settings(**given)
    if start is not None:
        ranked = as_ot(project)
        project = replace(ranked, start=read_rankings(start, ranked.constraints, ranked.fixed, ranked.levels))
    if options:
        values = checked_options(options, project.learners()[project.learner_name].options)
        project = project.with_settings(options={**project.settings.options, **values})
    return project


def checked_options(given: Mapping[str, Value], options: Sequence[Option]) -> dict[str, Value]:
    known = {option.name: option for option in options}
    if unknown := [name for name in given if name not in known]:
        raise InputError(f"there is no option “{unknown[0]}”; the options are: {', '.join(known) or 'none'}")
    return {name: known[name].read(value) for name, value in given.items()}
