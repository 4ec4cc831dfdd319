"""Checking a typed table against the definitions of its constraints: its marks, and its candidates."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from operator import le, ne
from typing import Any, NamedTuple

import numpy as np

from workbench.core.errors import InputError
from workbench.core.ot.analysis.searching import overlooked
from workbench.core.ot.constraint import Constraint
from workbench.core.ot.document import OtDocument
from workbench.core.ot.erc import Erc, minimal_conflict, rank
from workbench.core.ot.generators.base import Entry
from workbench.core.ot.generators.counting import MarkCounter
from workbench.core.ot.generators.words import Words
from workbench.core.ot.notation import write_number
from workbench.core.ot.pairs import winning_conditions
from workbench.core.ot.probing import tested
from workbench.core.ot.problem import Datum, Problem
from workbench.core.ot.source import Source
from workbench.core.ot.tableau import Candidate, Tableau, unless_blank
from workbench.core.ot.violations import Profile, Violations, as_violations
from workbench.core.phonology.notation import is_definition, read_definition
from workbench.core.wording import counted, itemised, listed

MISCOUNT_HEADS = ["Input", "Candidate", "Constraint", "Typed", "Counted"]
FORGOTTEN_HEADS = ["Input", "Winner", "Forgotten candidate", "Why it matters"]

_NAMED_FAULTS = 3
_NO_RANKING = "No ranking fits the corrected table, so only candidates that always beat a winner were sought."


class Miscount(NamedTuple):
    tableau: int
    row: int
    constraint: int
    typed: float
    counted: float


class Forgotten(NamedTuple):
    tableau: int
    winner: Candidate
    rival: Candidate

    @property
    def bounds(self) -> bool:
        return all(map(le, self.rival.marks, self.winner.marks))


@dataclass(frozen=True, eq=False)
class Check:
    document: OtDocument
    defined: Sequence[int]  # the constraints whose marks were counted
    miscounts: Sequence[Miscount]
    forgotten: Sequence[Forgotten]
    gen: str  # what Gen was taken to do; empty if no candidates were searched for
    caveats: Sequence[str]

    @property
    def verdict(self) -> str:
        cells = (
            f"{counted(len(self.miscounts), 'cell is', 'cells are')} miscounted"
            if self.miscounts
            else "No cell is miscounted"
        )
        if not self.gen:
            return f"{cells}."
        if not self.forgotten:
            return f"{cells}, and no forgotten candidate beats a winner."
        return f"{cells}, and {counted(len(self.forgotten), 'forgotten candidate')} can beat a winner."

    def miscount_cells(self, found: Miscount) -> list[str]:
        tableau, label = (
            self.document.tableaux[found.tableau],
            self.document.constraints[found.constraint].label,
        )
        return [
            tableau.input,
            tableau.forms[found.row],
            label,
            *(write_number(each) or "0" for each in (found.typed, found.counted)),
        ]

    def forgotten_cells(self, found: Forgotten) -> list[str]:
        erc = Erc.of(found.winner.marks, found.rival.marks)
        above, below = ([self.document.constraints[each].label for each in side] for side in erc)
        if found.bounds:
            reason = "It harmonically bounds the winner, which therefore never wins."
        else:
            reason = f"It wins unless {listed(above, 'or')} dominates {listed(below)}."
        return [self.document.tableaux[found.tableau].input, found.winner.form, found.rival.form, reason]

    def record(self) -> dict[str, Any]:
        """Return the findings under the keys of `workbench check --json`."""
        tableaux, constraints = self.document.tableaux, self.document.constraints
        return {
            "miscounted": [
                {
                    "input": tableaux[index].input,
                    "form": tableaux[index].forms[row],
                    "constraint": constraints[constraint].name,
                    "typed": typed,
                    "counted": count,
                }
                for index, row, constraint, typed, count in self.miscounts
            ],
            "forgotten": [
                {
                    "input": tableaux[each.tableau].input,
                    "winner": each.winner.form,
                    "form": each.rival.form,
                    "violations": list(each.rival.marks),
                    "bounds": each.bounds,
                }
                for each in self.forgotten
            ],
            "undefined": [each.name for place, each in enumerate(constraints) if place not in self.defined],
            "message": " ".join(filter(None, [self.verdict, self.gen, *self.caveats])),
        }

    def mended(self) -> OtDocument:
        """Return the project with its cells corrected and the forgotten candidates added."""
        tableaux = list(self.document.tableaux)
        for index, row, constraint, _, count in self.miscounts:
            marks = tableaux[index].violations.astype(np.float64)
            marks[row, constraint] = count
            tableaux[index] = replace(tableaux[index], violations=as_violations(marks))
        for index, _, rival in self.forgotten:
            tableaux[index] = tableaux[index].with_row(rival.form, rival.marks)
        # If a pattern is ever deleted, it is the corrected marks that come back.
        counting = [bool(each.pattern) for each in self.document.constraints]
        tableaux = [replace(each, typed=unless_blank(each.violations * counting)) for each in tableaux]
        return replace(self.document, tableaux=tuple(tableaux))


def check(document: OtDocument) -> Check:
    """A constraint is defined by its pattern or, if it has none, by a name such as Max or *CC."""
    if document.system:
        raise InputError(
            "the candidates and marks of this project are computed, so there is nothing to check"
        )
    if not document.tableaux:
        raise InputError("there are no tableaux to check")
    defined = [place for place, each in enumerate(document.constraints) if _is_defined(each, document)]
    if not defined:
        raise InputError(
            "no constraint has a definition; give each a pattern, such as *[-son,+voice]# or Max"
        )
    rows = [(each.input, form) for each in document.tableaux for form in each.forms]
    counter = MarkCounter([document.constraints[each] for each in defined], document.material, rows)
    miscounts, unread = list[Miscount](), dict[str, None]()
    for index, (tableau, marks) in enumerate(zip(document.tableaux, _as_typed(document), strict=True)):
        for row, typed in enumerate(marks[:, defined].tolist()):
            try:
                nearest = _nearest(counter.parses(tableau.input, tableau.forms[row]), typed)
            except InputError as error:
                unread[str(error)] = None
                continue
            cells = zip(defined, typed, nearest, strict=True)
            miscounts += (Miscount(index, row, *cell) for cell in cells if cell[1] != cell[2])
    caveats = [f"Not checked: {itemised(unread, _NAMED_FAULTS, '; ')}."] if unread else []
    found = Check(document, defined, miscounts, (), "", caveats)
    if others := [each.label for place, each in enumerate(document.constraints) if place not in defined]:
        advice = f"To check the other marks, and to search for forgotten candidates, define {listed(others)}."
        return replace(found, caveats=[*caveats, advice])
    return _with_forgotten(found)


def _is_defined(constraint: Constraint, document: OtDocument) -> bool:
    try:
        read_definition(constraint.notation, document.inventory, dict(document.classes))
    except InputError as error:
        # Any other pattern reads letters, and a name need be no definition.
        if is_definition(constraint.pattern):
            raise error.at(constraint.name) from None
        return False
    return bool(constraint.pattern) or is_definition(constraint.name)


def _as_typed(document: OtDocument) -> Iterator[Violations]:
    """Yield each tableau's marks. Where a pattern has replaced some that were typed, it is those."""
    replaced = np.concatenate([each.typed_marks for each in document.tableaux]).any(axis=0)
    for each in document.tableaux:
        # A row that was added since has no typed marks at all.
        yield np.where(
            replaced & each.typed_marks.any(axis=1, keepdims=True), each.typed_marks, each.violations
        )


