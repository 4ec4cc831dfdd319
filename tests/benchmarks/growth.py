"""How time grows with size, for each feature on the Optimality Theory side.

    python -m tests.benchmarks.growth [WORD...]

Words choose the rows whose feature or input has one of them. Sizes count candidates, or a generated system's
entries; with 500 constraints there are a tenth as many. Times are processor milliseconds. For the window they
are the longest that its thread was held. A growth of 10 is linear.
"""

import gc
import sys
import tempfile
import time
from dataclasses import replace
from functools import cache, partial
from pathlib import Path

from tests.benchmarks.shapes import SHAPES
from tests.benchmarks.stalls import stalls
from workbench import api, formats
from workbench.core.ot.analysis.explanation import analyse
from workbench.core.ot.analysis.rich_base import inventory
from workbench.core.ot.analysis.typology import typology
from workbench.formats.catalogue import WRITERS
from workbench.gui.export import paint
from workbench.project import ot_edits
from workbench.project.sheets.catalogue import sheet_types
from workbench.project.sweep import running
from workbench.project.sweep.plan import Sweep

SIZES = (200, 10_000, 100_000)
READ_BACK = {"project", "otsoft", "csv", "xlsx", "praat", "pairs"}
FILE_SHAPES = {
    "project": ["ordinary", "tableaux of 2", "generated"],
    "otsoft": ["long names", "500 constraints"],
}


@cache
def shaped(shape, size):
    document = SHAPES[shape](size)
    assert document.problem.tableaux  # A generator keeps what it makes, so the first row would pay for all.
    return document


def learn(learner, **options):
    return partial(api.learn, learner=learner, options=options)


def sheet(document):
    return sheet_types(document)[0](document)


def paste(document):
    into = sheet(document)
    return into.changed({row: {"frequency": "0"} for row in range(len(into))})


WORK = {
    "Learn: cd": (learn("cd"), "ordinary", "tableaux of 2"),
    "Learn: edcd": (learn("edcd"), "tableaux of 2", "500 constraints"),
    "Learn: rcd": (learn("rcd"), "dense marks", "inconsistent"),
    "Learn: mrcd": (learn("mrcd"), "ordinary"),
    "Learn: bcd": (learn("bcd"), "500 constraints"),
    "Learn: lfcd": (learn("lfcd"), "500 constraints"),
    "Learn: rip-cd": (learn("rip-cd"), "many parses", "generated"),
    "Learn: idl": (learn("idl"), "many parses", "generated"),
    "Learn: best-fit": (learn("best-fit"), "inconsistent", "one tableau"),
    "Learn: gla": (learn("gla"), "ordinary"),
    "Learn: hg": (learn("hg"), "ordinary"),
    "Learn: noisy-hg": (learn("noisy-hg"), "ordinary"),
    "Learn: maxent": (learn("maxent"), "ordinary"),
    "Analysis": (lambda each: analyse(each.problem), "ordinary", "tableaux of 2", "inconsistent"),
    "Typology": (lambda each: typology(each.problem), "6 constraints"),
    "Inventory": (lambda each: inventory(each, each.grammar, 4), "tableaux of 2"),
    "Sweep of 5 languages": (
        lambda each: list(running.run(Sweep(sample=5, learners=["rcd"]).plan(each)[0], jobs=1)),
        "ordinary",
    ),
    "Edit a cell": (
        lambda each: sheet(each).changed({3: {"frequency": "2"}}).faults(),
        "one tableau",
        "tableaux of 2",
    ),
    "Paste a column": (paste, "dense marks", "generated"),
    "Add a constraint": (lambda each: ot_edits.with_new_constraint(each, "New"), "tableaux of 2"),
}


def milliseconds(work, shape, size):
    """On a copy, which has none of what earlier work has cached."""
    document = shaped(shape, size)
    document = replace(document, tableaux=tuple(map(replace, document.tableaux)))
    gc.collect()
    gc.freeze()  # The other inputs are not this work's garbage to search.
    began = time.process_time()
    work(document)
    return 1000 * (time.process_time() - began)


def row(feature, shape, times):
    figures = " | ".join(f"{each:,.0f}" if each >= 10 else f"{each:.1f}" for each in times)
    print(f"| {feature} | {shape} | {figures} | {times[2] / times[1]:.1f} |", flush=True)


def wanted(*names):
    return not sys.argv[1:] or any(word.lower() in " ".join(names).lower() for word in sys.argv[1:])


def compute():
    for feature, (work, *shapes) in WORK.items():
        for shape in filter(partial(wanted, feature), shapes):
            milliseconds(work, shape, SIZES[0])  # Imports and compiling are no part of the growth.
            row(feature, shape, [milliseconds(work, shape, size) for size in SIZES])


def files(folder):
    for format in (each for each in WRITERS if "ot" in each.kinds):
        path = folder / f"file{format.extensions[0]}"
        works = {"Write": partial(formats.export, path=path, format=format.name, painter=paint)}
        if format.name == "pairs":
            works["Read"] = partial(formats.with_data, path=path)
        elif format.name in READ_BACK:
            works["Read"] = lambda _, path=path: formats.open_file(path)
        for shape in FILE_SHAPES.get(format.name, ["ordinary"]):
            if wanted(*works, format.title, shape):
                times = [
                    [milliseconds(work, shape, size) for work in works.values()]
                    for size in (SIZES[0], *SIZES)
                ]
                for verb, each in zip(works, zip(*times[1:], strict=True), strict=True):
                    row(f"{verb}: {format.title}", shape, each)


def window(folder):
    shape = "6 constraints"
    if wanted("Window", shape):
        _, *times = stalls([shaped(shape, size) for size in (SIZES[0], *SIZES)], folder)
        for action in times[0]:
            row(f"Window: {action}", shape, [each[action] for each in times])


def main():
    print(f"| Feature | Input | {' | '.join(f'{size:,}' for size in SIZES)} | Growth |")
    print("|---|---|--:|--:|--:|--:|")
    with tempfile.TemporaryDirectory() as folder:
        compute()
        window(Path(folder))
        files(Path(folder))


if __name__ == "__main__":
    main()
