"""A project that learns phonotactics from a word list."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cache, cached_property
from typing import Any, NamedTuple

import numpy as np

from workbench.core.errors import Fault, InputError
from workbench.core.options import resolve
from workbench.core.ot.account import Account
from workbench.core.ot.automaton.spelling import account_of_word
from workbench.core.ot.document import OtDocument
from workbench.core.ot.evaluation.harmony import harmonies
from workbench.core.ot.faults import constraint_faults
from workbench.core.ot.findings import Findings
from workbench.core.ot.grammars.base import Grammar
from workbench.core.ot.learners.base import Job, Learner
from workbench.core.ot.phonotactics.bigrams import Bigrams
from workbench.core.ot.phonotactics.contrasts import Contrast, contrasts, exceptions
from workbench.core.ot.phonotactics.grammar import Phonotactics
from workbench.core.ot.phonotactics.learners import COUNTS, FIND, LEARNERS, WEIGH, ListJob
from workbench.core.ot.phonotactics.marking import Marker, Marks, marker_of, marks_in, marks_of
from workbench.core.ot.phonotactics.word_list import WordList, read_each, rows_of, word_list_of
from workbench.core.ot.problem import Problem
from workbench.core.ot.reporting import report_of
from workbench.core.ot.source import Listed
from workbench.core.ot.steps import Step
from workbench.core.ot.tableau import Candidate, TypedTableau
from workbench.core.ot.violations import Floats
from workbench.core.ot.word_faults import definition_faults, segment_faults
from workbench.core.phonology.inventory import Inventory
from workbench.core.phonology.likeness import Segments
from workbench.core.wording import quoted

_TESTED = "(test words)"  # It heads their tableau. That of a constraint is headed by its number.
_LEAST_SHARE = 1e-9  # Counts may be shares of a corpus, and none has words rarer than this.
_MOST_AT_ONCE = 1000  # words that are marked while the user waits


class Nonce(NamedTuple):
    """A word to score. The grammar never learns from it."""

    form: str
    rating: float | None = None  # that people gave it
    label: str = ""


@dataclass(eq=False)
class Showcase(Listed):
    """Some words that are set side by side, each of which can say where its marks fall."""

    accounts: Callable[[int], Account]

    @property
    def has_accounts(self) -> bool:
        return True

    def account(self, candidate: Candidate) -> Account:
        return self.accounts(self.tableau.row(candidate))


@dataclass(frozen=True, kw_only=True)
class PhonotacticDocument(OtDocument):
    """Its `entries` are the words, which have no inputs. Constraints and segments are as for any words."""

    kind = "phonotactics"

    nonces: tuple[Nonce, ...] = ()

    @property
    def over_segments(self) -> bool:
        return True

    @cached_property
    def word_list(self) -> WordList:
        return word_list_of(self.entries, self.feature_table, self.segments)

    @property
    def inventory(self) -> Inventory:
        return self.word_list.inventory

    @property
    def unknown_symbols(self) -> list[str]:
        return self.word_list.unknown_symbols

    @cached_property
    def counts(self) -> Floats:
        """This says how often the learner hears each different word. The rarest is heard at least once."""
        counts, heeded = self.word_list.counts, resolve([COUNTS], self.settings.options)[COUNTS.name]
        return counts / max(float(counts.min(initial=1)), _LEAST_SHARE) if heeded else np.ones_like(counts)

    @cached_property
    def bigrams(self) -> Bigrams | None:
        return Bigrams(self.word_list, self.counts) if self.word_list.words else None

    @cached_property
    def _read(self) -> list[Marker | InputError]:
        read: list[Marker | InputError] = []
        for constraint in self.constraints:
            try:
                read.append(marker_of(constraint.notation, self.inventory, self.classes))
            except InputError as error:
                read.append(error)
        return read

    @cached_property
    def markers(self) -> list[Marker | None]:
        """A constraint that cannot be read has none."""
        return [None if isinstance(each, InputError) else each for each in self._read]

    @property
    def mistakes(self) -> dict[int, InputError]:
        return {place: each for place, each in enumerate(self._read) if isinstance(each, InputError)}

    def marks(self, words: Sequence[Segments]) -> Marks:
        return marks_of(self.markers, rows_of(words, self.inventory))

    def observed(self, constraint: int) -> float:
        """Count a constraint's marks in the list."""
        return float(self.counts @ marks_in(self.word_list, self.markers[constraint]))

    def expected(self, constraint: int) -> float | None:
        """Say how many were expected before it had a weight, if a learner gave it that."""
        known = self.grammar.expected if isinstance(self.grammar, Phonotactics) else {}
        return known.get(self.constraints[constraint].notation)

    def showing(self, heading: str, words: Sequence[Segments]) -> Showcase:
        """Set some words out as a tableau, in which those of the list are attested."""
        word_list, patterns = self.word_list, [each.pattern if each else None for each in self.markers]
        forms, attested = list(map(word_list.spelled, words)), [each in word_list.attested for each in words]
        tableau = TypedTableau.of(heading, forms, self.marks(words), attested)
        accounts = cache(lambda row: account_of_word(self.inventory, words[row], patterns))
        return Showcase(self.constraints, tableau, accounts)

    def contrasts(self, constraint: int) -> list[Contrast]:
        return contrasts(self.word_list, self.markers, np.array(self.grammar.numbers), constraint)

    def showcase(self, constraint: int, pairs: Sequence[Contrast]) -> Showcase | None:
        """Set out words that a constraint rules out, each under one of the list, and then its exceptions."""
        words = [
            *(word for pair in pairs for word in pair),
            *exceptions(self.word_list, self.markers[constraint]),
        ]
        return self.showing(f"({constraint + 1})", list(dict.fromkeys(words))) if words else None

    def harmonies_of_length(self, length: int) -> Floats:
        """Score the words of the list that have so many segments. Of very many, it takes some evenly."""
        rows = self.word_list.rows[self.word_list.lengths == length, : length + 2]
        marks = marks_of(self.markers, rows[:: len(rows) // _MOST_AT_ONCE + 1])
        return harmonies(marks, np.array(self.grammar.numbers))

    @cached_property
    def problem(self) -> Problem:
        """It is only for showing: there is a tableau for the test words, and one for each constraint."""
        tested = list(
            read_each((each.form for each in self.nonces[:_MOST_AT_ONCE]), self.inventory)[0].values()
        )
        shown = [self.showing(_TESTED, tested)] if tested else []
        shown += filter(
            None, (self.showcase(each, self.contrasts(each)) for each in range(len(self.constraints)))
        )
        return Problem.of_typed(self.constraints, shown)

    def initial_grammar(self) -> Grammar:
        return self.start or Phonotactics((0.0,) * len(self.constraints))

    def learners(self) -> Mapping[str, Learner]:
        return LEARNERS

    def suitable_learner(self) -> str:
        return FIND if all(each.found for each in self.constraints) else WEIGH

    @property
    def apart_from_runs(self) -> dict[str, Any]:
        return super().apart_from_runs | {"nonces": self.nonces}

    @property
    def grows(self) -> bool:
        return self.learner_name == FIND

    @cached_property
    def given(self) -> "PhonotacticDocument":
        """A found constraint that is switched off stays, so that it is not found again."""
        own = [place for place, each in enumerate(self.constraints) if not each.found]
        constraints, start = tuple(self.constraints[each] for each in own), self.start if own else None
        return replace(
            self, constraints=constraints, start=start and start.rearranged(own), learned=None, position=0
        )

    def with_findings(self, findings: Findings) -> "PhonotacticDocument":
        origins = [
            place if place < len(self.constraints) else None for place in range(len(findings.constraints))
        ]
        return replace(
            self, constraints=findings.constraints, start=self.start and self.start.rearranged(origins)
        )

    def job(self) -> Job:
        given = self.given if self.grows else self
        given.require_definitions()
        if not self.word_list.words:
            cause = next((each.message for each in self.word_faults()), "Add some words")
            raise InputError(f"there is nothing to learn from. {cause.rstrip('.')}")
        listed = [each for each, _ in given.listed_constraints]
        return ListJob(
            Problem(given.constraints, ()),
            given.initial_grammar(),
            resolve(self.learner.options, self.settings.options),
            words=self.word_list,
            counts=self.counts,
            markers=list(filter(None, given.markers)),
            barred=[text for each in listed for text in (each.name, each.notation)],
        )

    def report(self, steps: Sequence[Step]) -> dict[str, Any]:
        report, learned = report_of(steps[-1], None, defined=True), self.at(steps, len(steps))
        assert isinstance(learned, PhonotacticDocument)
        for place, each in enumerate(report["constraints"]):
            each |= {"observed": learned.observed(place), "expected": learned.expected(place)}
        return report | {"left_out": [self.entries[row].form for row in self.word_list.unread]}

    def word_faults(self) -> Iterator[Fault]:
        for row, cause in self.word_list.unread.items():
            yield Fault(f"Left out {quoted(self.entries[row].form)}: {cause}.", "words", row, "form")

    def faults(self) -> list[Fault]:
        return [
            *constraint_faults(Problem(self.constraints, ()), self.rows_on),
            *definition_faults(self.constraints, self.mistakes, self.rows_on),
            *segment_faults(self.inventory, self.unknown_symbols),
            *self.word_faults(),
        ]
