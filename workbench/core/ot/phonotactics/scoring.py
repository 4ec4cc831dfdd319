"""Scoring words that the grammar never heard, and setting the scores beside people's judgements."""

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from workbench.core.ot.evaluation.harmony import harmonies
from workbench.core.ot.phonotactics.document import Nonce, PhonotacticDocument
from workbench.core.ot.phonotactics.marking import Marks
from workbench.core.ot.phonotactics.word_list import read_each
from workbench.core.ot.violations import Floats

_DECIMALS = 9  # Sums of the same weights in another order must still tie.


class Scores(NamedTuple):
    words: list[Nonce]  # those that can be read, in their order
    marks: Marks
    harmonies: Floats
    bigrams: Floats | None  # log probabilities, if there is a list to count bigrams in
    left_out: list[tuple[str, str]]  # each other word, and why


def scores(document: PhonotacticDocument, words: Sequence[Nonce]) -> Scores:
    document.require_definitions()
    read, causes = read_each((each.form for each in words), document.inventory)
    marks, bigrams = document.marks(segments := list(read.values())), document.bigrams
    return Scores(
        [words[each] for each in read],
        marks,
        harmonies(marks, np.array(document.grammar.numbers)).round(_DECIMALS) + 0.0,
        bigrams.log_probabilities(segments).round(_DECIMALS) if bigrams else None,
        [(words[each].form, cause) for each, cause in causes.items()],
    )


def ranks(values: Floats) -> Floats:
    """Rank from 1 up. Equal values share the mean of their ranks."""
    _, places, counts = np.unique(values, return_inverse=True, return_counts=True)
    shared: Floats = (counts.cumsum() - (counts - 1) / 2)[places]
    return shared


def pearson(these: Floats, those: Floats) -> float:
    """This is NaN if either does not vary."""
    return float(np.corrcoef(these, those)[0, 1]) if np.ptp(these) and np.ptp(those) else math.nan


def spearman(these: Floats, those: Floats) -> float:
    return pearson(ranks(these), ranks(those))


def auc(better: Floats, worse: Floats) -> float:
    """Say how often one of the first scores higher than one of the second. A tie counts half."""
    own = ranks(np.concatenate([better, worse]))[: len(better)]
    return float((own.mean() - (len(better) + 1) / 2) / len(worse))
