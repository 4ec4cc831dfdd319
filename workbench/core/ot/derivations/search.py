"""An exact search for rankings that derive some outputs, when the steps on the way are hidden.

It is inconsistency detection (Tesar 2004), depth first. While the rankings get some word wrong, each of that
word's possible derivations is tried in turn. To choose one commits the learner to its ERCs, and a choice that
contradicts the earlier ones is dropped. Any grammar that fits derives the word in one of these ways, so if
they all fail, there is none.
"""

from collections.abc import Generator, Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from workbench.core.errors import InputError
from workbench.core.ot.derivations.derivation import Derivation, derive, walks, with_ercs_at
from workbench.core.ot.derivations.levels import Moves, enough_moves, few_moves, ranked
from workbench.core.ot.derivations.stage import Derived, Optima, Stage, sounds_like
from workbench.core.ot.erc import Erc, Ercs, rank
from workbench.core.ot.generators.base import BeyondGen
from workbench.core.ot.hierarchy import Hierarchy
from workbench.core.ot.induction.effort import Effort
from workbench.core.ot.problem import Datum, Problem
from workbench.core.ot.tableau import Candidate

# This is the effort that is counted for each kind of work, in the units of `Effort`.
_FOR_A_CHOICE = 250  # taking some candidates to be the optima of a stage
_FOR_A_STAGE, _FOR_A_KNOWN_STAGE = 600, 60  # listing a stage's candidates, and evaluating them again
_FOR_A_SEARCH, _FOR_A_CHECK = 400, 100  # finding an optimum in Gen, and checking that a winner still wins
_FOR_A_TRY = 250  # ranking the levels with one set of moves
_FOR_A_DETOUR = 50  # for each pair of constraints, where a choice takes many searches of Gen


class Spent(Exception):
    """The search has used all the effort that it is allowed."""


@dataclass(frozen=True, eq=False)
class Word:
    """An input with its most frequent output. Its other attested forms may tie with that."""

    datum: Datum
    source: Derived
    attested: tuple[str, ...]

    def is_attested(self, output: Candidate) -> bool:
        return any(sounds_like(output, form) for form in self.attested)

    def is_derived(self, derivation: Derivation, *, ties: bool = False) -> bool:
        """With `ties`, it does not matter what else the derivation gives."""
        outputs = derivation.outputs
        return any(sounds_like(each, self.datum.form) for each in outputs) and (
            ties or all(map(self.is_attested, outputs))
        )


def words_of(problem: Problem) -> list[Word]:
    """List the words with the shortest first, since those have the fewest derivations."""
    words = []
    for datum in problem.winners:
        source = problem.sources[datum.tableau]
        assert isinstance(source, Derived)
        words.append(Word(datum, source, tuple(each.form for each in problem.attested(datum.tableau))))
    return sorted(words, key=lambda each: len(each.source.tableau.input))


class Hypothesis(NamedTuple):
    ercs: tuple[Ercs, ...]  # for each level
    hierarchies: tuple[Hierarchy, ...]
    moves: Moves = frozenset()
    # Where Gen is searched, a winner's rivals are found only as they threaten it.
    watched: tuple[tuple[Stage, Candidate], ...] = ()
    words: tuple[Word, ...] = ()  # those whose derivations it is committed to

    @classmethod
    def initial(cls, fixed: Ercs, levels: Sequence[str]) -> "Hypothesis":
        """Before any word is heard, only the fixed rankings are known."""
        count, hierarchy = max(1, len(levels)), rank(fixed)
        assert hierarchy
        return cls((fixed,) * count, (hierarchy,) * count)


class Tried(NamedTuple):
    """A word came out wrong. It is given a derivation or, if none is left, the search goes back."""

    word: Word
    hypothesis: Hypothesis
    derivation: Derivation | None
    stays: bool = False  # In place of that, the word's output was only made to converge.


