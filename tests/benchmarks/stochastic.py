"""The weighted learners, by CPU time.

`python -m tests.benchmarks.stochastic scale` times them on tables of growing size.
`python -m tests.benchmarks.stochastic languages [--runs N] [ROW ...]` runs them on the 124 stress languages,
which it finds through WORKBENCH_CORPORA. Both print Markdown.
"""

import os

os.environ["OPENBLAS_NUM_THREADS"] = "1"  # before numpy loads

import argparse
import statistics
import time
from dataclasses import replace
from pathlib import Path

import numpy as np

from workbench.core.document import Settings
from workbench.core.ot.constraint import Constraint
from workbench.core.ot.document import OtDocument
from workbench.core.ot.tableau import TypedTableau
from workbench.core.ot.weighted.training_data import TrainingData
from workbench.formats import languages

CLASSIC = {"initial": 10, "plasticity": 0.1, "noise": 2, "update": "symmetric"}
# A name, a learner, and its options. Rows with the classic settings are judged without noise.
ROWS = {
    **{
        f"{learner}-{parsing}": (learner, CLASSIC | {"parsing": parsing})
        for learner in ("gla", "noisy-hg")
        for parsing in ("rip", "rrip", "eip")
    },
    "maxent-once": ("maxent", {"restarts": 0}),
    **{learner: (learner, {}) for learner in ("gla", "noisy-hg", "hg", "maxent")},
}


def right_without_noise(training, grammar):
    if grammar.model == "stochastic-ot":
        return not training.problem.wrong(grammar.hierarchy)
    return not training.fit(training.probabilities(replace(grammar, noise=0))).misses.any()


def attempt(document):
    """Whether the language was learned, and after how many trials."""
    steps = document.learners()[document.learner_name].learn(replace(document.job(), watched=False))
    if "parsing" not in document.settings.options:
        *_, last = steps
        return last.outcome.converged, last.trial
    training, checkpoint = TrainingData(document.problem), 1000
    for step in steps:
        if step.trial >= checkpoint or step.outcome:
            if right_without_noise(training, step.grammar):
                return True, step.trial
            checkpoint *= 2
    return False, step.trial


def stress_languages(names, runs):
    path = Path(os.environ["WORKBENCH_CORPORA"], "ot/stress/ts124.tsv")
    documents = [each.document for each in languages(OtDocument.generated("metrical-stress"), path).values()]
    print(
        "| Row | Learned, by seed | Rate | Median trials when learned | CPU s a run |",
        "| --- " * 5 + "|",
        sep="\n",
    )
    for name in names:
        learner, options = ROWS[name]
        start = time.process_time()
        results = [
            [attempt(replace(each, settings=Settings(learner, seed, None, options))) for each in documents]
            for seed in range(runs)
        ]
        seconds = (time.process_time() - start) / runs / len(documents)
        counts = [sum(learned for learned, _ in each) for each in results]
        trials = statistics.median(trials for each in results for learned, trials in each if learned)
        rate = sum(counts) / runs / len(documents)
        print(
            f"| {name} | {', '.join(map(str, counts))} | {rate:.1%} | {trials:,.0f} | {seconds:.2f} |",
            flush=True,
        )


def at_random(size, inputs, candidates, *, varied):
    """Sparse marks. The data are a ranking's winners, or 20 tokens an input from a MaxEnt grammar."""
    random, forms = np.random.default_rng(0), list(map(str, range(candidates)))
    weights, tableaux = random.exponential(1, size), []
    for index in range(inputs):
        marks = random.poisson(min(0.5, 5 / size), (candidates, size))
        odds = np.exp(-marks @ weights)
        winner = np.arange(candidates) == np.lexsort(marks.T)[0]
        tableaux.append(
            TypedTableau.of(
                str(index), forms, marks, random.multinomial(20, odds / odds.sum()) if varied else winner
            )
        )
    return OtDocument(
        constraints=tuple(Constraint(f"C{each}") for each in range(size)), tableaux=tuple(tableaux)
    )


def scale():
    learners = "gla", "noisy-hg", "hg", "maxent"
    list(replace(at_random(2, 2, 2, varied=False), settings=Settings("gla")).learn())  # loads the trial loop
    print(
        f"| Constraints × inputs × candidates | Data | {' | '.join(learners)} |", "| --- " * 6 + "|", sep="\n"
    )
    for shape in [(10, 20, 5), (50, 200, 20), (50, 2000, 20), (200, 200, 20)]:
        for varied in (False, True):
            document, cells = at_random(*shape, varied=varied), []
            for learner in learners:
                start = time.process_time()
                *_, last = replace(document, settings=Settings(learner)).learn()
                cells.append(f"{time.process_time() - start:.2f} s, {last.right:.0%}")
            data = "varying" if varied else "of a ranking"
            print(
                f"| {' × '.join(f'{each:,}' for each in shape)} | {data} | {' | '.join(cells)} |", flush=True
            )


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("what", choices=["scale", "languages"])
    parser.add_argument("rows", nargs="*", help=", ".join(ROWS))
    parser.add_argument("--runs", type=int, default=3)
    asked = parser.parse_intermixed_args()
    if asked.what == "scale":
        scale()
    else:
        stress_languages(asked.rows or ROWS, asked.runs)
