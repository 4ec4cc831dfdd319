"""T-orders (Anttila & Andrus 2006): "every language that has this mapping also has that one"."""

import numpy as np
from numpy.typing import NDArray

from workbench.core.ot.analysis.limits import TooLarge
from workbench.core.ot.analysis.typology import Typology

MOST_IMPLICATIONS = 1_000_000
MOST_COMPARISONS = 5_000_000_000  # languages, times inputs squared
NO_IMPLICATIONS = np.zeros((0, 4), np.intp)


def t_order(typology: Typology) -> NDArray[np.intp]:
    """Return a line for each implication, with the tableau and row of its premise and of its consequence.

    An output that every language has is implied by anything, and is left out.
    """
    if not typology.whole:
        raise TooLarge("a t-order needs every language, and these are only a sample")
    varying = np.flatnonzero([len(rows) > 1 for rows in typology.possible])
    if len(typology) * len(varying) ** 2 > MOST_COMPARISONS:
        raise TooLarge(f"the t-order would take more than {MOST_COMPARISONS:,} comparisons, which is the cap")
    winners = np.ascontiguousarray(typology.winners[:, varying])
    found, count = [NO_IMPLICATIONS], 0
    for place, tableau in enumerate(varying.tolist()):
        for row in typology.possible[tableau]:
            languages = winners[winners[:, place] == row]
            agreed = (languages == languages[0]).all(axis=0)
            agreed[place] = False
            lines = np.empty((agreed.sum(), NO_IMPLICATIONS.shape[1]), np.intp)
            lines[:, :2], lines[:, 2], lines[:, 3] = (tableau, row), varying[agreed], languages[0, agreed]
            found.append(lines)
            if (count := count + len(lines)) > MOST_IMPLICATIONS:
                raise TooLarge(
                    f"the t-order has more than {MOST_IMPLICATIONS:,} implications, which is the cap"
                )
    return np.concatenate(found)