class Search:
    """One search for rankings that derive all the words.

    A `direct` search tries only the derivations that make no detour. With `ties`, unattested outputs may tie
    with the attested one. With `most_moves`, the levels may differ by no more moves than that.
    """

    def __init__(
        self,
        words: Sequence[Word],
        fixed: Ercs,
        effort: Effort,
        *,
        direct: bool = False,
        ties: bool = False,
        most_moves: int | None = None,
    ) -> None:
        self._words, self._effort, self._direct, self._ties = list(words), effort, direct, ties
        self._most_moves, self._met = most_moves, set[int]()
        self.start = Hypothesis.initial(fixed, words[0].source.levels)
        self.found: Hypothesis | None = None
        self.thorough = not direct  # No derivation was passed over.
        self.tied = False  # Some choice had several optima.
        self.involved: dict[Word, None] = {}  # the words on which the outcome rests

    def _spend(self, effort: float) -> None:
        self._effort.spent += effort
        if self._effort.past():
            raise Spent

    def run(self) -> Iterator[Tried]:
        """Yield what is tried. It ends with a hypothesis `found`, or with none, or else raises Spent."""
        hypothesis = yield from self._converging()
        stack: list[tuple[Word, Hypothesis, Iterator[tuple[Derivation, Hypothesis]]]] = []
        while hypothesis:
            if not (word := next((each for each in self._words if self.fails(hypothesis, each)), None)):
                self.found = hypothesis
                return
            self.involved[word] = None
            stack.append((word, hypothesis, self.derivations(word, hypothesis)))
            hypothesis = None
            while stack and not hypothesis:
                word, earlier, derivations = stack[-1]
                if choice := next(derivations, None):
                    hypothesis = choice[1]._replace(words=(*earlier.words, word))
                    yield Tried(word, hypothesis, choice[0])
                else:
                    stack.pop()
                    # What has once been in the way is likely to be so again, so it is looked at first.
                    self._words.sort(key=lambda each: each is not word)
                    yield Tried(word, earlier, None)

    def fails(self, hypothesis: Hypothesis, word: Word) -> bool:
        if word in hypothesis.words:
            return False
        derivation = derive(word.source.first(), hypothesis.hierarchies)
        for stage in derivation.stages:
            self._meet(stage)
        return not word.is_derived(derivation, ties=self._ties)

    def _meet(self, stage: Stage) -> None:
        """Count the effort of evaluating a stage. One that lists its candidates does so only once."""
        new = hash(stage) not in self._met
        self._met.add(hash(stage))
        self._spend((_FOR_A_STAGE if new else _FOR_A_KNOWN_STAGE) if stage.listed else _FOR_A_SEARCH)

    def _converging(self) -> Generator[Tried, None, Hypothesis | None]:
        """However it is reached, an output must stay as it is. That alone shows much of the ranking."""
        hypothesis = self.start
        for word in self._words:
            if not (stage := word.source.system.last_stage(word.datum.form)):
                continue
            self._meet(stage)
            staying = [
                each
                for each in self._choices(word, stage, hypothesis)
                if not all(map(stage.following, each[0]))
            ]
            if not staying:
                self.involved[word] = None
                return None
            # If the output can stay in several ways, none is certain. One that adds no ERC teaches nothing.
            _, later = staying[0]
            if len(staying) == 1 and later.ercs[0].count != hypothesis.ercs[0].count:
                self.involved[word] = None
                before, hypothesis = hypothesis, later
                if hypothesis.hierarchies != before.hierarchies:
                    yield Tried(word, hypothesis, None, stays=True)
        return hypothesis

    def derivations(self, word: Word, hypothesis: Hypothesis) -> Iterator[tuple[Derivation, Hypothesis]]:
        """Yield each way of deriving a word that fits a hypothesis, with the hypothesis that it leads to."""

        def choose(stage: Stage, known: Hypothesis) -> Iterator[tuple[Optima, Hypothesis]]:
            self._meet(stage)
            for optima, later in self._choices(word, stage, known):
                self.tied |= len(optima) > 1
                for chosen in zip(optima) if self._ties else [optima]:
                    if all(stage.following(each) or word.is_attested(each) for each in chosen):
                        yield chosen, later

        def cut_short() -> None:
            self.thorough = False

        for derivation, later in walks(word.source.first(), hypothesis, choose, cut_short):
            if word.is_derived(derivation):
                yield derivation, later

    def _choices(
        self, word: Word, stage: Stage, hypothesis: Hypothesis
    ) -> Iterator[tuple[Optima, Hypothesis]]:
        level, ercs = stage.level, hypothesis.ercs
        # Where several forms are attested, a branch may be on its way to any of them.
        goals = word.attested if word.attested[1:] and not self._ties else [word.datum.form]
        try:
            for optima, more in (
                each for goal in goals for each in stage.choices_for(goal, ercs[level], direct=self._direct)
            ):
                detour = not stage.listed and not self._direct
                self._spend(_FOR_A_DETOUR * len(more.w) ** 2 if detour else _FOR_A_CHOICE)
                later = hypothesis._replace(ercs=with_ercs_at(ercs, level, more))
                if not stage.listed:
                    later = later._replace(watched=(*later.watched, (stage, optima[0])))
                if settled := self.settled(later):
                    yield optima if stage.listed else stage.optima(settled.hierarchies[level]), settled
        except BeyondGen:  # No derivation passes through a form that has no candidate.
            return
        except InputError:
            self.thorough = False

    def settled(self, hypothesis: Hypothesis, *, strictly: bool = False) -> Hypothesis | None:
        """Rank by the ERCs, and add more until every watched winner wins, as in Multi-Recursive Demotion.

        To win `strictly` is to do so however each stratum is ordered.
        """
        ercs, _, moves, watched, _ = hypothesis
        while True:
            if not (hierarchies := ranked(ercs, moves)):
                if not all(map(rank, ercs)) or (moves_needed := self.moves_for(ercs, moves)) is None:
                    return None
                moves = moves_needed
                continue
            before = ercs
            for stage, winner in reversed(watched):
                self._spend(0 if stage.listed else _FOR_A_CHECK)
                hierarchy, level = hierarchies[stage.level], stage.level
                if rival := stage.source.rival(winner, hierarchy if strictly else hierarchy.refined):
                    self._spend(_FOR_A_SEARCH * len(watched))
                    ercs = with_ercs_at(ercs, level, ercs[level].plus(Erc.of(winner.marks, rival.marks)))
                    if not strictly:
                        break
            if ercs is before:
                return hypothesis._replace(ercs=ercs, hierarchies=hierarchies, moves=moves)

    def moves_for(self, ercs: Sequence[Ercs], so_far: Moves) -> Moves | None:
        if self._most_moves is None:
            self._spend(_FOR_A_TRY * (1 + len(so_far)))
            return enough_moves(ercs, so_far)
        return few_moves(ercs, self._most_moves, lambda: self._spend(_FOR_A_TRY))
