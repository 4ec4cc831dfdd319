"""What an experiment found, summed up and as rows of a table."""

from collections.abc import Iterable, Sequence
from pathlib import Path
from statistics import median
from typing import Any, NamedTuple

from workbench.core.document import Result

COSTS = {"updates": "Updates", "trials": "Data heard", "seconds": "Processor seconds"}


def cost(result: Result, kind: str) -> float:
    return float(result.seconds if kind == "seconds" else result.record.get(kind, 0))


class Condition(NamedTuple):
    """The runs of one learner from one start."""

    learner: str
    start: str
    results: list[Result]

    @property
    def name(self) -> str:
        return f"{self.learner}, {self.start}" if self.start else self.learner

    def total(self, key: str) -> int:
        return sum(bool(each.record.get(key)) for each in self.results)

    @property
    def verdict(self) -> str:
        verdict = f"{self.total('learned'):,} of {len(self.results):,} learned"
        robust = self.summary().get("every_refinement")
        return verdict if robust is None else f"{verdict}, {robust:,} under every refinement"

    def median(self, kind: str) -> float:
        return median(cost(each, kind) for each in self.results)

    def summary(self) -> dict[str, Any]:
        summary = {"learner": self.learner, "start": self.start, "runs": len(self.results)}
        summary["learned"] = self.total("learned")
        if any("every_refinement" in each.record for each in self.results):
            summary["every_refinement"] = self.total("every_refinement")
        summary |= {"median_updates": self.median("updates"), "median_trials": self.median("trials")}
        if envelope := self.envelope():
            summary["envelope"] = [each._asdict() for each in envelope]
        return summary

    def success_by_cost(self, kind: str) -> tuple[list[float], list[float]]:
        """Each cost at which a run succeeded, and the share of runs that succeeded at no more than that."""
        costs = sorted(cost(each, kind) for each in self.results if each.record["learned"])
        return costs, [number / len(self.results) for number in range(1, len(costs) + 1)]

    def envelope(self) -> list["Span"]:
        """The constructions in the order in which they are usually mastered."""
        ages: dict[str, list[int]] = {}
        for result in self.results:
            for construction, age in result.record.get("mastered", {}).items():
                ages.setdefault(construction, []).extend([] if age is None else [age])
        spans = [
            Span(name, len(each), *((min(each), median(each), max(each)) if each else (None,) * 3))
            for name, each in ages.items()
        ]
        return sorted(spans, key=lambda each: (not each.runs, each.median or 0))


class Span(NamedTuple):
    """After how many sentences a construction was mastered, over the runs in which it was."""

    construction: str
    runs: int
    earliest: float | None
    median: float | None
    latest: float | None


def in_order(results: Iterable[Result]) -> list[Result]:
    return sorted(results, key=lambda each: each.number)


def conditions(results: Iterable[Result]) -> list[Condition]:
    grouped: dict[tuple[str, str], list[Result]] = {}
    for each in in_order(results):
        grouped.setdefault((each.record["learner"], each.record["start"]), []).append(each)
    return [Condition(*key, group) for key, group in grouped.items()]


def _cells(record: dict[str, Any]) -> dict[str, Any]:
    cells: dict[str, Any] = {}
    for key, value in record.items():
        if key == "strata":
            cells["ranking"] = " >> ".join(map(", ".join, value))
        elif isinstance(value, dict):
            cells |= {f"{key}: {name}": each for name, each in value.items()}
        else:
            cells[key] = len(value) if isinstance(value, list) else value
    return cells


def _cell(value: object) -> object:
    return str(value).upper() if isinstance(value, bool) else value


def table(results: Sequence[Result], *, timed: bool) -> list[list[Any]]:
    """A heading and a row for each run. A list, such as the exceptions, is given by its length."""
    rows = [
        _cells(each.record) | ({"seconds": round(each.seconds, 4)} if timed else {})
        for each in in_order(results)
    ]
    heading = list(dict.fromkeys(key for row in rows for key in row))
    return [heading, *([_cell(row.get(key)) for key in heading] for row in rows)]


def write_csv(results: Sequence[Result], path: Path, *, timed: bool) -> None:
    from workbench.formats import spreadsheet

    spreadsheet.write_csv(path, table(results, timed=timed))
