"""Small OT systems, written out or drawn at random, and runs of a learner on them."""

from dataclasses import replace
from itertools import product

import numpy as np
from hypothesis import strategies as st

from tests.core.ot.brute_force import best_marks, optimal
from workbench.core.document import Settings
from workbench.core.ot.constraint import Constraint
from workbench.core.ot.document import OtDocument
from workbench.core.ot.erc import Erc
from workbench.core.ot.generators.base import Entry
from workbench.core.ot.hierarchy import Hierarchy
from workbench.core.ot.problem import Problem
from workbench.core.ot.tableau import TypedTableau

STRESS_INPUTS = [
    *(" ".join(word) for length in range(2, 6) for word in product("LH", repeat=length)),
    *(" ".join("L" * length) for length in (6, 7)),
]


def table(names, *tableaux, **more):
    """Each tableau is a list of rows of marks, whose first row is the winner."""
    return OtDocument(
        constraints=tuple(map(Constraint, names)),
        tableaux=tuple(
            TypedTableau.of(
                f"in{number}", [f"out{row}" for row in range(len(rows))], rows, np.arange(len(rows)) == 0
            )
            for number, rows in enumerate(tableaux)
        ),
        **more,
    )


def named_table(names, tableaux, fixed=()):
    """From {input: {form: marks}}. The first form wins, and a name that starts with F is faithfulness."""
    constraints = tuple(
        Constraint(name, family="faithfulness" if name[0] == "F" else "markedness") for name in names.split()
    )
    made = tuple(
        TypedTableau.of(input, list(rows), list(rows.values()), [1] + [0] * (len(rows) - 1))
        for input, rows in tableaux.items()
    )
    return OtDocument(constraints=constraints, tableaux=made, fixed=tuple(fixed))


def from_ercs(names, *ercs, fixed=()):
    """An input for each ERC, which is written like "WLe"."""
    tableaux = {
        f"in{place}": {
            f"good{place}": [int(cell == "L") for cell in erc],
            f"bad{place}": [int(cell == "W") for cell in erc],
        }
        for place, erc in enumerate(ercs, 1)
    }
    return named_table(names, tableaux, fixed)


def independent(count):
    """Each input has its own two constraints, so there are 2 ** count languages."""
    ercs = ["ee" * each + "WL" + "ee" * (count - each - 1) for each in range(count)]
    return from_ercs(" ".join(f"C{each}" for each in range(2 * count)), *ercs)


def gang_effect():
    """In these data one mark is put up with and two are not, which only weights can do."""
    return named_table(
        "Ident <Voice>",
        {"bad": {"bad": [0, 1], "bat": [1, 0]}, "badz": {"bats": [1, 0], "badz": [0, 2]}},
    )


def stress(**options):
    return OtDocument.generated("metrical-stress", options, entries=tuple(map(Entry, STRESS_INPUTS)))


def steps_of(document, learner, trials=None, seed=0, **options):
    return list(replace(document, settings=Settings(learner, seed, trials, options)).learn())


def report_of(document, learner, trials=None, seed=0, **options):
    return document.report(steps_of(document, learner, trials, seed, **options))


def project_of(problem):
    tableaux = (each.attested(problem.row_frequencies(at)) for at, each in enumerate(problem.tableaux))
    return OtDocument(constraints=problem.constraints, tableaux=tuple(tableaux), fixed=problem.fixed)


def rows_of(pair):
    return pair and (pair.tableau, pair.winner.row, pair.loser.row)


def hierarchies(size):
    return st.tuples(*[st.integers(0, size - 1)] * size).map(
        lambda levels: Hierarchy.of(Hierarchy(levels).strata)
    )


@st.composite
def systems(draw, consistent=True, fixed=False):
    size = draw(st.integers(2, 5))
    order = draw(st.permutations(range(size)))
    row = st.lists(st.integers(0, 3), min_size=size, max_size=size)
    tableaux = draw(st.lists(st.lists(row, min_size=2, max_size=6), min_size=1, max_size=6))
    if consistent:
        for rows in tableaux:
            rows.insert(0, rows.pop(rows.index(best_marks(rows, order))))
    possible = [(high, low) for place, high in enumerate(order) for low in order[place + 1 :]]
    pairs = draw(st.lists(st.sampled_from(possible), max_size=3, unique=True)) if fixed else ()
    return table("ABCDE"[:size], *tableaux, fixed=tuple(pairs))


@st.composite
def problems(draw, consistent=False):
    """Each has up to 6 constraints. In a consistent one, the winners are those of some ranking."""
    random = np.random.default_rng(draw(st.integers(0, 2**32)))
    size = int(random.integers(2, 7))
    order = random.permutation(size).tolist()
    pairs = [sorted(random.choice(size, 2, replace=False)) for _ in range(random.choice([0, 0, 1, 2, 4]))]
    fixed = tuple((order[high], order[low]) for high, low in pairs)
    tableaux = []
    for index in range(random.integers(1, 6)):
        rows = int(random.choice([1, 2, 2, 3, 4, 6, 14]))
        marks = random.choice([0, 0, 0, 1, 1, 2, 5], (rows, size)) * random.choice([1, 1, 1, -1, 0.5], size)
        winner = optimal(marks, order)[0] if consistent else random.integers(rows)
        tableaux.append(
            TypedTableau.of(f"i{index}", [f"c{row}" for row in range(rows)], marks, np.arange(rows) == winner)
        )
    families = random.choice(["markedness", "faithfulness"], size).tolist()
    constraints = tuple(Constraint(f"C{each}", family=families[each]) for each in range(size))
    return Problem.typed(constraints, tuple(tableaux), fixed)


@st.composite
def consistent_ercs(draw):
    random = np.random.default_rng(draw(st.integers(0, 2**32)))
    size = int(random.integers(3, 7))
    order = random.permutation(size)
    rows = [row for row in random.choice([0, 0, 1, -1], (random.integers(1, 9), size)) if row.any()]
    return size, [Erc.of(np.zeros(size), row * row[order][row[order] != 0][0]) for row in rows]
