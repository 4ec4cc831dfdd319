"""CPU time of the analyses: `python -m tests.benchmarks.analysis`. The tongue-root row needs Praat.

Nothing here is compiled, so start-up is the time of the imports. Each row is the best of three runs
on fresh tableaux, with nothing cached.
"""

import os
import shutil
import subprocess
import sys
import tempfile
import time
from dataclasses import replace
from pathlib import Path

import numpy as np

from tests.benchmarks.praat import fresh
from tests.core.ot.brute_force import optimal
from tests.core.ot.systems import stress
from workbench.core.ot.analysis.bounding import contenders
from workbench.core.ot.analysis.explanation import analyse
from workbench.core.ot.analysis.limits import TooLarge
from workbench.core.ot.analysis.sampling import surveying
from workbench.core.ot.analysis.t_order import t_order
from workbench.core.ot.analysis.target import with_target
from workbench.core.ot.analysis.typology import typology
from workbench.core.ot.constraint import Constraint
from workbench.core.ot.problem import Problem
from workbench.core.ot.tableau import TypedTableau
from workbench.formats import open_file

_IMPORT = """import time, numpy
start = time.process_time()
import workbench.core.ot.analysis.typology
print(time.process_time() - start)"""


def row(title, work, problem, runs=3):
    times = []
    for _ in range(runs):
        uncached = fresh(problem)
        start = time.process_time()
        try:
            result = work(uncached)
        except TooLarge:
            result = "refused at the cap"
        times.append(time.process_time() - start)
    print(f"{title:<58}{min(times):8.3f} s  {result}", flush=True)


def languages(problem):
    return f"{len(typology(problem)):,} languages"


def sampled(problem):
    """The time includes the attempt to list every language."""
    *_, found = surveying(problem)
    return f"{len(found):,} languages from {found.total:,} rankings, with a coverage of {found.coverage:.0%}"


def winners(problem):
    return f"{sum(len(contenders(each)) for each in problem.tableaux):,} contenders"


def implications(problem):
    return f"{len(t_order(typology(problem))):,} implications"


def explained(problem):
    analysis = analyse(problem)
    return f"{len(analysis.bases.skeletal):,} conditions, {len(analysis.bounded):,} bounded"


def tongue_root():
    with tempfile.TemporaryDirectory() as folder:
        script = Path(folder, "create.praat")
        script.write_text(
            'Create tongue-root grammar: "Nine", "Wolof"\nSave as text file: "nine.OTGrammar"\n'
        )
        subprocess.run(["praat", "--run", script], check=True)
        return open_file(Path(folder, "nine.OTGrammar")).document.problem


def at_random(size, inputs, candidates):
    random = np.random.default_rng(0)
    forms, tableaux = list(map(str, range(candidates))), []
    for index in range(inputs):
        marks = random.poisson(0.15, (candidates, size))
        tableaux.append(
            TypedTableau.of(str(index), forms, marks, np.arange(candidates) == optimal(marks, range(size))[0])
        )
    return Problem.typed(tuple(Constraint(f"C{each}") for each in range(size)), tuple(tableaux))


def main():
    imports = float(subprocess.run([sys.executable, "-c", _IMPORT], capture_output=True, check=True).stdout)
    print(f"{'Start-up, after numpy':<58}{imports:8.3f} s")
    if shutil.which("praat"):
        row("Typology, tongue-root grammar", languages, problem := tongue_root())
        row("Typology, the same without its fixed rankings", languages, replace(problem, fixed=()))
    metrics = stress()
    row("Typology, 12 stress constraints", languages, metrics.problem)
    row("Typology and t-order, 12 stress constraints", implications, metrics.problem)
    row("Typology, 14 stress constraints", languages, stress(clash=True, lapse=True).problem, 1)
    row("Contenders, metrics grammar", winners, metrics.problem)
    row(
        "Analysis, one stress language",
        explained,
        with_target(metrics, typology(metrics.problem), 999).problem,
    )
    for shape in [(10, 100, 20), (50, 100, 20), (50, 1000, 20)]:
        title = "{} constraints, {} inputs of {} random rows".format(*shape)
        row(f"Analysis, {title}", explained, at_random(*shape), 1)
        row(f"Typology, {title}", languages, at_random(*shape), 1)
    if folder := os.environ.get("WORKBENCH_CORPORA"):
        problem = open_file(Path(folder, "ot/otsoft/vesik-nest-LARGE.txt")).document.problem
        row("Analysis, 85 constraints by 21,633 candidates", explained, problem, 1)
        row("Typology, 85 constraints by 21,633 candidates", sampled, problem, 1)
        problem = open_file(Path(folder, "ot/otsoft/vesik-finnish-lfcd.txt")).document.problem
        row("Typology, 74 constraints on Finnish", sampled, problem, 1)


if __name__ == "__main__":
    main()
