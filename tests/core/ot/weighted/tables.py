"""Small tables for the weighted learners."""

from dataclasses import replace

import numpy as np

from tests.core.ot.brute_force import optimal
from tests.core.ot.systems import from_ercs, stress
from workbench.core.ot.constraint import Constraint
from workbench.core.ot.document import OtDocument
from workbench.core.ot.generators.base import Entry
from workbench.core.ot.tableau import TypedTableau

# Pater's (2008) chain. Only A ≫ B ≫ C ≫ D ≫ E fits, and the symmetric GLA never finds it.
CHAIN = from_ercs("A B C D E", "WLWee", "eWLWe", "eeWLW", "eeeWL")


def counted(names, *tableaux, **more):
    """Each tableau is a list of (frequency, marks) or (frequency, marks, overt form)."""
    made = []
    for place, rows in enumerate(tableaux, 1):
        forms = [f"out{place}{'abcdefgh'[row]}" for row in range(len(rows))]
        frequencies, marks, *overts = zip(*rows, strict=True)
        made.append(TypedTableau.of(f"in{place}", forms, marks, frequencies, *overts))
    return OtDocument(constraints=tuple(map(Constraint, names.split())), tableaux=tuple(made), **more)


def stress_language(seed):
    """The overt forms of a random ranking."""
    order, system = np.random.default_rng(seed).permutation(12), stress()
    said = [
        Entry(each.input, each.overts[optimal(each.violations, order)[0]], 1)
        for each in system.problem.tableaux
    ]
    return replace(system, entries=tuple(said), hidden=True)
