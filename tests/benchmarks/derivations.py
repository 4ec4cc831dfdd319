"""The speed and the accuracy of derivations: `python -m tests.benchmarks.derivations [SEED]`.

The words and the 25 constraints are those of `tests.benchmarks.words`. A teacher's outputs are learned from
100 words, and the learned grammar is then tried on 200 others.
"""

import random
import statistics
import sys
import time
from dataclasses import replace

from tests.benchmarks.words import CONSTRAINTS, command, project, word
from workbench import api
from workbench.core.ot.derivations.derivation import derive
from workbench.core.ot.generators.base import Entry
from workbench.core.ot.generators.word_steps import steps_of
from workbench.core.ot.grammars.stratal import ranking_of
from workbench.core.ot.hierarchy import Hierarchy
from workbench.tuning import tune

SIZE, PAIRS, UNSEEN, TEACHERS = len(CONSTRAINTS), 100, 200, 10
PLAUSIBLE = Hierarchy.total(range(SIZE))


def shuffled(chance):
    return Hierarchy.total(chance.sample(range(SIZE), SIZE))


def moved(chance, hierarchy, moves):
    for _ in range(moves):
        hierarchy = hierarchy.moved(chance.randrange(SIZE), chance.randrange(SIZE), share=False)
    return hierarchy


def one_derivation(chance):
    """No step has been met before, as when a word is typed in."""
    medians, steps = [], []
    for teacher in range(TEACHERS + 1):
        steps_of.cache_clear()
        generator = project([]).under("serial").words
        hierarchies, times = [shuffled(chance) if teacher else PLAUSIBLE], []
        for _ in range(100):
            input, began = word(chance, 10), time.process_time()
            steps.append(len(derive(generator.first_stage(input), hierarchies).stages))
            times.append(1000 * (time.process_time() - began))
        medians.append((statistics.median(times), statistics.median(steps[-100:])))
    (own, own_steps), others = medians[0], sorted(medians[1:])
    (typical, typical_steps), (worst, worst_steps) = others[len(others) // 2], others[-1]
    print(
        f"10 segments: median {own:.1f} ms for {own_steps:g} tableaux; under random rankings, "
        f"{typical:.1f} ms for {typical_steps:g}, and under the worst {worst:.1f} ms for {worst_steps:g}"
    )


def taught(chance, theory, teacher):
    """Words whose derivations tie are passed over."""
    blank, found = project([]).under(theory), {}
    for _ in range(4 * (PAIRS + UNSEEN)):
        input = word(chance, chance.randint(6, 10))
        if len(found) < PAIRS + UNSEEN and len(outputs := blank.words.outputs(input, teacher)) == 1:
            found[input] = outputs[0]
    pairs = list(found.items())
    entries = tuple(Entry(*each, 1) for each in pairs[:PAIRS])
    return replace(blank, entries=entries + blank.entries), pairs[PAIRS:]


def timed(document):
    steps_of.cache_clear()
    began = time.process_time()
    learned, report = api.learn(replace(document))
    return learned, report, time.process_time() - began


def spread(times):
    return f"a median of {statistics.median(times):.2f} s and at most {max(times):.2f} s"


def learning(chance, theory, title, teachers):
    times, scores, refuting, settled, fewest = [], [], [], 0, 0
    for teacher in teachers:
        document, unseen = taught(chance, theory, teacher)
        if not unseen:
            continue
        learned, report, seconds = timed(document)
        times.append(seconds if report["converged"] else float("inf"))
        fewest += report.get("fewest_moves", False)
        scores.append(
            [
                *(
                    statistics.mean(learned.words.outputs(input, each) == [form] for input, form in unseen)
                    for each in (learned.grammar, document.grammar)
                ),
                statistics.mean(input == form for input, form in unseen),
            ]
        )
        # One word gets the output of another ranking, so that as a rule no grammar fits.
        other = ranking_of([moved(chance, teacher.hierarchy, 6)] * max(1, len(document.levels)))
        said = ((each, document.words.outputs(each.input, other)) for each in document.entries[:PAIRS])
        wrong = next((each._replace(form=own[0]) for each, own in said if own and own != [each.form]), None)
        if wrong:
            entries = tuple(wrong if each.input == wrong.input else each for each in document.entries)
            _, report, seconds = timed(replace(document, entries=entries))
            refuting.append(seconds)
            settled += not report["cut_short"]
        if "-v" in sys.argv:
            print(f"    {times[-1]:.2f} s; {refuting[-1:]}: {report['message']}", flush=True)
    learned, untrained, unchanged = (statistics.mean(each) for each in zip(*scores, strict=True))
    print(
        f"{title}: {sum(each < float('inf') for each in times)} of {len(times)} learned, in {spread(times)}; "
        f"unseen words {learned:.1%}, untrained {untrained:.1%}, unchanged {unchanged:.1%}; fewest moves "
        f"proved for {fewest}. With one wrong output, {settled} of {len(refuting)} settled, "
        f"in {spread(refuting)}",
        flush=True,
    )


def main():
    chance = random.Random(int(next((each for each in sys.argv[1:] if each.isdigit()), 0)))
    tune()
    one_derivation(chance)
    near = [moved(chance, PLAUSIBLE, 3) for _ in range(TEACHERS)]
    learning(chance, "serial", "Serial, plausible rankings", [ranking_of([each]) for each in near])
    learning(chance, "serial", "Serial, random rankings", [ranking_of([shuffled(chance)]) for _ in near])
    learning(
        chance, "stratal", "Stratal, two moves", [ranking_of([each, moved(chance, each, 2)]) for each in near]
    )
    command("Lamont's typology", "typology", "serial-footing")
    command("Gordon's typology", "typology", "stress-grid")


if __name__ == "__main__":
    main()
