"""Experiments: many languages, learners, initial rankings and seeds."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import closing
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

from workbench.api.learning import checked_options, configured
from workbench.api.projects import choices_of, require_kind, tell
from workbench.core.document import AnyDocument, Result
from workbench.core.errors import InputError
from workbench.core.options import Value

if TYPE_CHECKING:
    from workbench.project.sweep.plan import Sweep

_MOST_NOTES, _MOST_ERRORS = 50, 10


def sweep(
    project: AnyDocument,
    data: str | Path | None = None,
    learners: Sequence[str] = (),
    *,
    sample: int = 0,
    starts: Sequence[str] = (),
    runs: int = 1,
    seed: int | None = None,
    trials: int | None = None,
    noise: float = 0,
    tokens: int | None = None,
    options: Mapping[str, Value] | None = None,
    jobs: int = 0,
    scheduler: str = "",
    times: bool = False,
    **choices: Any,
) -> dict[str, Any]:
    """Run every learner on every language, and return what `workbench sweep --json` prints."""
    from workbench.project.sweep.plan import TOKENS, Sweep

    plan = Sweep(
        data=Path(data) if data else None,
        choices=choices_of(**choices),
        sample=sample,
        learners=[learners] if isinstance(learners, str) else learners,
        starts=[starts] if isinstance(starts, str) else starts,
        runs=runs,
        noise=noise,
        tokens=TOKENS if tokens is None else tokens,
    )
    project = set_for(project, plan.learners, options or {}, seed=seed, trials=trials)
    return swept(project, plan, jobs, scheduler).record(times)


def set_for(
    project: AnyDocument, learners: Sequence[str], options: Mapping[str, Value], **settings: Any
) -> AnyDocument:
    """Return the project with the settings that are given. An option may belong to any of the learners."""
    require_kind(project, "ot", "parsifal")
    infos = [info for name, info in project.learners().items() if name in learners or not learners]
    values = checked_options(options, [option for info in infos for option in info.options])
    return configured(project, None, {}, **settings).with_settings(
        options={**project.settings.options, **values}
    )


class Swept(NamedTuple):
    results: list[Result]  # in the order of the plan
    complete: bool

    def record(self, times: bool) -> dict[str, Any]:
        from workbench.project.sweep.results import conditions

        return {
            "runs": [each.record | ({"seconds": each.seconds} if times else {}) for each in self.results],
            "summary": [each.summary() for each in conditions(self.results)],
            "complete": self.complete,
        }


def swept(
    project: AnyDocument,
    plan: "Sweep",
    jobs: int,
    scheduler: str,
    watch: Callable[[Iterator[Result], int], Iterable[Result]] = lambda results, planned: results,
) -> Swept:
    """Carry out a plan. Ctrl+C ends it early, and keeps the runs that have finished."""
    from workbench.project.sweep.results import in_order
    from workbench.project.sweep.running import run

    planned, notes = plan.plan(project)
    tell(notes[:_MOST_NOTES])
    results: list[Result] = []
    try:
        with closing(run(planned, max(jobs, 0), scheduler)) as finishing:
            results.extend(watch(finishing, len(planned)))
    except KeyboardInterrupt:
        tell([f"Stopped: {len(results):,} of {len(planned):,} runs had finished."])
    results = in_order(results)
    errors = [each.record["error"] for each in results if "error" in each.record]
    if len(errors) == len(planned):
        raise InputError(errors[0])
    distinct = list(dict.fromkeys(errors))[:_MOST_ERRORS]
    tell(f"{errors.count(each):,} runs could not be done: {each}." for each in distinct)
    return Swept(results, len(results) == len(planned))
