"""Finding a grammar for some inputs and outputs, and holding it to every candidate of Gen."""

import gc
from collections.abc import Iterator, Sequence
from functools import cache, lru_cache
from typing import NamedTuple

import numpy as np

from workbench.core.ot.automaton.machine import Machine
from workbench.core.ot.automaton.operations import Operations
from workbench.core.ot.automaton.tables import TooManyStates
from workbench.core.ot.hierarchy import Hierarchy
from workbench.core.ot.induction.effort import Effort
from workbench.core.ot.induction.evidence import Evidence
from workbench.core.ot.induction.mappings import (
    Correspondences,
    Mapping,
    Neighbourhood,
    operations_for,
)
from workbench.core.ot.induction.pool import Pool
from workbench.core.ot.induction.pricing import shortlists
from workbench.core.ot.induction.producer import FOR_A_SEARCH, Producer
from workbench.core.ot.induction.selection import EXCEPTION, Order, Selection
from workbench.core.ot.induction.shapes import Proposal
from workbench.core.ot.induction.textbook import from_library
from workbench.core.ot.induction.tokens import Sets
from workbench.core.phonology.features import Feature
from workbench.core.phonology.likeness import Likeness
from workbench.core.phonology.notation import read_definition

# A seed is a winner-loser pair for which constraints are proposed, as `pricing` explains.
_SEEDS, _PRICING_ROUNDS, _CHECKING_ROUNDS = 8, 4, 8
_CACHED_GENS, _CACHED_GRAMMARS, _CACHED_STATES = 8, 8, 15_000
_FOR_A_SHAPE, _FOR_A_STATE, _FOR_A_CHUNK, _FOR_A_WORD = 0.4, 40, 0.15, 200  # effort


class Found(NamedTuple):
    constraints: tuple[Proposal, ...]  # as a total ranking, from the top
    operations: Operations  # the least that Gen must do, beside what the constraints allow
    complexity: float  # of the constraints
    exceptions: frozenset[int] = frozenset()  # the places of the mappings that it does not give

    @property
    def length(self) -> float:
        """This is the description length that the search minimises, counted in features."""
        return self.complexity + EXCEPTION * len(self.exceptions)


class Finder:
    """It keeps what it can from one set of mappings to the next, since a learner tries many alike."""

    def __init__(self, likeness: Likeness, effort: Effort) -> None:
        self.likeness, self.effort = likeness, effort
        self.library = from_library(likeness)
        self.pool = lru_cache(_CACHED_GENS)(lambda operations: Pool(likeness, operations))
        self.neighbourhood = lru_cache(_CACHED_GENS)(lambda operations: Neighbourhood(likeness, operations))
        self.definition = cache(lambda text: read_definition(text, likeness.inventory, {}))
        self._producer, self._states = lru_cache(_CACHED_GRAMMARS)(self._new_producer), 0

    def producer(self, found: Found) -> Producer:
        if self._states > _CACHED_STATES:
            self._states = 0
            self._producer.cache_clear()
            gc.collect()  # A machine refers to itself, and its arrays are too few to set the collector off.
        return self._producer(found.constraints, found.operations)

    def _new_producer(self, constraints: tuple[Proposal, ...], least: Operations) -> Producer:
        definitions = [self.definition(each.definition) for each in constraints]
        operations = Operations.allowed_by(definitions, least.insertable).changing(least.changeable)
        machine = Machine(self.likeness.inventory, definitions, operations)
        self.effort.spent += _FOR_A_STATE * machine.size
        self._states += machine.size
        return Producer(machine, Hierarchy.total(range(len(definitions))).costs)

    def errors(self, found: Found, mappings: Sequence[Mapping]) -> dict[int, list[Correspondences]]:
        """Find what a grammar says in place of each mapping that it does not give."""
        producer = self.producer(found)
        self.effort.spent += FOR_A_SEARCH * len(mappings)
        errors = enumerate(list(map(each.following, producer.errors(each))) for each in mappings)
        return {place: wrong for place, wrong in errors if wrong}

    def trimmed(self, found: Found, mappings: Sequence[Mapping]) -> Found:
        """Do without each Ident whose feature only ever changes along with another, if the data allow."""
        inventory, free = self.likeness.inventory, list[Feature]()
        general = set(self.pool(found.operations).general_faithfulness)
        for constraint in reversed(found.constraints):
            features = self.definition(constraint.definition).features if constraint in general else ()
            if features and not any(
                inventory.reachable(each, [*free, *features]) for each in inventory.everything
            ):
                fewer = found._replace(
                    constraints=tuple(each for each in found.constraints if each != constraint)
                )
                if self.errors(fewer, mappings).keys() <= found.exceptions:
                    found, free = fewer, [*free, *features]
        return found


