"""Suggest a constraint: the simplest that would resolve a conflict, from the library and then from the pool.

Likely ones are picked by what they make of the conflicting pairs. Each is then added to the project, and
is listed only if fewer data then have to be given up.
"""

from collections import Counter
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import Any, NamedTuple, TypeVar

import numpy as np

from workbench.core.errors import InputError, blamed_on
from workbench.core.ot.analysis.conflicts import Fit, fit
from workbench.core.ot.analysis.limits import Progress
from workbench.core.ot.automaton.gen_and_con import morphemes_of
from workbench.core.ot.constraint import Constraint
from workbench.core.ot.defining import defined, found_constraint
from workbench.core.ot.document import OtDocument
from workbench.core.ot.generators.counting import MarkCounter
from workbench.core.ot.hidden.choice import with_chosen_parses
from workbench.core.ot.induction.evidence import Evidence
from workbench.core.ot.induction.mappings import Mapping, operations_for
from workbench.core.ot.induction.pool import Pool
from workbench.core.ot.induction.pricing import shortlists
from workbench.core.ot.narration import NAMED_FORMS
from workbench.core.ot.pairs import Pair
from workbench.core.ot.problem import Problem
from workbench.core.phonology.library import library
from workbench.core.phonology.likeness import likeness_of
from workbench.core.wording import counted, listed, quoted

HEADINGS = ["Constraint", "Definition", "From", "Conflicts left", "Pairs that it settles"]
_MOST_LISTED, _MOST_ALIKE = 10, 4  # suggestions in all, and of those that settle the same pairs
_FROM_THE_LIBRARY, _FROM_THE_POOL = 24, 20  # constraints that are tried in the project
_MOST_CONFLICTS, _MOST_DATA = 12, 400  # by which they are picked, and on which they are tried
_SEEDS = 8  # conflicting pairs from which the pool is searched

Item = TypeVar("Item")
Adder = Callable[[OtDocument, Sequence[Constraint]], OtDocument]


class Suggestion(NamedTuple):
    constraint: Constraint
    # Each has an input, a winner and a loser. If it has no loser, Gen lacked the winner.
    settles: list[dict[str, str]]
    left: int  # how many data would still have to be given up

    @property
    def in_library(self) -> bool:
        return not self.constraint.found

    @property
    def cells(self) -> list[str]:
        pairs = (
            f"/{each['input']}/ {each['winner']}" + f" ≻ {each['loser']}" * bool(each["loser"])
            for each in self.settles
        )
        origin = "library" if self.in_library else "found"
        return [
            self.constraint.name,
            self.constraint.pattern,
            origin,
            f"{self.left or 'none'}",
            "; ".join(pairs),
        ]


@dataclass(frozen=True)
class Advice:
    message: str
    suggestions: Sequence[Suggestion] = ()

    def record(self) -> dict[str, Any]:
        suggestions = [
            {
                "name": own.name,
                "definition": own.pattern,
                "library": not own.found,
                "settles": settles,
                "conflicts_left": left,
            }
            for own, settles, left in self.suggestions
        ]
        return {"suggestions": suggestions, "message": self.message}


def _few_alike(items: Iterable[Item], likeness: Callable[[Item], Hashable], most: int) -> list[Item]:
    """Keep only the first few of those that are alike."""
    counts, kept = Counter[Hashable](), []
    for item in items:
        counts[likeness(item)] += 1
        if counts[likeness(item)] <= most:
            kept.append(item)
    return kept


def _mapping(project: OtDocument, input: str, output: str) -> Mapping:
    """An input that is only a label is taken to be the output itself."""
    with blamed_on(f"to suggest constraints, the candidates must be segments, and {quoted(output)} is not"):
        sounds, form = project.inventory.read(output)
    segments = sounds
    with suppress(InputError):
        segments, form = project.inventory.read(input)
    root = project.words.con.blueprint.root if project.words else "first"
    return Mapping(segments, tuple(morphemes_of(form, root)), sounds)


