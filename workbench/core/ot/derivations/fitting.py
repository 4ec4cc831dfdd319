"""The searches that together find a grammar for some derived outputs, or show that there is none."""

from collections.abc import Generator, Sequence
from contextlib import suppress
from math import inf
from typing import Literal, NamedTuple

from workbench.core.ot.derivations.derivation import derive
from workbench.core.ot.derivations.search import Hypothesis, Search, Spent, Tried, Word, words_of
from workbench.core.ot.erc import Ercs
from workbench.core.ot.induction.effort import Effort
from workbench.core.ot.problem import Problem

SECONDS = 20  # of effort, unless the user allows more
# These are shares of the effort. What follows the answer only improves on it, and should not hold it up.
_FOR_DIRECT_WAYS, _FOR_FEWER_MOVES, _FOR_THE_CONFLICT = 0.4, 0.12, 0.1


class Fit(NamedTuple):
    """With `ties`, the grammar gives the data, but no grammar gives them alone."""

    verdict: Literal["fits", "ties", "none", "unsettled"]
    hypothesis: Hypothesis  # if none fits, the one that came furthest
    conflict: tuple[Word, ...] = ()  # no grammar derives these together
    least: bool = True  # The levels could not differ by less, or the conflict has no word to spare.


def fitting(problem: Problem, effort: Effort) -> Generator[Tried, None, Fit]:
    """Yield what is tried on the way. Derivations that make no detour come first, since most are such."""
    words, fixed = words_of(problem), problem.fixed_ercs
    furthest = Hypothesis.initial(fixed, problem.levels)
    if not words:
        return Fit("fits", furthest)
    direct = Search(words, fixed, _share(effort, _FOR_DIRECT_WAYS), direct=True)
    for search in (direct, Search(words, fixed, effort)):
        try:
            for tried in search.run():
                furthest = max(furthest, tried.hypothesis, key=lambda each: len(each.words))
                yield tried
        except Spent:
            search.thorough = False
        if search.found:
            found, least = _with_fewest_moves(words, fixed, search.found, _share(effort, _FOR_FEWER_MOVES))
            return Fit("fits", decided(words, fixed, found), least=least)
    if search.tied:
        with suppress(Spent):
            if tying := finished(Search(words, fixed, _share(effort, _FOR_DIRECT_WAYS), ties=True)).found:
                return Fit("ties", decided(words, fixed, tying), least=search.thorough)
    if not search.thorough:
        return Fit("unsettled", furthest)
    return Fit("none", furthest, *_conflict(list(search.involved), fixed, _share(effort, _FOR_THE_CONFLICT)))


def fit(problem: Problem) -> Fit:
    """Run `fitting` to its end with the usual effort, and return only its result."""
    work = fitting(problem, Effort(SECONDS))
    try:
        while True:
            next(work)
    except StopIteration as end:
        found: Fit = end.value
        return found


def _share(effort: Effort, share: float) -> Effort:
    part = Effort(0)
    part.allowed = share * effort.allowed
    return part


def finished(search: Search) -> Search:
    for _ in search.run():
        pass
    return search


def _with_fewest_moves(
    words: Sequence[Word], fixed: Ercs, found: Hypothesis, effort: Effort
) -> tuple[Hypothesis, bool]:
    """Look for levels that differ by less, over any derivations, and say whether there can be none."""
    with suppress(Spent):
        for direct in (True, False):
            while found.moves:
                search = Search(words, fixed, effort, direct=direct, most_moves=len(found.moves) - 1)
                if not (better := finished(search).found):
                    break
                found = better
        return found, not found.moves or search.thorough
    return found, False


def decided(words: Sequence[Word], fixed: Ercs, found: Hypothesis) -> Hypothesis:
    """Keep the derivation of every word, and rank until no ordering of a stratum matters to any step."""
    derivations = (derive(each.source.first(), found.hierarchies) for each in words)
    winners = {stage: optima[0] for each in derivations for stage, optima in each.stages.items()}
    strict = Search(words, fixed, Effort(inf)).settled(
        found._replace(watched=tuple(winners.items())), strictly=True
    )
    assert strict
    return strict


def _conflict(involved: list[Word], fixed: Ercs, effort: Effort) -> tuple[tuple[Word, ...], bool]:
    """Leave out the words that the contradiction can do without, and say whether all were tried.

    Most can go, so they are tried in ever smaller groups.
    """
    size = len(involved)
    with suppress(Spent):
        while size > 1:
            size = (size + 1) // 2
            for group in [involved[start : start + size] for start in range(0, len(involved), size)]:
                rest = [each for each in involved[::-1] if each not in group]
                if (
                    len(rest) in (0, len(involved))
                    or finished(Search(rest, fixed, effort, direct=True)).found
                ):
                    continue
                if not (search := finished(Search(rest, fixed, effort))).found and search.thorough:
                    involved = [each for each in involved if each in search.involved]
        return tuple(involved), True
    return tuple(involved), False


def alone(word: Word, fixed: Ercs) -> Hypothesis | None:
    """Find a grammar for one word by itself, if there is one."""
    for direct in (True, False):
        with suppress(Spent):
            if found := finished(Search([word], fixed, Effort(SECONDS), direct=direct)).found:
                return found
    return None
