"""The typologies of two sets of constraints, or of two theories, side by side."""

from collections.abc import Collection, Hashable, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np

from workbench.core.errors import InputError
from workbench.core.ot.analysis.limits import MEMORY, Progress
from workbench.core.ot.analysis.target import rich_base
from workbench.core.ot.analysis.typology import OT, Typology, exploring
from workbench.core.ot.document import OtDocument
from workbench.core.ot.fixed import bridged
from workbench.core.ot.problem import Problem
from workbench.core.ot.tableau import TypedTableau
from workbench.core.ot.theories import PARALLEL, SERIAL, TITLES

SIDES = "first", "second"


class Match(NamedTuple):
    """A language is given as its place in each typology, or None if that set does not predict it."""

    first: int | None
    second: int | None


@dataclass(frozen=True, eq=False)
class Comparison:
    """Two languages are the same if the same candidates win for every input, and the same ones tie."""

    first: Typology
    second: Typology
    both: list[Match]
    only_first: list[Match]
    only_second: list[Match]
    theories: tuple[str, ...] = ()  # of the two sides, if those are what differs

    @property
    def sides(self) -> tuple[str, ...]:
        return self.theories or SIDES

    def outputs(self, match: Match) -> tuple[Typology, list[int]]:
        """Return a typology that has the language, and its winning rows there."""
        typology, place = (self.second, match.second) if match.first is None else (self.first, match.first)
        return typology, typology.winners[place].tolist()

    def rankings(self, match: Match) -> list[int]:
        """Count the rankings of each set that give the language."""
        sides = zip((self.first, self.second), match, strict=True)
        return [0 if place is None else typology.rankings[place] for typology, place in sides]


def comparing(
    document: OtDocument,
    sets: Sequence[Collection[int]],
    longest: int | None = None,
    memory: int = MEMORY,
    theory: str = OT,
) -> Iterator[Progress | Comparison]:
    """Each set is given as places in the project's constraints. `longest` is as for `rich_base`."""
    if len(sets) != len(SIDES) or not all(sets):
        raise InputError("a comparison needs two sets, with at least one constraint in each")
    problems = _problems([_restricted(document, sorted(each)) for each in sets], longest)
    yield from _side_by_side(document, problems, memory, theory)


def comparing_theories(
    document: OtDocument, longest: int | None = None, memory: int = MEMORY
) -> Iterator[Progress | Comparison]:
    """Set the parallel typology beside the serial one, for the same constraints."""
    if SERIAL.name not in document.theories:
        raise InputError("only words and the systems of stress can be derived in steps")
    theories = PARALLEL, SERIAL.name
    yield from _side_by_side(
        document, _problems(list(map(document.under, theories)), longest), memory, OT, theories
    )


def _side_by_side(
    document: OtDocument,
    problems: Sequence[Problem],
    memory: int,
    theory: str,
    theories: tuple[str, ...] = (),
) -> Iterator[Progress | Comparison]:
    """Derivations are compared only by what is heard at their end."""
    typologies = []
    for done, problem in enumerate(problems):
        side = TITLES[theories[done]] if theories else f"The {SIDES[done]} set"
        for item in exploring(problem, memory, theory):
            if isinstance(item, Progress):
                yield Progress((done + item.share) / len(SIDES), f"{side}: {item.words}")
            else:
                typologies.append(item.as_heard if problems[-1].derives else item)
    first, second = _places(typologies, document)
    yield Comparison(
        typologies[0],
        typologies[1],
        both=[Match(place, second[language]) for language, place in first.items() if language in second],
        only_first=[Match(place, None) for language, place in first.items() if language not in second],
        only_second=[Match(None, place) for language, place in second.items() if language not in first],
        theories=theories,
    )


def _restricted(document: OtDocument, kept: list[int]) -> OtDocument:
    """Keep only some constraints. If B goes from the fixed A ≫ B ≫ C, then A ≫ C remains."""
    return replace(
        document,
        constraints=tuple(document.constraints[each] for each in kept),
        fixed=tuple((kept.index(high), kept.index(low)) for high, low in bridged(document.fixed, kept)),
        tableaux=tuple(
            TypedTableau(
                each.input, each.forms, each.overts, each.violations.take(kept, axis=1), each.frequencies
            )
            for each in document.tableaux
        ),
        start=None,
        learned=None,
    )


def _problems(documents: Sequence[OtDocument], longest: int | None) -> list[Problem]:
    """A generator is run anew under each set. Both then get all that either lists, so that ties compare."""
    problems = [rich_base(each, longest) if longest else each.problem for each in documents]
    problems = [each if each.derives else each.with_contenders for each in problems]
    first, second = (problem.tableaux for problem in problems)
    if [each.input for each in first] != [each.input for each in second]:
        raise InputError("some inputs have no candidates on one of the sides, so the two cannot be compared")
    pairs = list(zip(first, second, strict=True))
    if documents[0].words or problems[-1].derives or all(one.forms == other.forms for one, other in pairs):
        return problems
    listed = [(one.input, tuple(dict.fromkeys([*one.forms, *other.forms]))) for one, other in pairs]
    return [
        Problem(each.constraints, tuple(each.generator.source(*pair) for pair in listed), fixed=each.fixed)
        for each in documents
        if each.generator
    ]


def _places(typologies: Sequence[Typology], document: OtDocument) -> Iterator[dict[bytes, int]]:
    """Index each typology's languages by their winners.

    In a typed table, two rows may have one form. Words are compared by their sound, since one set of
    constraints may have syllables and the other not.
    """
    numbers: dict[Hashable, int] = {}
    for typology in typologies:
        winners = np.empty_like(typology.winners)
        for index, possible in enumerate(typology.possible):
            codes = np.zeros(len(typology.problem.tableaux[index]), np.int32)
            for row, tied in possible.items():
                codes[row] = numbers.setdefault(
                    frozenset(typology.forms(index, row, overt=bool(document.words)))
                    if document.system
                    else tied,
                    len(numbers),
                )
            winners[:, index] = codes[typology.winners[:, index]]
        yield {outputs.tobytes(): place for place, outputs in enumerate(winners)}
