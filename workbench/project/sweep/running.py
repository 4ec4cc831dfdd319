"""Running an experiment: in this process, on all cores, or on a Dask cluster."""

import time
from collections import deque
from collections.abc import Generator, Iterator, Sequence
from dataclasses import replace
from typing import Any

from workbench.core.document import AnyDocument, Experiment, Result
from workbench.core.errors import InputError
from workbench.core.ot.document import OtDocument
from workbench.core.parallel import on_this_machine, shared
from workbench.project.sweep.plan import Assignment, Sweep

_CONNECTION_SECONDS = 10


def perform(assignment: Assignment) -> Result:
    """One run. If it cannot be done, its record says why, and the other runs go on."""
    began = time.process_time()
    record: dict[str, Any] = {
        "language": assignment.language.name,
        "learner": assignment.learner,
        "start": assignment.start,
        "seed": assignment.seed,
    }
    try:
        document = assignment.document
        record |= (
            _ranking_run(assignment, document) if isinstance(document, OtDocument) else _parser_run(document)
        )
    except InputError as error:
        record |= {"learned": False, "converged": False, "error": str(error)}
    return Result(assignment.number, record, time.process_time() - began)


def _ranking_run(assignment: Assignment, document: OtDocument) -> dict[str, Any]:
    steps = document.learners()[assignment.learner].learn(replace(document.job(), watched=False))
    last = deque(steps, 1)[0]
    report = document.report([last])
    language = assignment.language.document if assignment.noise else document
    assert isinstance(language, OtDocument)
    if left_out := language.problem.left_out:  # No grammar gives a form that is not among the candidates.
        return {"learned": False, **report, "left_out": left_out}
    if not assignment.noise:
        return {"learned": report["converged"], **report}
    # A grammar that was learned from noisy tokens is judged on the language behind them.
    pool = assignment.learner == "rip-cd"  # It pools the marks within a stratum, and is judged in that way.
    return {"learned": last.grammar.gives_winners(language.problem, pool=pool), **report}


def _parser_run(document: AnyDocument) -> dict[str, Any]:
    from workbench.core.parsifal.document import ParsifalDocument
    from workbench.core.parsifal.explanation.mastery import mastered

    assert isinstance(document, ParsifalDocument)
    steps = list(document.learn())
    report = document.report(steps)
    return {"learned": report["converged"], **report, "mastered": mastered(document.tests, steps)}


def run(
    assignments: Sequence[Assignment], jobs: int = 0, scheduler: str = ""
) -> Generator[Result, None, None]:
    """Results as they finish. `jobs` 0 is every core. Closing the generator abandons the other runs."""
    if not scheduler and (jobs == 1 or len(assignments) == 1):
        yield from map(perform, assignments)
        return
    from joblib import cpu_count, parallel_config

    if scheduler:
        with _client(scheduler), parallel_config("dask", n_jobs=-1):
            yield from shared(perform, assignments, in_order=False)
    else:
        workers = min(jobs or cpu_count(), len(assignments))
        yield from on_this_machine(perform, assignments, workers, in_order=False)


def plan_and_run(sweep: Sweep, document: AnyDocument) -> Iterator[tuple[Experiment, list[str]] | Result]:
    """For the window: first the experiment, with notes and no results yet, and then the results."""
    assignments, notes = sweep.plan(document)
    languages = dict(each.language for each in assignments)
    yield Experiment(languages, len(assignments), sweep.noise, sweep.tokens), notes
    yield from run(assignments)


def _client(scheduler: str) -> Any:
    try:
        from distributed import Client
    except ImportError:
        raise InputError("a cluster needs Dask: pip install “grammar-workbench[cluster]”") from None
    try:
        return Client(scheduler, timeout=_CONNECTION_SECONDS)
    except (OSError, ValueError) as error:
        raise InputError(f"no Dask scheduler answers at {scheduler}: {error}") from None
