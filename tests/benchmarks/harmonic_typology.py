"""CPU time of typologies in Harmonic Grammar: `python -m tests.benchmarks.harmonic_typology`.

Each row is the best of three runs on a fresh problem, and includes the counts of rankings.
"""

import os
import time
from itertools import product
from pathlib import Path

import numpy as np

from tests.core.ot.systems import table
from workbench import api
from workbench.core.ot.analysis.limits import TooLarge
from workbench.core.ot.analysis.regions import unbounded
from workbench.core.ot.analysis.target import rich_base
from workbench.core.ot.analysis.typology import typology


def like_words(kinds, size=10, inputs=20):
    """A word has three to six places, each of some kind, and a candidate treats each in one of three ways."""
    random, alone = np.random.default_rng(0), np.eye(size, dtype=int)
    treatments = [
        [alone[each] + alone[random.integers(size)] * (random.random() < 0.4) for each in violated]
        for violated in (random.choice(size, 3, replace=False) for _ in range(kinds))
    ]
    words = [random.integers(kinds, size=random.integers(3, 7)) for _ in range(inputs)]
    tableaux = [list(map(sum, product(*(treatments[kind] for kind in word)))) for word in words]
    return table([f"C{each}" for each in range(size)], *tableaux).problem


def row(title, fresh):
    times = []
    for _ in range(3):
        problem = fresh()
        start = time.process_time()
        try:
            found = typology(problem, theory="hg")
            result = f"{found.ranked:,} | {len(found):,} | {max(map(max, found.weights))}"
        except TooLarge:
            result = " | refused | "
        times.append(time.process_time() - start)
    rivals = max(len(list(unbounded(each.violations))) for each in problem.tableaux)
    shape = f"{len(problem.constraints)} | {len(problem.tableaux)} | {rivals}"
    print(f"| {title} | {shape} | {result} | {min(times):.2f} s |", flush=True)


def main():
    if folder := os.environ.get("WORKBENCH_CORPORA"):
        path = Path(folder, "ot/typologies/othelp-milenkovic-tableaux.txt")
        row("Milenković’s trochees", lambda: api.load(path).problem)
    for name, longest in [("cv-syllables", 8), ("metrical-stress", 3), ("metrical-stress", 4)]:
        row(f"`{name} --longest {longest}`", lambda name=name, most=longest: rich_base(api.load(name), most))
    row("`metrical-stress`", lambda: api.load("metrical-stress").problem)
    for kinds in (10, 14):
        row(f"Random words, {kinds} kinds of place", lambda kinds=kinds: like_words(kinds))


if __name__ == "__main__":
    main()
