"""The learning problem (2.17): constraints, candidate sets and attested data.

Explicit tables and generated systems both arrive here as finite tableaux, so every learner and
analysis works on both.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from workbench.core.ot.bits import flags, members, set_of
from workbench.core.ot.constraint import Constraint, Fixed
from workbench.core.ot.erc import Erc, Ercs, minimal_conflict
from workbench.core.ot.hierarchy import Hierarchy
from workbench.core.ot.pooling import Contests
from workbench.core.ot.tableau import Tableau


class Datum(NamedTuple):
    """Something attested. A full structural description is a datum with a single parse."""

    tableau: int
    form: str
    parses: tuple[int, ...]
    frequency: float


class Pair(NamedTuple):
    """A winner and a loser, as rows of one tableau."""

    tableau: int
    winner: int
    loser: int


@dataclass(frozen=True, eq=False)
class Problem:
    constraints: tuple[Constraint, ...]
    tableaux: tuple[Tableau, ...]
    fixed: Fixed = ()
    hidden: bool = False  # the learner hears only the overt part of what is attested
    left_out: int = 0  # attested forms that no candidate has, and that no learner therefore hears

    def attested(self, index: int) -> list[Datum]:
        """The data of one tableau, in the order of its rows."""
        tableau = self.tableaux[index]
        rows = tableau.frequencies.nonzero()[0].tolist()
        if not self.hidden:
            return [Datum(index, tableau.forms[row], (row,), float(tableau.frequencies[row])) for row in rows]
        heard: dict[str, float] = {}
        for row in rows:
            heard[tableau.overts[row]] = heard.get(tableau.overts[row], 0) + float(tableau.frequencies[row])
        return [Datum(index, overt, tableau.parses[overt], frequency) for overt, frequency in heard.items()]

    @cached_property
    def data(self) -> tuple[Datum, ...]:
        return tuple(datum for index in range(len(self.tableaux)) for datum in self.attested(index))

    @cached_property
    def frequencies(self) -> NDArray[np.float64]:
        """Those of `data`."""
        return np.array([datum.frequency for datum in self.data])

    def sampled(self, tokens: int) -> "Problem":
        """The problem with exactly so many tokens, as nearly in its proportions as whole numbers allow."""
        running = np.round(np.cumsum(self.frequencies) / self.frequencies.sum() * tokens)
        counts = zip(self.data, np.diff(running, prepend=0).tolist(), strict=True)
        return self.attesting(datum._replace(frequency=count) for datum, count in counts)

    def attesting(self, data: Iterable[Datum]) -> "Problem":
        """The same candidates with only these data, each on its first parse."""
        frequencies = [np.zeros(len(each)) for each in self.tableaux]
        for datum in data:
            frequencies[datum.tableau][datum.parses[0]] = datum.frequency
        return replace(self, tableaux=tuple(map(Tableau.attested, self.tableaux, frequencies)))

    @cached_property
    def contests(self) -> Contests:
        return Contests([each.violations for each in self.tableaux])

    @cached_property
    def winners(self) -> tuple[Datum, ...]:
        """For learners blind to variation: each tableau's most frequent datum, the first on a tie."""
        best: dict[int, Datum] = {}
        for datum in self.data:
            if datum.tableau not in best or datum.frequency > best[datum.tableau].frequency:
                best[datum.tableau] = datum
        return tuple(best.values())

    @cached_property
    def varies(self) -> bool:
        """Whether some input has attested outputs that no one total ranking could all produce."""
        winners = {datum.tableau: datum for datum in self.winners}
        for datum in self.data:
            marks, winner = self.tableaux[datum.tableau].violations, winners[datum.tableau]
            if datum is not winner and not (marks[list(datum.parses)] == marks[winner.parses[0]]).all():
                return True
        return False

    @cached_property
    def ambiguous(self) -> bool:
        """Whether some datum has more than one parse."""
        return any(len(datum.parses) > 1 for datum in self.data)

    @cached_property
    def pairs(self) -> NDArray[np.intp]:
        """A (tableau, winner, loser) row for each rival of each fully structured winner."""
        return self._pairs_of(self.winners)

    @cached_property
    def ercs(self) -> Ercs:
        """The ERCs of `pairs`, in that order."""
        return self._ercs_of(self.winners)

    @cached_property
    def fixed_ercs(self) -> Ercs:
        return Ercs.of_fixed(self.fixed, len(self.constraints))

    def pair(self, index: int) -> Pair:
        return Pair(*self.pairs[index].tolist())

    def erc(self, pair: Pair) -> Erc:
        marks = self.tableaux[pair.tableau].violations
        return Erc.of(marks[pair.winner], marks[pair.loser])

    def describe(self, pair: Pair) -> dict[str, Any]:
        tableau = self.tableaux[pair.tableau]
        return {
            "input": tableau.input,
            "winner": tableau.forms[pair.winner],
            "loser": tableau.forms[pair.loser],
        }

    def describe_data(self, data: Iterable[Datum]) -> list[dict[str, Any]]:
        return [
            {"input": self.tableaux[each.tableau].input, "form": each.form, "frequency": each.frequency}
            for each in data
        ]

    @cached_property
    def ties(self) -> list[Pair]:
        """Pairs whose unattested loser has the winner's marks, so that no ranking tells them apart."""
        differ = self.ercs.demanding
        for favoured in self.ercs.w:
            differ |= favoured
        pairs = map(self.pair, members((1 << self.ercs.count) - 1 & ~differ))
        return [pair for pair in pairs if not self.tableaux[pair.tableau].frequencies[pair.loser]]

    def has_no_rival(self, datum: Datum) -> bool:
        """Whether every candidate of its tableau is a parse of it, so that any grammar gets it right."""
        tableau = self.tableaux[datum.tableau]
        return tableau.gen is None and len(datum.parses) == len(tableau)

    @cached_property
    def unrivalled(self) -> list[Datum]:
        return list(filter(self.has_no_rival, self.data))

    def conflict(self) -> tuple[tuple[Pair, ...], bool]:
        """Pairs that no ranking satisfies, with none to spare, and whether fixed rankings take part."""
        found = minimal_conflict(self.ercs + self.fixed_ercs)
        pairs = tuple(self.pair(each) for each in found if each < self.ercs.count)
        return pairs, len(pairs) < len(found)

    def conflict_among(self, pairs: Sequence[Pair]) -> tuple[list[int], bool]:
        """The same for these pairs alone, given as places among them."""
        fixed = ercs = self.fixed_ercs
        for pair in pairs:
            ercs = ercs.plus(self.erc(pair))
        found = minimal_conflict(ercs)
        places = [each - fixed.count for each in found if each >= fixed.count]
        return places, len(places) < len(found)

    def produces(self, hierarchy: Hierarchy, datum: Datum) -> bool:
        """Whether every total refinement of the hierarchy makes a parse of the datum optimal."""
        return not self.tableaux[datum.tableau].sieve.upset(set_of(datum.parses), hierarchy)

    def wrong(self, hierarchy: Hierarchy) -> list[Datum]:
        """The data that some total refinement of the hierarchy fails to produce."""
        return [self.data[each] for each in self._failing(hierarchy).nonzero()[0].tolist()]

    def _failing(self, hierarchy: Hierarchy) -> NDArray[np.bool_]:
        if hierarchy not in self._last_judged:
            self._last_judged.clear()
            self._last_judged[hierarchy] = self._judge(hierarchy)
        return self._last_judged[hierarchy]

    @cached_property
    def _last_judged(self) -> dict[Hierarchy, NDArray[np.bool_]]:
        """Step after step asks about the same hierarchy."""
        return {}

    def _judge(self, hierarchy: Hierarchy) -> NDArray[np.bool_]:
        if self.ambiguous:
            return np.array([not self.produces(hierarchy, datum) for datum in self.data])
        ercs, owners = self._conditions
        failing = np.zeros(len(self.data), np.bool_)
        failing[owners[flags(ercs.unsatisfied(hierarchy), ercs.count)]] = True
        return failing

    def erring(self, hierarchy: Hierarchy) -> NDArray[np.bool_]:
        """For each of `pairs`, whether some total refinement of the hierarchy prefers its loser."""
        return flags(self.ercs.unsatisfied(hierarchy), self.ercs.count)

    def share_right(self, hierarchy: Hierarchy) -> float:
        """The share of attested tokens that come out right under every total refinement."""
        return self.share_without(self._failing(hierarchy))

    def share_without(self, failing: NDArray[np.bool_]) -> float:
        """The share of attested tokens that is left without some of `data`."""
        total = self.frequencies.sum()
        return float(1 - self.frequencies[failing].sum() / total) if total else 1.0

    @cached_property
    def _conditions(self) -> tuple[Ercs, NDArray[np.intp]]:
        """The ERCs of all data, minority variants too, and the datum behind each."""
        ercs = self.ercs if len(self.data) == len(self.winners) else self._ercs_of(self.data)
        rivals = [len(self.tableaux[datum.tableau]) - 1 for datum in self.data]
        return ercs, np.repeat(np.arange(len(self.data)), rivals)

    def _pairs_of(self, data: tuple[Datum, ...]) -> NDArray[np.intp]:
        sizes = np.array([len(self.tableaux[datum.tableau]) - 1 for datum in data], np.intp)
        heads = np.array([(datum.tableau, datum.parses[0]) for datum in data], np.intp).reshape(-1, 2)
        heads = np.repeat(heads, sizes, axis=0)
        losers = np.arange(len(heads)) - np.repeat(np.cumsum(sizes) - sizes, sizes)
        return np.column_stack([heads, losers + (losers >= heads[:, 1])])

    def _ercs_of(self, data: tuple[Datum, ...]) -> Ercs:
        signs = [np.zeros((0, len(self.constraints)), np.int8)]
        for datum in data:
            marks, winner = self.tableaux[datum.tableau].violations, datum.parses[0]
            compared = np.sign(marks - marks[winner]).astype(np.int8)
            signs += compared[:winner], compared[winner + 1 :]
        return Ercs.of(np.concatenate(signs))