class Attempt:
    """The search for a grammar that gives one set of mappings."""

    def __init__(self, finder: Finder, mappings: Sequence[Mapping], hints: Sequence[Proposal] = ()) -> None:
        """The `hints` are a ranking to start from."""
        self._finder, self.mappings = finder, mappings
        self._operations = operations_for(finder.likeness, mappings)
        self._pool, self._neighbourhood = (
            finder.pool(self._operations),
            finder.neighbourhood(self._operations),
        )
        self._evidence = Evidence(list(map(self._neighbourhood.candidates, mappings)))
        needed, hints = self._pool.general_faithfulness, list(filter(self._pool.has_use_for, hints))
        self._evidence.propose([*needed, *finder.library, *self._pool.positional_faithfulness, *hints])
        places, stems = self._evidence.places, [each.stem for each in mappings]
        self._needed = [places[each] for each in needed]
        self._selection = Selection(self._evidence, self._needed, stems, finder.effort)
        self._order = [places[each] for each in dict.fromkeys([*hints, *needed])]
        self._seeded, self._begun = set[int](), False
        finder.effort.spent += _FOR_A_WORD * len(self._evidence.pairs)

    def _found(self, order: Order) -> Found:
        constraints = tuple(self._evidence.proposals[each] for each in order)
        complexity = float(self._evidence.complexities[order].sum())
        return Found(constraints, self._operations, complexity, frozenset(self._selection.exceptions(order)))

    def _improve(self, most: int = 1) -> None:
        """Improve the ranking, with up to `most` constraints taken out together in exchange for others."""
        self._order = self._selection.improved(self._order, most)

    def _price(self, wanted: Sets, seeds: int) -> bool:
        """Propose constraints for some pairs, and say whether there was any seed left to try."""
        known = len(self._seeded)
        for_a_seed = _FOR_A_SHAPE * len(self._pool.shapes) * len(self._finder.likeness.inventory) ** 2
        for shortlist in shortlists(self._evidence, self._pool.shapes, wanted, self._seeded, seeds):
            self._finder.effort.spent += for_a_seed + _FOR_A_CHUNK * len(shortlist) * len(wanted)
            if self._finder.effort.exhausted:
                break
        return len(self._seeded) > known

    def _fit(self, rounds: int) -> None:
        """In each round, propose constraints for the pairs that are still wrong, and rank those that help."""
        for _ in range(rounds):
            before = self._order
            if self._finder.effort.exhausted or not self._price(self._selection.wrong(before), _SEEDS):
                break
            self._improve(0)
            if self._order == before:
                break

    def rough(self) -> Found | None:
        """Find a first grammar quickly, to have something to show."""
        self._begin()
        return next(self._checks(np.inf), None)

    def _begin(self) -> None:
        if not self._begun:
            self._begun = True
            self._improve(0)
            self._fit(_PRICING_ROUNDS)

    def sketched(self) -> Found:
        """Find a grammar that tells each winner from its neighbours. Some other candidate may yet beat it."""
        self._begin()
        self._improve()
        self._fit(1)
        return self._found(self._selection.pruned(self._order))

    def simplify(self) -> None:
        """For each constraint, propose others that could do its work, and try the slower exchanges."""
        selection, order = self._selection, self._order
        for constraint in order:
            if not self._finder.effort.past():
                self._seeded.clear()
                rest = [each for each in order if each != constraint]
                self._price(selection.wrong(rest) & ~selection.wrong(order), 1)
        self._improve(2)

    def restart(self, kept: Sequence[Proposal]) -> None:
        """Begin again from only some constraints, with the benefit of all that have been proposed so far."""
        self._order = list(dict.fromkeys([*map(self._evidence.places.__getitem__, kept), *self._needed]))
        self._seeded.clear()
        self._improve(0)
        self._fit(1)
        self._improve()

    def proved(self, worth: float = np.inf) -> Found | None:
        """Add whatever else beats a winner, until the grammar's exceptions are known for certain.

        It gives up once the grammar is longer than it is `worth`.
        """
        return min(self._checks(worth), key=lambda each: each.length, default=None)

    def _checks(self, worth: float) -> Iterator[Found]:
        """Yield the grammar with its true exceptions, add the losers that it had not met, and refit it."""
        for _ in range(_CHECKING_ROUNDS):
            found = self._found(order := self._selection.pruned(self._order))
            if found.length >= worth:
                return
            try:
                errors = self._finder.errors(found, self.mappings)
            except TooManyStates as error:
                self._evidence.complexities[order[error.constraint]] = np.inf
                self._order = [each for each in order if each != order[error.constraint]]
                self._improve()
                continue
            yield found._replace(exceptions=frozenset(errors))
            if not (new := {word: each for word, each in errors.items() if word not in found.exceptions}):
                return
            if self._finder.effort.exhausted:
                return
            self._evidence.add_losers(new)
            for word, losers in new.items():
                self._neighbourhood.remember(self.mappings[word], losers)
            self._fit(1)
            self._improve()
