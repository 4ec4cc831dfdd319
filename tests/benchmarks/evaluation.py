"""Whether each way of finding optima earns its place, against the nearest other that could do its work.

    python -m tests.benchmarks.evaluation

The tableaux are those of the 62 stress words of the book's experiment. Times are processor milliseconds.
"""

import time
from collections import Counter
from functools import partial

import numpy as np

from tests.benchmarks.shapes import table
from tests.core.ot.systems import stress
from workbench.core.ot.analysis.bounding import contenders
from workbench.core.ot.analysis.packing import Packing
from workbench.core.ot.bits import first
from workbench.core.ot.evaluation import pooling
from workbench.core.ot.evaluation.domination import Filters
from workbench.core.ot.grammars.weights import Weights
from workbench.core.ot.hierarchy import Hierarchy
from workbench.core.ot.problem import Datum
from workbench.core.ot.weighted.rules import Rules, Update
from workbench.core.ot.weighted.training_data import TrainingData
from workbench.core.ot.weighted.trial_loop import TrialLoop

PROBLEM = stress().problem
PROBLEM = PROBLEM.attesting(Datum(at, each.forms[0], (0,), 1.0) for at, each in enumerate(PROBLEM.tableaux))
TABLES = [each.violations for each in PROBLEM.tableaux]
SIZE = len(PROBLEM.constraints)
TOTAL, STRATA = Hierarchy(tuple(range(SIZE))), Hierarchy(tuple(each // 3 for each in range(SIZE)))
NOISY = Weights((100.0,) * SIZE, "stochastic-ot", 2)
MANY_SAMPLES = 5000
LARGE = table(100_000, each=100_000).tableaux[0].violations


def milliseconds(work):
    times = []
    for _ in range(7):
        began = time.process_time()
        work()
        times.append(time.process_time() - began)
    return 1000 * min(times)


def by_filters():
    return [first(each.filters.optima(TOTAL.order)) for each in PROBLEM.tableaux]


def one_by_one(hierarchy):
    return [pooling.optima(marks, hierarchy) for marks in TABLES]


def in_one_large(find):
    return find(LARGE, Hierarchy(tuple(each // 3 for each in range(LARGE.shape[1]))))


def each_constraint_packed(packing):
    return [packing.keep(packing.everyone, constraint) for constraint in range(SIZE)]


def each_constraint_filtered(filters):
    return [[each.keep(each.everyone, constraint) for each in filters] for constraint in range(SIZE)]


def sampled():
    return [NOISY.probabilities(source, MANY_SAMPLES) for source in PROBLEM.sources]


def sampled_by_filters():
    rankings = np.argsort(-NOISY.noisy_values(MANY_SAMPLES)).tolist()
    return [Counter(map(each.filters.optima, rankings)) for each in PROBLEM.tableaux]


def main():
    training = TrainingData(PROBLEM)
    rules = Rules(model="stochastic-ot", update=Update.SYMMETRIC, noise=2, gap=1)
    loop = TrialLoop(training, rules, NOISY.vector, training.frequencies, 0)
    compiled, all_at_once = (
        partial(loop.probabilities, MANY_SAMPLES),
        partial(PROBLEM.competitions.optimal, STRATA),
    )
    unbounded = [each.violations[contenders(each)] for each in PROBLEM.tableaux]
    rows = [
        ("`Filters`", "A total ranking", by_filters, "`pooling.optima`", partial(one_by_one, TOTAL)),
        (
            "`pooling.optima`",
            "Pooled strata, one tableau of 100,000",
            partial(in_one_large, pooling.optima),
            "`harmonic_order`",
            partial(in_one_large, pooling.harmonic_order),
        ),
        ("`Competitions`", "Pooled strata", all_at_once, "`pooling.optima`", partial(one_by_one, STRATA)),
        (
            "`Packing`",
            "Each constraint on the contenders",
            partial(each_constraint_packed, Packing(unbounded)),
            "`Filters`",
            partial(each_constraint_filtered, list(map(Filters, unbounded))),
        ),
        ("`ranked_wins`", "5,000 noisy rankings", sampled, "`Filters`", sampled_by_filters),
        ("The compiled loop", "5,000 noisy rankings", compiled, "`ranked_wins`", sampled),
    ]
    print("| Way | Work | Time | In its place | Time | Times slower |\n|---|---|--:|---|--:|--:|")
    for way, work, own, other, theirs in rows:
        mine, slower = milliseconds(own), milliseconds(theirs)
        print(f"| {way} | {work} | {mine:.3g} | {other} | {slower:.3g} | {slower / mine:.1f} |")


if __name__ == "__main__":
    main()
