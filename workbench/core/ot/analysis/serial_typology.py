"""The typology of Harmonic Serialism, in which a language is a derivation for every input.

The inputs are taken in turn. At each step, every candidate that can win under the ERCs so far begins a
branch. So the ERCs at the end of a branch are just what a ranking must do to give its language.
"""

from collections.abc import Generator, Iterator, Sequence
from dataclasses import dataclass
from itertools import count

import numpy as np

from workbench.core.errors import InputError
from workbench.core.ot.analysis.limits import MEGABYTE, Progress, out_of_memory
from workbench.core.ot.analysis.typology import Typology
from workbench.core.ot.analysis.volume import r_volume
from workbench.core.ot.derivations.derivation import Derivation, every_derivation, forms_along, written
from workbench.core.ot.derivations.stage import Derived, Stage, sounds_like
from workbench.core.ot.erc import Ercs
from workbench.core.ot.problem import Problem
from workbench.core.ot.source import Listed
from workbench.core.ot.tableau import Tableau

# These bytes are counted against the memory cap. A visit keeps nothing, but counting it bounds the time too.
_FOR_A_VISIT, _FOR_A_STAGE, _FOR_A_LANGUAGE = 1000, 15_000, 5000
_LANGUAGES_BETWEEN_REPORTS = 200


@dataclass(frozen=True, eq=False, kw_only=True)
class SerialTypology(Typology):
    """Its tableaux have a row for each output of each derivation, with the marks of the last step."""

    requirements: tuple[Ercs, ...]  # for each language
    # For each tableau and winning row: the derivation on one line, and the forms of its first branch.
    derivations: tuple[dict[int, tuple[str, list[str]]], ...]

    def mapping(self, tableau: int, row: int) -> str:
        return self.derivations[tableau][row][0]

    def derivation(self, tableau: int, row: int) -> list[str]:
        return self.derivations[tableau][row][1]

    def ercs(self, language: int) -> Ercs:
        return self.requirements[language]


def serial_typology(problem: Problem, memory: int) -> Generator[Progress, None, SerialTypology]:
    if problem.levels:
        raise InputError("a typology is of one ranking, and Stratal OT has several; switch to another theory")
    derivations: list[dict[object, tuple[int, Derivation]]] = [{} for _ in problem.sources]
    languages, room, met = list[tuple[list[int], Ercs]](), memory * MEGABYTE, set[int]()

    def spend(cost: int) -> None:
        nonlocal room
        if (room := room - cost) < 0:
            raise out_of_memory(memory)

    def visit(stage: Stage) -> None:
        spend(_FOR_A_VISIT if hash(stage) in met else _FOR_A_STAGE)
        met.add(hash(stage))

    def ways(index: int, ercs: Ercs) -> Iterator[tuple[int, Ercs]]:
        """Yield the number of each derivation that an input can have, with the ERCs that it leaves."""
        source, known = problem.sources[index], derivations[index]
        assert isinstance(source, Derived)
        for derivation, (more,) in every_derivation(source.first(), (ercs,), visit):
            key = tuple(each.row for optima in derivation.stages.values() for each in optima)
            yield known.setdefault(key, (len(known), derivation))[0], more

    stack, chosen = [ways(0, problem.fixed_ercs)], list[int]()
    while stack:
        if not (way := next(stack[-1], None)):
            stack.pop()
            continue
        chosen[len(stack) - 1 :] = [way[0]]
        if len(stack) < len(problem.sources):
            stack.append(ways(len(stack), way[1]))
            continue
        languages.append((chosen.copy(), way[1]))
        spend(_FOR_A_LANGUAGE)
        if not len(languages) % _LANGUAGES_BETWEEN_REPORTS:
            used = 1 - room / (memory * MEGABYTE)
            yield Progress(used, f"{len(languages):,} languages so far; {used:.0%} of the memory cap")
    yield Progress(1, "Counting rankings")
    return _tabulated(problem, [[each for _, each in own.values()] for own in derivations], languages)


def _tabulated(
    problem: Problem, derivations: Sequence[Sequence[Derivation]], languages: list[tuple[list[int], Ercs]]
) -> SerialTypology:
    sources, possible, spelled, data = [], [], [], []
    for index, own in enumerate(derivations):
        input, rows = problem.tableaux[index].input, count()
        tableau = Tableau.listing(input, (each for derivation in own for each in derivation.outputs))
        groups = [tuple(next(rows) for _ in each.outputs) for each in own]
        sources.append(Listed(problem.constraints, tableau))
        possible.append({each[0]: each for each in groups})
        spelled.append(
            {
                group[0]: (written(input, each), forms_along(input, next(each.branches())))
                for group, each in zip(groups, own, strict=True)
            }
        )
        for datum in problem.attested(index):
            parses = (each.row or 0 for each in tableau.candidates if sounds_like(each, datum.form))
            data.append(datum._replace(parses=tuple(parses)))
    rankings = [r_volume(ercs) for _, ercs in languages]
    order = sorted(range(len(languages)), key=lambda each: -rankings[each])
    heads = list(map(list, possible))
    winners = [list(map(list.__getitem__, heads, languages[each][0])) for each in order]
    return SerialTypology(
        Problem(problem.constraints, tuple(sources), tuple(data), problem.fixed, problem.hidden),
        np.array(winners, np.int32),
        tuple(rankings[each] for each in order),
        tuple(possible),
        (),
        requirements=tuple(languages[each][1] for each in order),
        derivations=tuple(spelled),
    )
