"""Learning phonotactics: agreement with judgements, held-out fit, and speed.

python -m tests.benchmarks.phonotactics judgements | held-out | gaps | speed
xvfb-run -s "-screen 0 1366x768x24" python -m tests.benchmarks.phonotactics window
"""

import csv
import os
import random
import statistics
import subprocess
import sys
import tempfile
import time
from collections import Counter
from dataclasses import replace
from functools import partial
from itertools import groupby, product
from pathlib import Path

from tests.benchmarks.feel import Bench, row
from workbench import api
from workbench.core.ot.generators.base import Entry
from workbench.core.ot.phonotactics.document import Nonce
from workbench.core.ot.phonotactics.fitting import Model
from workbench.core.ot.phonotactics.learners import baselines, bits_per_segment
from workbench.core.ot.phonotactics.scoring import auc, scores
from workbench.core.ot.phonotactics.word_list import WordList
from workbench.core.phonology.features import FeatureTable
from workbench.tuning import tune

DATA = Path(os.environ["WORKBENCH_CORPORA"]) / "phonotactics"
ONSETS, LEXICON = DATA / "english" / "onsets.csv", DATA / "english" / "lexicon.csv"
LISTS = {name: DATA / name.lower() / "learning.txt" for name in ("Shona", "Quechua", "Wargamay")} | {
    "English": LEXICON
}
# A Shona verb's second vowel agrees in height with its first, and is round and mid only after o.
DISHARMONIC = {"ae", "ao", "ei", "eo", "ie", "io", "oi", "ou", "ue", "uo"}


def rows_of(path):
    return list(
        csv.reader(path.read_text("utf-8").splitlines(), delimiter="," if path.suffix == ".csv" else "\t")
    )


def agreement(what, project, key, nonces):
    found = api.score(replace(project, nonces=tuple(nonces)))
    row(what, f"{found[key]:.4f}", f"{found['baseline'][key]:.4f}")


def judgements():
    print("| Test | Grammar | Bigrams |\n|---|---|---|")
    onsets, english, quechua, shona = (
        api.learn(api.load(each)).project for each in (ONSETS, LEXICON, LISTS["Quechua"], LISTS["Shona"])
    )
    scholes = (Nonce(onset, float(share)) for onset, share in rows_of(DATA / "english" / "scholes.tsv")[1:])
    agreement("Scholes", onsets, "spearman", scholes)
    daland = [
        (" ".join(each[4].split()[:2]), float(each[2]))
        for each in rows_of(DATA / "english" / "daland.csv")[1:]
    ]
    agreement("Daland, by word", onsets, "spearman", (Nonce(*each) for each in daland))
    means = (
        Nonce(onset, statistics.mean(each for _, each in own))
        for onset, own in groupby(sorted(daland), lambda each: each[0])
    )
    agreement("Daland, by onset", onsets, "spearman", means)
    verbs = (
        Nonce(form, float(rating)) for _, form, rating in rows_of(DATA / "english" / "albright-hayes.tsv")[1:]
    )
    agreement("Albright and Hayes", english, "spearman", verbs)
    words = [
        Nonce(form, None, label.partition("-")[0])
        for form, label in rows_of(DATA / "quechua" / "testing.txt")
    ]
    agreement("Quechua", quechua, "auc", words)
    agreement("Quechua, the half that was held out", quechua, "auc", words[1::2])
    words = [
        Nonce(form, None, str(vowels in DISHARMONIC))
        for form, vowels, _ in rows_of(DATA / "shona" / "testing.txt")
    ]
    agreement("Shona harmony, the half that was held out", shona, "auc", words[1::2])
    agreement(
        "The same, by the published grammar",
        api.load(LISTS["Shona"], constraints=DATA / "shona" / "published-grammar.txt"),
        "auc",
        words[1::2],
    )