def _for_gen(project: OtDocument) -> Advice:
    """Gen does only what some faithfulness constraint would mark, so that has to come first."""
    likeness, own = likeness_of(project.inventory), {each.pattern for each in project.constraints}
    needs: dict[str, list[dict[str, str]]] = {}
    for input, form in project.problem.beyond_gen[:_MOST_DATA]:
        for each in Pool(
            likeness, operations_for(likeness, [_mapping(project, input, form)])
        ).general_faithfulness:
            needs.setdefault(each.definition, []).append({"input": input, "winner": form, "loser": ""})
    beyond = len(project.problem.beyond_gen)
    suggestions = [
        Suggestion(defined(name), words, beyond - len(words))
        for name, words in needs.items()
        if name not in own
    ]
    forms = listed([form for _, form in project.problem.beyond_gen], most=NAMED_FORMS)
    return Advice(
        f"Gen does not build {forms}. It makes a change only if some faithfulness would mark it.", suggestions
    )


class _Search:
    def __init__(self, project: OtDocument, problem: Problem, found: Fit) -> None:
        self._project, self._problem = project, problem
        self._conflicts = list(found.conflicts.values())[:_MOST_CONFLICTS]
        self._pairs = list(dict.fromkeys(pair for each in self._conflicts for pair in each))
        self._given_up = {each.tableau for each in found.conflicts}
        involved = {each.tableau for each in (*found.pairs, *self._pairs)}
        self.data = sorted(
            sorted(problem.winners, key=lambda each: each.tableau not in involved)[:_MOST_DATA]
        )
        self.missed = len(set(self.data).intersection(found.conflicts))

    def _input(self, index: int) -> str:
        return self._problem.tableaux[index].input

    def _settled(self, signs: Sequence[float]) -> list[Pair]:
        """Given what a constraint makes of each pair, list those by which it would resolve some conflict."""
        sign = dict(zip(self._pairs, signs, strict=True))
        resolved = (each for each in self._conflicts if min(map(sign.__getitem__, each)) >= 0)
        return list(dict.fromkeys(pair for each in resolved for pair in each if sign[pair] > 0))

    def from_library(self) -> Iterator[tuple[Constraint, list[Pair]]]:
        own = {text for each, _ in self._project.listed_constraints for text in (each.name, each.pattern)}
        rows = [(self._input(each.tableau), candidate.form) for each in self._pairs for candidate in each[1:]]
        everything = [*rows, *((self._input(each.tableau), each.form) for each in self.data)]
        for entry in library():
            with suppress(InputError):  # The user's table may lack a feature, or a candidate a vowel.
                if own.isdisjoint((entry.name, entry.definition)):
                    counter = MarkCounter([defined(entry.name)], self._project.material, everything)
                    marks = [next(counter.parses(*each)).marks[0] for each in rows]
                    yield defined(entry.name), self._settled(np.subtract(marks[1::2], marks[::2]).tolist())

    def from_pool(self) -> Iterator[tuple[Constraint, list[Pair]]]:
        """Each pair is a word of its own here. The other data have no losers, and show only what is true."""
        project, likeness = self._project, likeness_of(self._project.inventory)
        words = [
            [_mapping(project, self._input(each.tableau), one.overt) for one in each[1:]]
            for each in self._pairs
        ]
        words += (
            [_mapping(project, self._input(each.tableau), self._problem.parse(each).overt)]
            for each in self.data
        )
        evidence = Evidence(
            [[each.spelled_out(likeness.aligned(each.input, each.output)) for each in word] for word in words]
        )
        pool = Pool(likeness, operations_for(likeness, (each for word in words for each in word)))
        evidence.propose(pool.positional_faithfulness)
        # A conflict is resolved on the side of the words that were given up, or on that of the others.
        given_up = np.zeros(len(evidence.pairs), np.uint64)
        given_up[: len(self._pairs)] = [each.tableau in self._given_up for each in self._pairs]
        for wanted in (evidence.pairs & given_up, evidence.pairs & ~given_up):
            for _ in shortlists(evidence, pool.shapes, wanted, set(), _SEEDS):
                pass  # It adds what it finds to the evidence.
        signs = (evidence.w.astype(np.int64) - evidence.l.astype(np.int64))[:, : len(self._pairs)].tolist()
        known = {each.definition for each in library()} | {
            each.pattern for each, _ in project.listed_constraints
        }
        for place in np.argsort(evidence.complexities, kind="stable").tolist():
            if (definition := evidence.proposals[place].definition) not in known:
                yield found_constraint(definition), self._settled(signs[place])

    def likeliest(
        self, found: Iterator[tuple[Constraint, list[Pair]]], most: int
    ) -> list[tuple[Constraint, list[Pair]]]:
        def resolved(settled: list[Pair]) -> int:
            return sum(not set(each).isdisjoint(settled) for each in self._conflicts)

        kept = _few_alike((each for each in found if each[1]), lambda each: tuple(each[1]), most // 2)
        return sorted(kept, key=lambda each: -resolved(each[1]))[:most]

    def left_with(self, project: OtDocument) -> int:
        """Count the data that must still be given up in the project, which has a constraint more."""
        problem = project.problem
        wanted = {(self._input(each.tableau), self._problem.parse(each).overt) for each in self.data}
        data = [
            each
            for each in problem.winners
            if (problem.tableaux[each.tableau].input, problem.parse(each).overt) in wanted
        ]
        return len(fit(problem, data).conflicts) + len(self.data) - len(data)


def _fitted(project: OtDocument) -> tuple[Problem, Fit]:
    problem = project.problem
    if problem.ambiguous and not project.words:
        raise InputError(
            "constraints are suggested only for words and for tables whose winners have one parse"
        )
    problem = with_chosen_parses(problem)[0] if project.words else problem
    return problem, fit(problem, problem.winners)


def suggest(project: OtDocument, adding: Adder) -> Iterator[Progress | Advice]:
    """`adding` gives the project with further constraints, whose marks it has counted."""
    if not project.constraints:
        raise InputError("there are no constraints yet; press Play, and the learner finds all of them")
    if project.system and not project.words:
        raise InputError("constraints are suggested only for words and for typed tables")
    project.require_definitions()
    project.require_parallel()
    if project.paradigms and not project.paradigms.analysed:
        yield Progress(0, "Finding underlying forms")
        project = project.with_settings(learner="lexicon", options={"levels": False})
        project = project.at(steps := list(project.learn()), len(steps))
    yield Progress(0, "Finding the conflicts")
    if project.problem.beyond_gen and (advice := _for_gen(project)).suggestions:
        yield advice
        return
    problem, found = _fitted(project)
    if not found.conflicts:
        yield Advice(
            "Some ranking of these constraints fits all the data that Gen builds, so no other is needed."
        )
        return
    search, suggestions = _Search(project, problem, found), []
    pooled = search.likeliest(search.from_pool(), _FROM_THE_POOL)
    yield Progress(0.1, "Trying the library")
    tried = [*search.likeliest(search.from_library(), _FROM_THE_LIBRARY), *pooled]
    for place, (constraint, settled) in enumerate(tried):
        yield Progress(0.3 + 0.7 * place / len(tried), f"Trying {constraint.name}")
        with suppress(InputError):
            if (left := search.left_with(adding(project, [constraint]))) < search.missed:
                suggestions.append(Suggestion(constraint, list(map(problem.describe, settled)), left))
    # What only helps is not worth listing beside what resolves the conflict.
    suggestions = [each for each in suggestions if not each.left] or suggestions
    suggestions.sort(key=lambda each: (not each.in_library, each.left))
    suggestions = _few_alike(suggestions, lambda each: (each.in_library, str(each.settles)), _MOST_ALIKE)
    yield Advice(_verdict(problem, found, suggestions, len(search.data)), suggestions[:_MOST_LISTED])


def _verdict(problem: Problem, found: Fit, suggestions: Sequence[Suggestion], tried: int) -> str:
    forms = listed([each.form for each in found.conflicts], most=NAMED_FORMS)
    if not suggestions:
        outlook = (
            "No one constraint helps. The forms may be exceptions, or need two constraints, or be opaque."
        )
    elif suggestions[0].left:
        outlook = "No one constraint resolves it all. Add one that helps, and ask again."
    else:
        outlook = "Any one of these would resolve that."
    sample = f" They were tried on {counted(tried, 'form')}." * (tried < len(problem.winners))
    return f"No ranking gives {forms} along with the rest. {outlook}{sample}"
