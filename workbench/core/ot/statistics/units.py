"""Dividing the data into folds, and resampling them: by token, by input, or by a label such as speaker."""

import numpy as np

from workbench.core.errors import InputError
from workbench.core.ot.document import OtDocument
from workbench.core.ot.statistics.study import Study
from workbench.core.ot.study_plan import INPUT, TOKEN
from workbench.core.ot.violations import Floats, Indices
from workbench.core.wording import quoted

MOST_TOKENS = 10**9 - 1  # that numpy can deal out


def find_label(document: OtDocument, name: str, others: tuple[str, ...]) -> str:
    """Return the heading of a label. `others` are what else the user could have meant."""
    for each in sorted(document.label_names, key=lambda each: each != name):
        if each.casefold() == name.casefold():
            return each
    known = ", ".join((*others, *document.label_names))
    raise InputError(f"the data have no label {quoted(name)}; choose from {known}")


def labels_of(document: OtDocument, tableau: int, name: str) -> list[str]:
    """Give a label for each row. One that only the first row has, as with an input, is for them all."""
    labels = [each.strip() for each in document.tableaux[tableau].label(name)]
    return labels if any(labels[1:]) else labels[:1] * len(labels)


class Units:
    """Data that share a label, or an input, stay together. So do tableaux with inputs spelled alike."""

    def __init__(self, study: Study, by: str) -> None:
        self._frequencies, problem = study.frequencies, study.problem
        self._of_datum: Indices | None = None
        if by == TOKEN:
            if not study.counts_tokens or study.tokens > MOST_TOKENS:
                cause = f"are more than {MOST_TOKENS:,}" if study.counts_tokens else "are not whole numbers"
                raise InputError(f"the frequencies {cause}, so they cannot be divided by token; choose input")
            self.count = int(study.tokens)
        else:
            if by == INPUT:
                names = [problem.tableaux[each.tableau].input for each in problem.data]
            else:
                label = find_label(study.document, by, (TOKEN, INPUT))
                names = [
                    labels_of(study.document, each.tableau, label)[each.parses[0]] for each in problem.data
                ]
                if "" in names:
                    datum = problem.data[names.index("")]
                    input = problem.tableaux[datum.tableau].input
                    raise InputError(f"{quoted(datum.form)}, for {quoted(input)}, has no {label}")
            kinds, self._of_datum = np.unique(names, return_inverse=True)
            self.count = len(kinds)
        if self.count < 2:
            raise InputError(f"the data have only one {by}, so they cannot be divided that way")

    def folds(self, count: int, seed: int) -> list[Floats]:
        """Deal the units out evenly, and return the frequencies that each fold holds."""
        chance, count = np.random.default_rng(seed), min(count, self.count)
        if self._of_datum is not None:
            fold_of_datum = (chance.permutation(self.count) % count)[self._of_datum]
            return [np.where(fold_of_datum == each, self._frequencies, 0) for each in range(count)]
        left, folds = self._frequencies.astype(np.int64), []
        for to_come in range(count, 0, -1):
            dealt = chance.multivariate_hypergeometric(left, left.sum() // to_come)
            left = left - dealt
            folds.append(dealt.astype(np.float64))
        return folds

    def resampled(self, chance: np.random.Generator) -> Floats:
        """Draw as many units as there are, with replacement, and return the frequencies that they have."""
        if self._of_datum is None:
            return chance.multinomial(self.count, self._frequencies / self.count).astype(np.float64)
        drawn = np.bincount(chance.integers(self.count, size=self.count), minlength=self.count)
        return self._frequencies * drawn[self._of_datum]