def held_out():
    """The bigrams, like the grammar, are learned from nine tenths of the words and scored on the rest."""
    print("| List | Constraints | Tiers | Bits: grammar | Bigrams | Untrained |\n|---|---|---|---|---|---|")
    for name, path in LISTS.items():
        whole = api.load(path)
        entries = random.Random(9).sample(sorted(set(whole.entries)), len(set(whole.entries)))
        project = api.learn(replace(whole, entries=tuple(entries[len(entries) // 10 :]))).project
        rest = WordList(entries[: len(entries) // 10], whole.feature_table, whole.segments)
        model, bigrams = Model(rest, rest.counts), project.bigrams
        for marker, weight in zip(project.markers, project.grammar.numbers, strict=True):
            model.add(marker, model.strings.with_constraint(marker), weight, 0, 1)
        fits = model.log_likelihood(model.weights), bigrams.log_likelihood(rest, rest.counts)
        bits = [
            *(bits_per_segment(each, rest, rest.counts) for each in fits),
            baselines(rest, rest.counts)["untrained"],
        ]
        tiers = {each.name.partition(" on ")[2] for each in project.constraints} - {""}
        row(
            f"{name} | {len(project.constraints)}",
            ", ".join(sorted(tiers)),
            " | ".join(f"{each:.2f}" for each in bits),
        )


def clusters():
    """Yield the counts of some kinds of consonant cluster, each with a project that has their features."""
    onsets = api.load(DATA / "english" / "onsets-with-exceptions.tsv")
    yield Counter({each.form: each.frequency for each in onsets.entries}), onsets
    for name, part in [("English", slice(-1, None)), *((each, slice(1, -1)) for each in LISTS)]:
        project = api.load(LISTS[name])
        words, vowels = project.word_list, project.inventory.vowels
        runs = (
            [[] if vowel else list(own) for vowel, own in groupby(word, vowels.__contains__)]
            for word in words.words
        )
        counts = Counter(words.spelled(each) for own in runs for each in own[part] if 0 < len(each) <= 3)
        if table := project.feature_table:
            consonants = tuple(each for each in table.rows if each[1].startswith("-"))
            project = replace(project, feature_table=FeatureTable(table.features, consonants))
        yield counts, project if table else onsets


def gaps():
    """Learn the commoner clusters, and see whether the rarer ones outscore those that never occur."""
    areas = []
    for (counts, project), share in product(clusters(), (0.3, 0.45, 0.6)):
        pairs = sorted((each for each in counts if len(each.split()) == 2), key=counts.get)
        least = counts[pairs[int(share * len(pairs))]]
        entries = tuple(Entry("", each, count) for each, count in counts.items() if count > least)
        learned = api.learn(replace(project, entries=entries)).project
        every = map(" ".join, product(learned.inventory.spellings, repeat=2))
        rare, never = (
            scores(learned, list(map(Nonce, each)))
            for each in (
                [each for each in pairs if counts[each] <= least],
                [each for each in every if each not in counts],
            )
        )
        areas.append((auc(rare.harmonies, never.harmonies), auc(rare.bigrams, never.bigrams)))
    row(
        "Mean AUC of the grammar, and of bigrams",
        *(f"{statistics.mean(each):.3f}" for each in zip(*areas, strict=True)),
    )


def speed():
    print("| Whole command | Median of 5 | Memory |\n|---|---|---|")
    jobs = {
        "English onsets": [ONSETS],
        "Shona, 41 constraints, no tiers": [LISTS["Shona"], "--set", "most=41", "--set", "tiers=false"],
        **{name: [path] for name, path in LISTS.items()},
        "English, 100 constraints": [LEXICON, "--set", "most=100", "--set", "detail=100000"],
    }
    for name, arguments in jobs.items():
        times = []
        for _ in range(5):
            began, command = (
                time.perf_counter(),
                [sys.executable, "-m", "workbench", "learn", *arguments, "--json"],
            )
            process = subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
            _, status, usage = os.wait4(process.pid, 0)
            times.append(time.perf_counter() - began)
            assert not status
        row(name, f"{statistics.median(times):.2f} s", f"{usage.ru_maxrss // 1024} MB")


def window():
    print("| What | Measured | Longest stall |\n|---|---|---|")
    with tempfile.TemporaryDirectory() as folder:
        bench = Bench(Path(folder))

        def timed(what, action, done=lambda: True):
            bench.stall()
            milliseconds = bench.timed(action, done)
            bench.idle(0.3)
            row(what, f"{milliseconds:,.0f} ms", f"{bench.stall():.0f} ms")

        for path in (ONSETS, LISTS["Quechua"], LEXICON):
            timed(
                f"Opening {path.parent.name}/{path.name}",
                partial(bench.window.opener.open, path),
                lambda: bench.window.workspace,
            )
            workspace, controller = bench.window.workspace, bench.window.controller
            timed("Play, to the first step", controller.play, lambda own=controller: own.step)
            timed("From there to the end", controller.run_to_end, lambda own=controller: own.at_end)
            times = [
                bench.timed(partial(controller.go_to, each + 1))
                for each in range(controller.session.position)
            ]
            row("Showing a step", f"median {statistics.median(times):.0f} ms", f"{max(times):.0f} ms")
            timed("Trying a word", partial(controller.word_wanted.emit, controller.document.entries[9].form))
            for name, panel in (("test", "scores"), ("generate", "new-words")):
                timed(
                    name.title(), partial(workspace.go_to, name), lambda own=panel: bench.panel(own).current
                )
            bench.window.show_session(None)


if __name__ == "__main__":
    tune()
    globals()[sys.argv[1].replace("-", "_")]()
