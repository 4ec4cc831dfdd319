"""Models side by side: information criteria, likelihood-ratio tests, and the search for the best subset."""

import math
from collections.abc import Generator, Iterator, Sequence
from functools import partial
from itertools import combinations, permutations
from typing import NamedTuple

import numpy as np

from workbench.core.errors import InputError
from workbench.core.ot.analysis.limits import Progress
from workbench.core.ot.constraint import Constraint
from workbench.core.ot.document import OtDocument
from workbench.core.ot.statistics.study import Model, Score, Study, each_of, model_of
from workbench.core.ot.study_plan import Criterion
from workbench.core.ot.violations import Floats
from workbench.core.ot.weighted.estimates import Estimates

MOST_EXHAUSTIVE = 12  # constraints, all of whose subsets are fitted
_KEPT = 10  # of the best models that a search finds
_DECIMALS = 7  # of a criterion, so that models which fit alike are tied


def model_weights(scores: Sequence[Score], name: Criterion) -> list[float]:
    """Give each model its share of the evidence for them all (Burnham and Anderson 2002)."""
    values = np.array([each.criterion(name) for each in scores])
    if not np.isfinite(values).any():
        return [math.nan] * len(scores)
    odds = np.exp((values.min() - values) / 2)
    shares: list[float] = (odds / odds.sum()).tolist()
    return shares


class Test(NamedTuple):
    """A likelihood-ratio test of a model against a larger one that has all its constraints."""

    smaller: int
    larger: int
    chi_square: float
    df: int
    p: float


def _test(scores: Sequence[Score], smaller: int, larger: int) -> Test:
    from scipy.special import chdtrc

    chi_square = max(
        0, round(2 * (scores[larger].log_likelihood - scores[smaller].log_likelihood), _DECIMALS)
    )
    df = len(scores[larger].model.columns) - len(scores[smaller].model.columns)
    return Test(smaller, larger, float(chi_square), df, float(chdtrc(df, chi_square)))


class Compared(NamedTuple):
    constraints: tuple[Constraint, ...]
    scores: list[Score]
    estimates: list[Estimates]
    tests: list[Test]
    caveats: list[str]


def _estimated(study: Study, model: Model) -> tuple[Score, Estimates]:
    fitted = study.fit(model)
    return study.score(model, fitted), fitted.estimates


def _side_by_side(study: Study, models: Sequence[Model]) -> Generator[Progress, None, Compared]:
    fits = yield from each_of(partial(_estimated, study), models, "Fitting the models")
    scores = [score for score, _ in fits]
    tests = [
        _test(scores, smaller, larger)
        for smaller, larger in permutations(range(len(models)), 2)
        if set(models[smaller].columns) < set(models[larger].columns)
    ]
    return Compared(study.problem.constraints, scores, [each for _, each in fits], tests, study.caveats())


def compare(document: OtDocument, models: Sequence[Model]) -> Iterator[Progress | Compared]:
    yield (yield from _side_by_side(Study(document), models))


def _scored(study: Study, near: Floats, model: Model) -> Score:
    return study.score(model, study.fit(model, near=near))


class Dropped(NamedTuple):
    constraints: tuple[Constraint, ...]
    whole: Score
    without: list[Score]  # each of its constraints in turn
    tests: list[Test]
    adjusted: list[float]  # each p, corrected by Holm's method for there being several
    caveats: list[str]


def drop_each(document: OtDocument, model: Model) -> Iterator[Progress | Dropped]:
    if not model.columns:
        raise InputError("this model has no constraints to drop")
    study, constraints = Study(document), document.constraints
    fitted = study.fit(model)
    whole = study.score(model, fitted)
    smaller = [model_of(constraints, sorted(set(model.columns) - {each})) for each in model.columns]
    without = yield from each_of(partial(_scored, study, fitted.finite), smaller, "Dropping each constraint")
    tests = [_test([*without, whole], each, len(without)) for each in range(len(without))]
    values = np.array([each.p for each in tests])
    order, adjusted = np.argsort(values), np.empty(len(values))
    adjusted[order] = np.maximum.accumulate(values[order] * np.arange(len(values), 0, -1)).clip(max=1)
    yield Dropped(constraints, whole, without, tests, adjusted.tolist(), study.caveats())


class Searched(NamedTuple):
    best: Compared  # the best first
    criterion: Criterion
    tried: int
    exhaustive: bool


class _Search:
    def __init__(self, document: OtDocument, among: Model, criterion: Criterion) -> None:
        self.study, self._criterion = Study(document), criterion
        self._constraints, self._among = document.constraints, frozenset(among.columns)
        self._fitted = self.study.fit(among)
        self.scores: dict[frozenset[int], Score] = {}

    def rank(self, subset: frozenset[int]) -> tuple[float, int, list[int]]:
        """Of models that are equally good, the smaller comes first, and then that of earlier constraints."""
        return round(self.scores[subset].criterion(self._criterion), _DECIMALS), len(subset), sorted(subset)

    def _fit(self, subsets: Sequence[frozenset[int]], words: str) -> Iterator[Progress]:
        models = [model_of(self._constraints, sorted(each)) for each in subsets if each not in self.scores]
        scores = yield from each_of(partial(_scored, self.study, self._fitted.finite), models, words)
        self.scores |= {frozenset(each.model.columns): each for each in scores}

    def exhaustively(self) -> Iterator[Progress]:
        sizes = range(len(self._among) + 1)
        subsets = [frozenset(each) for size in sizes for each in combinations(sorted(self._among), size)]
        yield from self._fit(subsets, "Fitting every subset")

    def stepwise(self) -> Iterator[Progress]:
        """Begin with the constraints that have any weight, and add or drop the best one until none helps."""
        best = frozenset(each for each in self._among if self._fitted.weights[each])
        yield from self._fit([best], "Searching")
        while True:
            neighbours = [best ^ {each} for each in sorted(self._among)]
            yield from self._fit(neighbours, f"Searching among models of about {len(best)} constraints")
            if (better := min([best, *neighbours], key=self.rank)) == best:
                return
            best = better
            self._fitted = self.study.fit(self.scores[best].model, near=self._fitted.finite)


def search(document: OtDocument, among: Model, criterion: Criterion) -> Iterator[Progress | Searched]:
    """Find the subsets of a model's constraints that are best by a criterion."""
    work, exhaustive = _Search(document, among, criterion), len(among.columns) <= MOST_EXHAUSTIVE
    yield from work.exhaustively() if exhaustive else work.stepwise()
    best = [work.scores[each].model for each in sorted(work.scores, key=work.rank)[:_KEPT]]
    yield Searched((yield from _side_by_side(work.study, best)), criterion, len(work.scores), exhaustive)
