"""How often a published table of tableaux is still read right once it is dressed up as a Solver sheet.

    python -m tests.benchmarks.solver_sheets [SEED]

The sheets are model-written. Each has the working of random weights, under one of many conventions.
"""

import os
import random
import sys
from collections import Counter
from pathlib import Path

import numpy as np

from tests.formats.samples import contents
from workbench.core.errors import InputError
from workbench.formats import open_file, open_text
from workbench.formats.choices import doubts_in

SHEETS_A_TABLE = 30
LARGEST_FILE = 200_000  # bytes
HEADINGS = {
    "harmony": ["H", "Harmony", "score", "Σ", "weighted sum", "Strafe", ""],
    "power": ["eH", "e^-H", "MaxEnt value", "exp", "Wert", ""],
    "total": ["Z", "sum", "denominator", "Nenner", ""],
    "share": ["p", "Predicted", "P(cand)", "model", "Anteil", ""],
    "logarithm": ["ln p", "log prob", "L", ""],
}


def working(tableau, weights, sign):
    harmony = tableau.violations @ weights
    power = np.exp(-harmony)
    total = np.full(len(power), power.sum())
    columns = (sign * harmony, power, total, power / total, np.log(power / total))
    return dict(zip(HEADINGS, columns, strict=True))


def dressed(document, chance):
    """The sheet as text, and whether it shows its weights."""
    weights = np.array([round(chance.uniform(0, 3), chance.choice([1, 3])) for _ in document.constraints])
    shown = [name for name in HEADINGS if name == "harmony" or chance.random() < 0.7]
    gap, sign, digits = [""] * chance.randint(0, 1), chance.choice([1, -1]), chance.choice([3, 4, 12])
    lead = chance.choice([["", "", ""], ["Input", "Candidate", "Observed"], ["UR", "SR", "freq"]])
    rows = [[*lead, *(each.name for each in document.constraints), *gap]]
    rows[0] += [chance.choice(HEADINGS[name]) for name in shown]
    if weighted := chance.random() < 0.8:
        rows.insert(chance.randint(0, 1), ["", "", chance.choice(["", "weights"]), *map(str, weights)])
    rows = [["MaxEnt analysis"]] * chance.randint(0, 1) + rows
    for tableau in document.tableaux:
        worked = working(tableau, weights, sign)
        for row, form in enumerate(tableau.forms):
            marks = [f"{each:g}" if each else "" for each in tableau.violations[row]]
            figures = [f"{worked[name][row]:.{digits}f}" for name in shown]
            rows.append(
                [tableau.input * (not row), form, f"{tableau.frequencies[row]:.10g}", *marks, *gap, *figures]
            )
    rows += [[], [*[""] * chance.randint(0, len(rows[-1])), "Log likelihood:", "-61.2"]] * chance.randint(
        0, 1
    )
    return "\n".join("\t".join(row) for row in rows), weighted


def verdict(original, text):
    try:
        document, notes = open_text(text)
    except InputError:
        return "refused"
    right = contents(document) == contents(original)
    return ("right" if right else "wrong") + (", with a doubt" if doubts_in(notes) else "")


def main():
    chance, counts = random.Random(int(sys.argv[1]) if sys.argv[1:] else 0), Counter()
    files = sorted((Path(os.environ["WORKBENCH_CORPORA"]) / "ot/otsoft").iterdir())
    tables = [open_file(each).document for each in files if each.stat().st_size < LARGEST_FILE]
    for document in tables:
        for _ in range(SHEETS_A_TABLE):
            text, weighted = dressed(document, chance)
            counts["with weights" if weighted else "without weights", verdict(document, text)] += 1
    print(f"{len(tables)} tables, {counts.total()} sheets")
    for (kind, result), count in sorted(counts.items()):
        print(f"{kind}: {count} {result}")


if __name__ == "__main__":
    main()
