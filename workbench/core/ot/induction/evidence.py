"""Winner-loser pairs, and which of them each constraint that has been proposed prefers."""

from collections.abc import Iterable, Sequence

import numpy as np
from numpy.typing import NDArray

from workbench.core.ot.induction.mappings import Correspondences
from workbench.core.ot.induction.shapes import Proposal, View
from workbench.core.ot.induction.tokens import Contests, Sets, packed
from workbench.core.ot.violations import Floats, Indices

# A constraint that attested forms violate is a poorer generalisation. The first number is the most that this
# adds to its complexity, in features, and the second is how many violating forms add half of that.
_UNTRUE, _HALF_UNTRUE = 0.9, 3
_AT_ONCE = 512  # constraints, whose marks then stay in the processor's cache


class Evidence:
    """Both the pairs and the constraints can be added to. Each is known by its place."""

    def __init__(self, words: Sequence[Sequence[Correspondences]]) -> None:
        """Each word is given as its winner and then its losers."""
        self.winners = [each[0] for each in words]
        self.contests = [Contests(words)]
        self.owners: Indices = self.contests[0].owners  # the word of each chunk of pairs
        self.pairs: Sets = self.contests[0].pairs
        self.proposals: list[Proposal] = []
        self.places: dict[Proposal, int] = {}
        self.complexities: Floats = np.zeros(0)
        # Each constraint has a set of the pairs in which it prefers the winner, and one for the loser.
        self.w = self.l = np.zeros((0, len(self.pairs)), np.uint64)

    def propose(self, proposals: Iterable[Proposal]) -> None:
        if not (new := [each for each in dict.fromkeys(proposals) if each not in self.places]):
            return
        self.places.update((each, place) for place, each in enumerate(new, len(self.proposals)))
        self.proposals += new
        found = [_preferences(each, new) for each in self.contests]
        self.w = np.vstack([self.w, np.hstack([w for w, _, _ in found])])
        self.l = np.vstack([self.l, np.hstack([l for _, l, _ in found])])  # noqa: E741
        violators = found[0][2]
        untrue = _UNTRUE * violators / (violators + _HALF_UNTRUE)
        self.complexities = np.append(self.complexities, [each.complexity for each in new] + untrue)

    def add_losers(self, losers: dict[int, list[Correspondences]]) -> None:
        """The losers are given by the place of their word."""
        self.contests.append(more := Contests([[self.winners[word], *each] for word, each in losers.items()]))
        self.owners = np.append(self.owners, np.array(list(losers))[more.owners])
        self.pairs = np.append(self.pairs, more.pairs)
        w, l, _ = _preferences(more, self.proposals)  # noqa: E741
        self.w, self.l = np.hstack([self.w, w]), np.hstack([self.l, l])

    def words_of(self, pairs: Sets) -> set[int]:
        return set(self.owners[pairs != 0].tolist())


def _preferences(contests: Contests, proposals: Sequence[Proposal]) -> tuple[Sets, Sets, Floats]:
    """Return the sets of W and of L, and for markedness the number of winners that violate it."""
    w, l = np.zeros((2, len(proposals), len(contests.pairs)), np.uint64)  # noqa: E741
    violators, by_view = np.zeros(len(proposals)), dict[View, list[int]]()
    for place, each in enumerate(proposals):
        by_view.setdefault(each.view, []).append(place)
    for view, every in by_view.items():
        tokens = contests.tokens(view)
        for places in (every[start : start + _AT_ONCE] for start in range(0, len(every), _AT_ONCE)):
            marking = _marking(tokens.kinds, [proposals[each] for each in places])
            differences = tokens.differences @ marking
            w[places], l[places] = packed(differences > 0), packed(differences < 0)
            if view.length:
                violators[places] = np.count_nonzero(tokens.winners @ marking, axis=0)
    return w, l, violators


def _marking(kinds: NDArray[np.uint8], proposals: Sequence[Proposal]) -> NDArray[np.int8]:
    """Say, with a row for each token and a column for each constraint, which marks which."""
    marking = np.ones((len(kinds), len(proposals)), np.bool_)
    for numbers, masks in zip(kinds.T, zip(*(each.masks for each in proposals), strict=True), strict=True):
        marking &= np.array(masks).T.copy()[numbers]
    related: dict[int, list[int]] = {}
    for place, each in enumerate(proposals):
        related.setdefault(id(each.relation), []).append(place)
    for places in related.values():
        if (relation := proposals[places[0]].relation) is not None:
            marking[:, places] &= relation[kinds[:, 0], kinds[:, 1]][:, None]
    return marking.view(np.int8)
