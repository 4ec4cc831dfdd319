"""The Output-Driven Learner's speed, and a large table's: `python -m tests.benchmarks.lexicons [SEED]`."""

import random
import sys
import time

from tests.core.ot.paradigms import stress_length
from tests.core.ot.paradigms.invented import CONSTRAINTS, invented
from workbench import api

STEMS, COLUMNS = 2000, 10


def output_driven():
    languages, example = stress_length.languages(), api.load("stress-length")
    began = time.perf_counter()
    results = [api.learn(stress_length.project(each, example)) for each in languages]
    seconds = time.perf_counter() - began
    right = sum(
        result.report["converged"] and stress_length.gives_exactly(result.project.grammar.hierarchy, language)
        for result, language in zip(results, languages, strict=True)
    )
    print(f"Output-Driven Learner: {right} of {len(languages)} languages exactly, in {seconds:.2f} s")


def large(seed):
    from tests.benchmarks.paradigms import learned

    rows, stems, hidden = invented(random.Random(seed), STEMS, COLUMNS)
    for constraints in ((), CONSTRAINTS):
        report, seconds, megabytes = learned(rows, constraints)
        found = [each["underlying"] for each in report["lexicon"]]
        right = sum(hidden[each["row"], each["column"]] == each["form"] for each in report["predictions"])
        print(
            f"{report['learner']}, {STEMS:,} stems by {COLUMNS}: {seconds:.0f} s, {megabytes:.0f} MB, "
            f"{len(report['constraints'])} constraints, {len(report['exceptions'])} exceptions, "
            f"{sum(map(str.__eq__, found, stems)):,} stems right, "
            f"{right:,} of {len(hidden):,} cells predicted"
        )
        print("   ", " ≫ ".join(map(", ".join, report["strata"])), flush=True)


if __name__ == "__main__":
    output_driven()
    large(int(sys.argv[1]) if sys.argv[1:] else 0)
