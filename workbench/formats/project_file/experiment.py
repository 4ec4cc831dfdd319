"""The [experiment] part of a project file: the latest experiment's results, and what it was run on."""

import json
from dataclasses import asdict
from types import ModuleType
from typing import Annotated, Any

import msgspec

from workbench.core.document import AnyDocument, Experiment, Result
from workbench.core.errors import InputError, blamed_on
from workbench.formats.project_file.common import Bulk, Count, SettingsTable, checked


class _Language(msgspec.Struct, forbid_unknown_fields=True):
    name: str
    data: dict[str, Any] = {}  # where they are not those of the experiment's project


class ExperimentTable(msgspec.Struct, forbid_unknown_fields=True):
    planned: Count
    noise: Annotated[float, msgspec.Meta(ge=0, le=1)]
    tokens: Annotated[int, msgspec.Meta(ge=1, le=10**6)]
    languages: list[_Language]
    project: dict[str, Any] = {}  # as it was when the experiment was run
    settings: SettingsTable = msgspec.field(default_factory=SettingsTable)
    runs: str = ""  # a line of JSON for each


class _Run(msgspec.Struct):
    """The keys of a run that the window relies on. It has those of its learner's report as well."""

    number: Count
    seconds: float
    language: str
    learner: str
    start: str
    seed: Count
    learned: bool
    updates: Count = 0
    trials: Count = 0
    error: str = ""
    strata: list[list[str]] = []
    mastered: dict[str, Count | None] = {}


def dump_experiment(experiment: Experiment, part: ModuleType) -> dict[str, Any]:
    """`part` is the module for the project's kind."""
    base, *_ = experiment.languages.values()
    runs = ({"number": each.number, "seconds": each.seconds, **each.record} for each in experiment.results)
    return {
        "planned": experiment.planned,
        "noise": experiment.noise,
        "tokens": experiment.tokens,
        "runs": Bulk("".join(json.dumps(run, ensure_ascii=False) + "\n" for run in runs)),
        "settings": asdict(base.settings),
        "project": part.dump(base),
        "languages": [
            {"name": name, "data": None if each is base else part.dump_data(each)}
            for name, each in experiment.languages.items()
        ],
    }


def load_experiment(table: ExperimentTable, base: AnyDocument, part: ModuleType) -> Experiment:
    languages = {
        each.name: part.load_data(each.data, base) if each.data else base for each in table.languages
    }
    if not languages:
        raise InputError("it lists no languages")
    results = []
    for number, line in enumerate(filter(None, table.runs.split("\n")), 1):
        with blamed_on(f"runs, row {number}"):
            try:
                record = json.loads(line)
            except (ValueError, RecursionError) as error:
                raise InputError(str(error)) from None
            run = checked(record, _Run)
            if run.language not in languages or run.learner not in base.learners():
                raise InputError(f"there is no language “{run.language}”, or no learner “{run.learner}”")
        results.append(Result(record.pop("number"), record, record.pop("seconds")))
    return Experiment(languages, table.planned, table.noise, table.tokens, tuple(results))
