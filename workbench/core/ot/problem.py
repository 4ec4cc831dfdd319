"""The learning problem (2.17): constraints, a source of candidates for each input, and what was observed."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import repeat
from operator import attrgetter
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from workbench.core.ot.bits import flags, members, set_of
from workbench.core.ot.constraint import Constraint, Fixed
from workbench.core.ot.derivations.stage import Derived
from workbench.core.ot.erc import Ercs, minimal_conflict
from workbench.core.ot.evaluation.pooling import Competitions
from workbench.core.ot.hierarchy import Hierarchy
from workbench.core.ot.pairs import Pair, pair_ercs, pair_rows
from workbench.core.ot.probing import counterexample
from workbench.core.ot.source import Listed, Source
from workbench.core.ot.tableau import Candidate, Tableau, TypedTableau
from workbench.core.ot.violations import Floats, Indices


class Datum(NamedTuple):
    """An observation. A full structural description is a datum with a single parse."""

    tableau: int  # the place of its input
    form: str
    parses: tuple[int, ...]  # the rows that are listed for it
    frequency: float


def observations(index: int, tableau: Tableau, frequencies: Floats, hidden: bool) -> list[Datum]:
    """Turn the frequencies of a tableau's rows into data.

    If structure is hidden, the rows that sound alike are one datum, with the sum of their frequencies.
    """
    rows = frequencies.nonzero()[0].tolist()
    if not hidden:
        return [Datum(index, tableau.forms[row], (row,), frequencies.item(row)) for row in rows]
    heard: dict[str, float] = {}
    for row in rows:
        heard[tableau.overts[row]] = heard.get(tableau.overts[row], 0) + frequencies.item(row)
    return [Datum(index, overt, tableau.parses[overt], frequency) for overt, frequency in heard.items()]


@dataclass(frozen=True, eq=False)
class Problem:
    """The data say what was heard, and the sources say what else could have been said.

    `pairs`, `ercs` and `competitions` cover the candidates that are listed. Work that needs them to cover
    every candidate that matters starts from `with_contenders`.
    """

    constraints: tuple[Constraint, ...]
    sources: tuple[Source, ...]
    data: tuple[Datum, ...] = ()  # in the order of their inputs
    fixed: Fixed = ()
    hidden: bool = False  # the learner hears only the overt part of what is attested
    left_out: int = 0  # attested forms that no candidate has, and that no learner therefore hears
    beyond_gen: tuple[tuple[str, str], ...] = ()  # the input and output of those that Gen does not build

    @classmethod
    def typed(
        cls,
        constraints: tuple[Constraint, ...],
        tableaux: Sequence[TypedTableau],
        fixed: Fixed = (),
        hidden: bool = False,
        left_out: int = 0,
    ) -> "Problem":
        """Take a typed table apart into its candidates and its observations."""
        return cls.of_typed(
            constraints, list(map(Listed, repeat(constraints), tableaux)), fixed, hidden, left_out
        )

    @classmethod
    def of_typed(
        cls,
        constraints: tuple[Constraint, ...],
        sources: Sequence[Source],
        fixed: Fixed = (),
        hidden: bool = False,
        left_out: int = 0,
    ) -> "Problem":
        """Do the same for sources whose tableaux are typed."""
        data: list[Datum] = []
        for index, each in enumerate(sources):
            assert isinstance(each.tableau, TypedTableau)
            data += observations(index, each.tableau, each.tableau.frequencies, hidden)
        return cls(constraints, tuple(sources), tuple(data), fixed, hidden, left_out)

    @cached_property
    def tableaux(self) -> tuple[Tableau, ...]:
        """These hold the candidates that are listed for each input."""
        return tuple(map(attrgetter("tableau"), self.sources))

    @cached_property
    def complete(self) -> bool:
        """This is true if the tableaux are all of Gen."""
        return all(each.complete for each in self.sources)

    @cached_property
    def lists_contenders(self) -> bool:
        """This is true if no source could come up with a winner that its tableau lacks."""
        return all(issubclass(kind, Listed) for kind in set(map(type, self.sources)))

    @property
    def derives(self) -> bool:
        """This is true if outputs come by derivations, so that only a grammar can say what they are."""
        return bool(self.sources) and isinstance(self.sources[0], Derived)

    @property
    def levels(self) -> tuple[str, ...]:
        """These are the names of the levels, if each has a ranking of its own."""
        return first.levels if self.sources and isinstance(first := self.sources[0], Derived) else ()

    @property
    def ranked(self) -> tuple[Constraint, ...]:
        """These are the constraints to rank. Where there are levels, each has its own copy of them."""
        copies = (
            replace(each, name=f"{each.name} ({level})", short=each.short and f"{each.short} ({level})")
            for level in self.levels
            for each in self.constraints
        )
        return tuple(copies) or self.constraints

    @cached_property
    def with_contenders(self) -> "Problem":
        """This is the problem with every candidate listed that can win, or be the best parse of a datum."""
        if self.lists_contenders:
            return self
        return self.with_sources(
            source.with_contenders(self.overts(index)) for index, source in enumerate(self.sources)
        )

    def with_sources(self, grown: Iterable[Source]) -> "Problem":
        """Return the problem with sources that list more candidates, below those that they had.

        If they are the very sources that it has, it is returned as it is.
        """
        if (sources := tuple(grown)) == self.sources:
            return self
        data = tuple(self.heard_in(sources[each.tableau].tableau, each) for each in self.data)
        return replace(self, sources=sources, data=data)

    def so_far(self) -> "Problem":
        """Return the problem with only the candidates that are known, for work that has to list them."""
        return self.with_sources(each.so_far() for each in self.sources)

    def heard_in(self, tableau: Tableau, datum: Datum) -> Datum:
        """A tableau that has grown may list further parses of a datum."""
        return datum._replace(parses=tableau.parses[datum.form]) if self.hidden else datum

    def overts(self, index: int) -> list[str]:
        """Return the forms heard for an input, if their structure is hidden."""
        return [each.form for each in self.attested(index)] if self.hidden else []

    def attested(self, index: int) -> Sequence[Datum]:
        """Return the data of one input, in the order of their rows."""
        place = attrgetter("tableau")
        return self.data[bisect_left(self.data, index, key=place) : bisect_right(self.data, index, key=place)]

    def row_frequencies(self, index: int) -> Floats:
        """Return the frequency of each listed row. That of an overt form stands at its first parse."""
        frequencies = np.zeros(len(self.sources[index].tableau))
        for datum in self.attested(index):
            frequencies[datum.parses[0]] = datum.frequency
        return frequencies

    @cached_property
    def frequencies(self) -> Floats:
        """This holds the frequency of each datum."""
        return np.array([datum.frequency for datum in self.data])

    def sampled(self, tokens: int) -> "Problem":
        """Return the problem with exactly so many tokens, as nearly in proportion as whole numbers allow."""
        running = np.round(np.cumsum(self.frequencies) / self.frequencies.sum() * tokens)
        counts = zip(self.data, np.diff(running, prepend=0).tolist(), strict=True)
        return self.attesting(datum._replace(frequency=count) for datum, count in counts if count)

    def attesting(self, data: Iterable[Datum]) -> "Problem":
        """Return the same candidates with these data in place of its own."""
        return replace(self, data=tuple(data))

    def parse(self, datum: Datum) -> Candidate:
        """Return the first parse of a datum. It is the only one unless structure is hidden."""
        return self.sources[datum.tableau].tableau.candidate(datum.parses[0])

    @cached_property
    def competitions(self) -> Competitions:
        return Competitions([each.violations for each in self.tableaux])

    @cached_property
    def winners(self) -> tuple[Datum, ...]:
        """A learner that is blind to variation takes each input's most frequent datum, the first on a tie."""
        best: dict[int, Datum] = {}
        for datum in self.data:
            if datum.tableau not in best or datum.frequency > best[datum.tableau].frequency:
                best[datum.tableau] = datum
        return tuple(best.values())

    @cached_property
    def varies(self) -> bool:
        """This is true if some input has attested outputs that no one total ranking could all produce."""
        if self.derives or (self.hidden and not self.lists_contenders):
            return len(self.data) > len(self.winners)
        winners = {datum.tableau: datum for datum in self.winners}
        for datum in self.data:
            marks, winner = self.tableaux[datum.tableau].violations, winners[datum.tableau]
            if datum is not winner and not (marks[list(datum.parses)] == marks[winner.parses[0]]).all():
                return True
        return False

    @cached_property
    def ambiguous(self) -> bool:
        """This is true if some datum has more than one parse, or may have one that is not listed."""
        return any(len(datum.parses) > 1 for datum in self.data) or (
            self.hidden and not self.lists_contenders
        )

    @cached_property
    def pairs(self) -> Indices:
        """Each winner is set against each listed rival, in a line with their tableau and their two rows."""
        return pair_rows(self.tableaux, _rows_of(self.winners))

    @cached_property
    def ercs(self) -> Ercs:
        """These are the ERCs of `pairs`, in the same order."""
        return pair_ercs(self.tableaux, _rows_of(self.winners), len(self.constraints))

    @cached_property
    def fixed_ercs(self) -> Ercs:
        return Ercs.of_fixed(self.fixed, len(self.constraints))

    def pair(self, index: int) -> Pair:
        """Return the pair at this place in `pairs`."""
        return self.pair_at(*self.pairs[index].tolist())

    def pair_at(self, tableau: int, winner: int, loser: int) -> Pair:
        """Return the pair that two rows of a tableau make."""
        listed = self.sources[tableau].tableau
        return Pair(tableau, listed.candidate(winner), listed.candidate(loser))

    def describe(self, pair: Pair) -> dict[str, Any]:
        input = self.sources[pair.tableau].tableau.input
        return {"input": input, "winner": pair.winner.form, "loser": pair.loser.form}

    def describe_data(self, data: Iterable[Datum]) -> list[dict[str, Any]]:
        return [
            {"input": self.tableaux[each.tableau].input, "form": each.form, "frequency": each.frequency}
            for each in data
        ]

    @cached_property
    def ties(self) -> list[Pair]:
        """In these pairs an unattested loser has the winner's marks, so no ranking tells the two apart."""
        return [
            self.pair_at(tableau, winner, loser)
            for tableau, winner, loser in (self.pairs[each].tolist() for each in members(self.ercs.blank))
            if not any(loser in datum.parses for datum in self.attested(tableau))
        ]

    def has_no_rival(self, datum: Datum) -> bool:
        """Say whether every candidate for its input is a parse of it, so that any grammar gets it right."""
        source = self.sources[datum.tableau]
        return source.complete and len(datum.parses) == len(source.tableau)

    @cached_property
    def unrivalled(self) -> list[Datum]:
        return list(filter(self.has_no_rival, self.data))

    def conflict(self) -> tuple[tuple[Pair, ...], bool]:
        """Find pairs that no ranking satisfies, with none to spare, and say if fixed rankings take part."""
        found = minimal_conflict(self.ercs + self.fixed_ercs)
        pairs = tuple(self.pair(each) for each in found if each < self.ercs.count)
        return pairs, len(pairs) < len(found)

    def conflict_among(self, pairs: Sequence[Pair]) -> tuple[list[int], bool]:
        """Find such a conflict among these pairs alone, and give it as places in their list."""
        fixed = ercs = self.fixed_ercs
        for pair in pairs:
            ercs = ercs.plus(pair.erc)
        found = minimal_conflict(ercs)
        places = [each - fixed.count for each in found if each >= fixed.count]
        return places, len(places) < len(found)

    def produces(self, hierarchy: Hierarchy, datum: Datum) -> bool:
        """Say whether every total refinement of the hierarchy makes a parse of the datum optimal."""
        source = self.sources[datum.tableau]
        if isinstance(source, Listed):
            return not source.tableau.filters.counterexample(set_of(datum.parses), hierarchy)
        return self.error(hierarchy, datum) is None

    def error(self, hierarchy: Hierarchy, datum: Datum) -> Candidate | None:
        """Ask for what some total refinement says in place of a datum, if any says something else."""
        source = self.sources[datum.tableau]
        rival = source.rival(self.parse(datum), hierarchy)
        # Each refinement may choose another parse, so to beat the first is not enough.
        return counterexample(source, datum.form, hierarchy) if rival and self.hidden else rival

    def wrong(self, hierarchy: Hierarchy) -> list[Datum]:
        """Return the data that some total refinement of the hierarchy fails to produce."""
        return [self.data[each] for each in self._failing(hierarchy).nonzero()[0].tolist()]

    def _failing(self, hierarchy: Hierarchy) -> NDArray[np.bool_]:
        if hierarchy not in self._last_judged:
            self._last_judged.clear()
            self._last_judged[hierarchy] = self._judge(hierarchy)
        return self._last_judged[hierarchy]

    @cached_property
    def _last_judged(self) -> dict[Hierarchy, NDArray[np.bool_]]:
        """The latest verdict is kept, because step after step asks about the same hierarchy."""
        return {}

    @property
    def is_judged_at_once(self) -> bool:
        """This is true if one operation on the ERCs judges all the data. Otherwise each takes a search."""
        return self.lists_contenders and not self.ambiguous

    def _judge(self, hierarchy: Hierarchy) -> NDArray[np.bool_]:
        if not self.is_judged_at_once:
            return np.array([not self.produces(hierarchy, datum) for datum in self.data], np.bool_)
        ercs, datum_of_erc = self._ercs_of_all_data
        failing = np.zeros(len(self.data), np.bool_)
        failing[datum_of_erc[flags(ercs.unsatisfied(hierarchy), ercs.count)]] = True
        return failing

    def informative(self, hierarchy: Hierarchy) -> NDArray[np.bool_]:
        """Say, for each of `pairs`, whether some total refinement of the hierarchy prefers its loser."""
        return flags(self.ercs.unsatisfied(hierarchy), self.ercs.count)

    def share_right(self, hierarchy: Hierarchy) -> float:
        """Return the share of attested tokens that come out right under every total refinement."""
        return self.share_without(self._failing(hierarchy))

    def share_without(self, failing: NDArray[np.bool_]) -> float:
        """Return the share of attested tokens that is left when the flagged data are taken away."""
        total = self.frequencies.sum()
        return float(1 - self.frequencies[failing].sum() / total) if total else 1.0

    @cached_property
    def _ercs_of_all_data(self) -> tuple[Ercs, Indices]:
        """These ERCs include those of minority variants. With them comes the datum behind each."""
        if len(self.data) == len(self.winners):
            ercs = self.ercs
        else:
            ercs = pair_ercs(self.tableaux, _rows_of(self.data), len(self.constraints))
        rivals = [len(self.tableaux[datum.tableau]) - 1 for datum in self.data]
        return ercs, np.repeat(np.arange(len(self.data)), rivals)


def _rows_of(data: Iterable[Datum]) -> list[tuple[int, int]]:
    return [(datum.tableau, datum.parses[0]) for datum in data]