def _nearest(parses: Iterator[Candidate], typed: Sequence[float]) -> Profile:
    """A candidate may line up with its input in several ways. The typed marks say which was meant."""
    first = next(parses).marks
    if list(first) == list(typed):
        return first
    return min([first, *(each.marks for each in parses)], key=lambda marks: sum(map(ne, marks, typed)))


def _with_forgotten(found: Check) -> Check:
    """Gen is as for words, with all the table's candidates as data. So it inserts what they insert."""
    document = found.mended()
    entries = [Entry(each.input, form, 1) for each in document.tableaux for form in each.forms]
    words = Words({}, document.constraints, document.material._replace(entries=entries))
    sources, data, typed = list[Source](), list[Datum](), []
    for datum in document.problem.winners:
        tableau = document.tableaux[datum.tableau]
        with suppress(InputError):  # Its rows could not be checked either, which has been said.
            input = words.read_input(tableau.input)
            heard = words.read_overt(input, tableau.forms[datum.parses[0]])
            listing = Tableau(input, tableau.forms, tableau.overts, tableau.violations)
            sources.append(replace(words.source(input), tableau=listing))
            data.append(datum._replace(tableau=len(data), parses=datum.parses[:1]))
            typed.append((datum.tableau, heard))
    problem = Problem(document.constraints, tuple(sources), tuple(data), document.fixed)
    hopeless = {index: bounders for index in range(len(data)) if (bounders := _bounders(problem, index))}
    rest = problem.attesting(each for each in data if each.tableau not in hopeless)
    rivals = [
        *((index, each) for index, bounders in hopeless.items() for each in bounders),
        *overlooked(rest),
    ]
    forgotten = [
        Forgotten(typed[index][0], problem.parse(data[index]), rival)
        for index, rival in rivals
        if rival.overt != typed[index][1]  # Another parse of the winner is no rival to a linguist.
    ]
    caveats = [*found.caveats, *([] if rank(rest.ercs + rest.fixed_ercs) else [_NO_RANKING])]
    return replace(found, forgotten=forgotten, gen=words.description, caveats=caveats)


def _bounders(problem: Problem, index: int) -> list[Candidate]:
    """Find unlisted candidates that keep a winner from ever winning, alone or with the listed ones."""
    source, row = problem.sources[index], problem.data[index].parses[0]
    others = [
        each for each in source.tableau.candidates if each.marks != problem.parse(problem.data[index]).marks
    ]
    grown = tested(source, problem.fixed_ercs, others).tableau
    needed = minimal_conflict(winning_conditions(grown, row) + problem.fixed_ercs, problem.fixed_ercs.count)
    return [grown.candidate(each) for each in needed if each >= len(source.tableau)]
