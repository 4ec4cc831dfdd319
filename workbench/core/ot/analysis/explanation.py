"""Why this ranking: all that the data require of it, or the pairs that no ranking satisfies."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from math import factorial, prod
from typing import Any, NamedTuple

from workbench.core.errors import InputError
from workbench.core.ot.analysis.bases import Bases, Grounds, bases, collected
from workbench.core.ot.analysis.bounding import Bound, bounded
from workbench.core.ot.analysis.limits import Progress, TooLarge, finish
from workbench.core.ot.analysis.necessity import Necessity, necessity
from workbench.core.ot.analysis.parses import DerivationsFrom, ParsesFrom, structured
from workbench.core.ot.analysis.searching import with_arguments, with_bounders, with_work_for_all
from workbench.core.ot.analysis.volume import r_volume
from workbench.core.ot.erc import Ercs, minimal_conflict, rank
from workbench.core.ot.grammars.base import Grammar
from workbench.core.ot.hierarchy import Hierarchy
from workbench.core.ot.problem import Problem

_INPUTS_BETWEEN_REPORTS = 25
_SHARE_OF_BOUNDING = 0.7  # of the work, roughly


class Evidence(NamedTuple):
    """Evidence is given as places in `problem.pairs` and in `problem.fixed`."""

    pairs: tuple[int, ...] = ()
    fixed: tuple[int, ...] = ()
    joint: bool = False  # they are all needed; otherwise any one is enough


@dataclass(frozen=True, eq=False)
class Analysis:
    problem: Problem  # with the parses that were analysed as its winners
    parses_from: ParsesFrom | DerivationsFrom
    varying: tuple[int, ...]  # tableaux that attest more than the winner that was analysed
    bounded: tuple[Bound, ...]
    conflict: Evidence | None = None  # the rest is filled in only if there is none
    hierarchy: Hierarchy | None = None
    bases: Bases = field(default=Bases((), ()))
    grounds: Grounds | None = None
    necessity: Necessity = field(default_factory=lambda: Necessity({}, ()))
    rankings: int | None = None  # that give the data; None if there are too many conditions to count
    allowed: int | None = None  # that respect the fixed rankings
    # The rest are only for derivations, each of whose stages is a tableau of `problem`.
    origins: tuple[int, ...] = ()  # for each, the input in whose derivation it is
    levels: int = 1  # each of which has its own copy of the constraints
    impossibility: str = ""  # why no derivations give the data, if none do
    underivable: tuple[dict[str, Any], ...] = ()  # the data that this is said of

    @property
    def consistent(self) -> bool:
        return self.conflict is None

    @property
    def order(self) -> Sequence[int]:
        """This lists the constraints as columns, in the order of a ranking that fits if there is one."""
        return self.hierarchy.order if self.hierarchy else range(len(self.problem.constraints))

    def evidence(self, above: tuple[int, ...], below: int) -> Evidence:
        """Find what forces one of `above` to dominate `below`, as an ERC of either basis says."""
        assert self.grounds
        if alone := self.grounds.alone(above, below):
            return _evidence(self.problem, alone, joint=False)
        return _evidence(self.problem, self.grounds.together(above, below), joint=True)


def analyse(problem: Problem, current: Grammar | None = None) -> Analysis:
    """The `current` grammar matters only where parses or derivations are hidden."""
    return finish(analysing(problem, current))


def requirements(problem: Problem, current: Grammar | None = None) -> Analysis:
    """Find only the conditions or the conflict, which takes much less time than a whole analysis."""
    return _ranked(_begun(problem, current))


def analysing(problem: Problem, current: Grammar | None = None) -> Iterator[Progress | Analysis]:
    if problem.ambiguous or problem.derives:
        yield Progress(
            0, "Finding the derivations" if problem.derives else "Choosing parses for the overt forms"
        )
    analysis = _begun(problem, current, thorough=True)
    problem = analysis.problem
    bounds: list[Bound] = []
    for index in range(len(problem.tableaux)):
        if index % _INPUTS_BETWEEN_REPORTS == 0:
            yield Progress(_SHARE_OF_BOUNDING * index / len(problem.tableaux), "Finding bounded candidates")
        bounds += bounded(problem, index)
    yield Progress(_SHARE_OF_BOUNDING, "Reducing the ranking conditions")
    yield _measured(_ranked(replace(analysis, bounded=tuple(bounds))))


def _begun(problem: Problem, current: Grammar | None, *, thorough: bool = False) -> Analysis:
    if not problem.constraints or not problem.tableaux:
        raise InputError("an analysis needs at least one constraint and one input with candidates")
    outputs = Counter(datum.tableau for datum in problem.data if problem.varies)
    varying = tuple(tableau for tableau, count in outputs.items() if count > 1)
    if problem.derives:
        return _of_derivations(problem, current, varying, thorough=thorough)
    parsed, parses_from = structured(problem, current.hierarchy if current else None)
    return Analysis(_with_losers(parsed, thorough=thorough), parses_from, varying, bounded=())


def _of_derivations(
    problem: Problem, current: Grammar | None, varying: Sequence[int], *, thorough: bool
) -> Analysis:
    from workbench.core.ot.analysis.unfolding import side_by_side, unfolded
    from workbench.core.ot.derivations.wording import impossible

    levels, origins, whose, failure = unfolded(problem, current)
    joined = side_by_side(problem, [_with_losers(each, thorough=thorough) for each in levels])
    varying = tuple(origins.index(each) for each in varying if each in origins)
    analysis = Analysis(joined, whose, varying, bounded=(), origins=origins, levels=len(levels))
    if not failure:
        return analysis
    data = problem.describe_data(each.datum for each in failure.conflict)
    return replace(analysis, impossibility=impossible(problem, failure), underivable=tuple(data))


def _with_losers(parsed: Problem, *, thorough: bool) -> Problem:
    if not parsed.lists_contenders:
        parsed = with_arguments(parsed)
        if thorough and parsed.data and rank(parsed.ercs + parsed.fixed_ercs):
            parsed = with_work_for_all(parsed)
        parsed = (with_bounders(parsed) if thorough else parsed).so_far()
    return parsed


def _ranked(analysis: Analysis) -> Analysis:
    problem = analysis.problem
    ercs = problem.ercs + problem.fixed_ercs
    if (hierarchy := rank(ercs)) is None or analysis.impossibility:
        return replace(analysis, conflict=_evidence(problem, minimal_conflict(ercs), joint=True))
    grounds = Grounds(ercs)
    return replace(analysis, hierarchy=hierarchy, bases=bases(grounds.essence), grounds=grounds)


def _measured(analysis: Analysis) -> Analysis:
    problem = analysis.problem
    if analysis.conflict or not problem.data:
        return analysis
    required = collected(analysis.bases.skeletal, len(problem.constraints))
    rankings, allowed = (_counted(each, analysis.levels) for each in (required, problem.fixed_ercs))
    return replace(analysis, necessity=necessity(problem), rankings=rankings, allowed=allowed)


def _evidence(problem: Problem, places: list[int], *, joint: bool) -> Evidence:
    count = problem.ercs.count
    pairs = tuple(each for each in places if each < count)
    return Evidence(pairs, tuple(each - count for each in places[len(pairs) :]), joint)


def _counted(ercs: Ercs, levels: int) -> int | None:
    """How the constraints of one level stand to those of another makes no further grammar."""
    size = len(ercs.w)
    try:
        return r_volume(ercs) * prod([factorial(size // levels)] * levels) // factorial(size)
    except TooLarge:
        return None
