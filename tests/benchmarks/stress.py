"""Learning from overt forms: python -m tests.benchmarks.stress [PART]...

The parts are book, noise, tables, words and cores. With WORKBENCH_CORPORA set the languages are the
book's 124; otherwise 124 are sampled. Sweeps are timed as whole commands, by the clock.
"""

import json
import os
import subprocess
import sys
import time
from pathlib import Path

import numpy as np

from workbench.core.document import Settings
from workbench.core.ot.constraint import Constraint
from workbench.core.ot.document import OtDocument
from workbench.core.ot.generators.stress import Stress
from workbench.core.ot.tableau import TypedTableau

CORPORA = os.environ.get("WORKBENCH_CORPORA")
SAMPLED = ["--sample", "124"]
LANGUAGES = ["--data", str(Path(CORPORA, "ot/stress/ts124.tsv"))] if CORPORA else SAMPLED
TWENTY = ["--system", "further=true", "--system", "clash=true", "--system", "lapse=true"]


def sweep(arguments, languages=LANGUAGES, jobs=1):
    command = [sys.executable, "-m", "workbench", "sweep", "metrical-stress", *languages, *arguments.split()]
    began = time.perf_counter()
    with subprocess.Popen([*command, "--jobs", str(jobs), "--json"], stdout=subprocess.PIPE) as process:
        result, memory = json.load(process.stdout), ""
        if sys.platform == "linux":
            memory = f", {os.wait4(process.pid, 0)[2].ru_maxrss / 1024:.0f} MB"
    seconds = time.perf_counter() - began
    print(f"{arguments} --jobs {jobs}: {seconds:.1f} s{memory}")
    for summary in result["summary"]:
        print("   ", ", ".join(f"{key} {value}" for key, value in summary.items() if value != ""))
    if inexact := sum(each.get("exact") is False for each in result["runs"]):
        print(f"    cut short: {inexact}")
    return seconds, result["runs"]


def book():
    sweep("--learner rip-cd --start flat --start foot-form-high --start wsp-high")
    sweep("--learner idl")
    sweep("--learner best-fit")


def noise():
    for share in (0.1, 0.2, 0.3):
        sweep(f"--learner best-fit --noise {share}")
    sweep("--learner best-fit idl --noise 0.3 --tokens 500")
    print("With 20 constraints, on sampled languages:")
    sweep("--learner best-fit --noise 0.2", SAMPLED + TWENTY)


def tables():
    """Random marks, winners from a random ranking, and a share of them replaced by any candidate."""
    for size, inputs, parses, wrong in [
        (30, 200, 1, 0.1),
        (85, 1000, 1, 0.02),
        (40, 200, 3, 0),
        (60, 600, 3, 0),
    ]:
        chooser, tableaux = np.random.default_rng(0), []
        order = chooser.permutation(size)
        for number in range(inputs):
            marks, frequencies = (chooser.random((9, size)) < 3.5 / size).astype(int), np.zeros(9)
            frequencies[
                chooser.integers(9) if chooser.random() < wrong else np.lexsort(marks.T[order])[0]
            ] = 1
            tableaux.append(
                TypedTableau.of(
                    str(number), "abcdefghi", marks, frequencies, [str(row // parses) for row in range(9)]
                )
            )
        constraints = tuple(Constraint(f"C{each}") for each in range(size))
        document = OtDocument(
            constraints=constraints,
            tableaux=tuple(tableaux),
            hidden=parses > 1,
            settings=Settings("best-fit"),
        )
        began = time.process_time()
        report = document.report(list(document.learn()))
        print(
            f"{size} constraints, {inputs} inputs, {parses} parses a form, {wrong:.0%} wrong: "
            f"{report['tokens_right']:.0f} right, gap {report['gap']:.0f}, "
            f"{time.process_time() - began:.1f} s"
        )


def words():
    for word in ("L" * 7, "L" * 12, "LHLLHHLHLLHL", "LHLLHHLHLLHLHL"):
        began = time.process_time()
        tableau = Stress({}).source(" ".join(word)).tableau
        print(f"{word}: {len(tableau):,} candidates in {time.process_time() - began:.2f} s")


def cores():
    (one, alone), (two, shared) = (
        sweep("--learner best-fit --noise 0.2 --runs 5", jobs=jobs) for jobs in (1, 2)
    )
    print(
        f"Two cores give {one / two:.2f} times one; the results are "
        f"{'equal' if alone == shared else 'DIFFERENT'}."
    )


if __name__ == "__main__":
    # A child inherits its parent’s peak memory, so the parts that run in this process come last.
    parts = {each.__name__: each for each in (book, noise, cores, tables, words)}
    for name in sys.argv[1:] or parts:
        parts[name]()
