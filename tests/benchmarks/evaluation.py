"""Whether each way of finding optima earns its place, against the nearest other that could do its work.

    python -m tests.benchmarks.evaluation

The tableaux are those of the 62 stress words of the book's experiment. Times are processor milliseconds.
"""

import time
from functools import partial

import numpy as np

from tests.core.ot.systems import stress
from workbench.core.ot.analysis.packing import Packing
from workbench.core.ot.bits import first
from workbench.core.ot.evaluation import pooling
from workbench.core.ot.evaluation.sampling import ranked_wins
from workbench.core.ot.grammars.weights import SAMPLES, Weights
from workbench.core.ot.hierarchy import Hierarchy
from workbench.core.ot.problem import Datum
from workbench.core.ot.weighted.rules import Rules, Update
from workbench.core.ot.weighted.training_data import TrainingData
from workbench.core.ot.weighted.trial_loop import TrialLoop

PROBLEM = stress().problem
PROBLEM = PROBLEM.attesting(Datum(at, each.forms[0], (0,), 1) for at, each in enumerate(PROBLEM.tableaux))
TABLES = [each.violations for each in PROBLEM.tableaux]
SIZE = len(PROBLEM.constraints)
TOTAL, STRATA = Hierarchy(tuple(range(SIZE))), Hierarchy(tuple(each // 3 for each in range(SIZE)))
NOISY = Weights((100.0,) * SIZE, "stochastic-ot", 2)
VALUES = NOISY.noisy_values(SAMPLES)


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


def by_sorting():
    return [pooling.harmonic_order(marks, STRATA)[0] for marks in TABLES]


def packed(packing):
    survivors = packing.everyone
    for constraint in TOTAL.order:
        survivors = packing.keep(survivors, constraint)


def sampled_by_filters():
    orders = np.argsort(-VALUES).tolist()
    return [[each.filters.optima(order) for order in orders] for each in PROBLEM.tableaux]


def sampled_by_arrays():
    return [ranked_wins(marks, VALUES) for marks in TABLES]


def main():
    training = TrainingData(PROBLEM)
    rules = Rules(model="stochastic-ot", update=Update.SYMMETRIC, noise=2, gap=1)
    loop = TrialLoop(training, rules, NOISY.vector, training.frequencies, 0)
    compiled, all_at_once = (
        partial(loop.probabilities, SAMPLES),
        partial(PROBLEM.competitions.optimal, STRATA),
    )
    rows = [
        ("`Filters`", "A total ranking", by_filters, "`pooling.optima`", partial(one_by_one, TOTAL)),
        ("`pooling.optima`", "Pooled strata", partial(one_by_one, STRATA), "`harmonic_order`", by_sorting),
        ("`Competitions`", "Pooled strata", all_at_once, "`pooling.optima`", partial(one_by_one, STRATA)),
        ("`Packing`", "A total ranking", partial(packed, Packing(TABLES)), "`Filters`", by_filters),
        ("`sampling`", "1,000 noisy rankings", sampled_by_arrays, "`Filters`", sampled_by_filters),
        ("The compiled loop", "1,000 noisy rankings", compiled, "`sampling`", sampled_by_arrays),
    ]
    print("| Way | Work | Time | In its place | Time | Times slower |\n|---|---|--:|---|--:|--:|")
    for way, work, own, other, theirs in rows:
        mine, slower = milliseconds(own), milliseconds(theirs)
        print(f"| {way} | {work} | {mine:.3g} | {other} | {slower:.3g} | {slower / mine:.1f} |")


if __name__ == "__main__":
    main()
