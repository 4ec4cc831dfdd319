"""Random Optimality Theory projects of any size and of several shapes, for the benchmarks of growth."""

import random

import numpy as np

from workbench.core.ot.constraint import Constraint
from workbench.core.ot.document import OtDocument
from workbench.core.ot.generators.base import Entry
from workbench.core.ot.tableau import TypedTableau


def table(candidates, each=50, constraints=20, marks=0.5, wrong=0.0, parses=1, padding=""):
    """Tableaux of `each` candidates. One ranking picks the winners, but for a share that are `wrong`."""
    chance = np.random.default_rng(candidates)
    order, each = chance.permutation(constraints), min(each, candidates)
    forms = [f"fɔrm{row}{padding}" for row in range(each)]
    overts = [f"heard{row // parses}" for row in range(each)] if parses > 1 else None
    tableaux = []
    for at, violations in enumerate(chance.poisson(marks, (candidates // each, each, constraints))):
        winner = chance.integers(each) if chance.random() < wrong else np.lexsort(violations.T[order])[0]
        tableaux.append(
            TypedTableau.of(f"in{at}{padding}", forms, violations, np.arange(each) == winner, overts)
        )
    return OtDocument(
        constraints=tuple(
            Constraint(f"C{at}{padding}", family="faithfulness" if at % 2 else "markedness")
            for at in range(constraints)
        ),
        tableaux=tuple(tableaux),
        hidden=parses > 1,
    )


def stress_tokens(entries):
    """Words of up to seven syllables, with stress on the first."""
    chance = random.Random(entries)
    words = (chance.choices("LH", k=chance.randint(2, 7)) for _ in range(entries))
    rows = (Entry(" ".join(word), " ".join([word[0] + "1", *word[1:]]), 1) for word in words)
    return OtDocument.generated("metrical-stress", entries=tuple(rows), hidden=True)


SHAPES = {
    "ordinary": table,
    "tableaux of 2": lambda size: table(size, each=2),
    "one tableau": lambda size: table(size, each=size),
    "6 constraints": lambda size: table(size, each=10, constraints=6, marks=2),
    "500 constraints": lambda size: table(size // 10, each=10, constraints=500, marks=0.05),
    "dense marks": lambda size: table(size, constraints=85, marks=5),
    "long names": lambda size: table(size, padding="ː" * 200),
    "inconsistent": lambda size: table(size, each=10, wrong=0.1),
    "many parses": lambda size: table(size, each=200, parses=40),
    "generated": stress_tokens,
}
