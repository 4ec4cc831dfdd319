"""Speed and memory, in CPU time: `python -m tests.benchmarks.parsifal_speed [--sentences 100000]`."""

import argparse
import pickle
import random
import resource
import statistics
import time
from dataclasses import replace

from tests.benchmarks.parsifal import example
from tests.benchmarks.parsifal_corpora import CHILDREN, hearing, speech_to
from tools import parsifal_english as english
from workbench.core.parsifal.explanation.story import story_of_step
from workbench.core.parsifal.grammar.sentences import Sentence


def timed(work, *arguments):
    began = time.process_time()
    result = work(*arguments)
    return result, time.process_time() - began


def peak_megabytes():
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024


def speech(tags):
    """One to a process, since a second run would find the licences already worked out."""
    if tags == "tagged":
        document = hearing(speech_to(*CHILDREN))
    else:
        document = hearing((Sentence(each.text) for each in speech_to("adam")), english.lexicon())
    steps, spent = timed(list, document.learn())
    print(
        f"{len(document.training)} {tags} utterances: {len(steps)} presented at "
        f"{len(steps) / spent:.0f} a second, peak {peak_megabytes():.0f} MB"
    )


def main(count):
    document = replace(example("english"), tests=())
    steps, spent = timed(list, document.learn())
    print(f"english example: {len(steps)} sentences presented at {len(steps) / spent:.0f} a second")
    parser = document.parser(document.grammar_at(steps, len(steps)))
    fresh = english.sentences(5000, 3, document.training)
    words = statistics.mean(len(each.text.split()) for each in fresh)
    for title, work in (
        ("parsed", parser.parse),
        ("parsed again, with trees", lambda each: parser.parse(each).tree),
    ):
        _, spent = timed(list, map(work, fresh))
        print(f"{len(fresh)} new sentences of {words:.1f} words {title}: {len(fresh) / spent:.0f} a second")
    for clauses in (8, 16, 33, 66):
        chosen = random.Random(clauses)
        openings = ["Bill said that ", "Sue thinks that ", "Tom knew that ", "we hope that "]
        texts = ["".join(chosen.choices(openings, k=clauses)) + "John slept." for _ in range(20)]
        parses, times = zip(*(timed(parser.parse, each) for each in texts), strict=True)
        spent = statistics.median(times)  # one full garbage collection would outweigh all twenty
        size = 3 * clauses + 2
        accepted = sum(each.accepted for each in parses)
        print(f"{size} words: {accepted} of 20 accepted, {spent / size * 1e6:.0f} µs a word")

    large = replace(example("english"), training=tuple(english.sentences(count, 4)))
    steps, batch, began = [], [], time.process_time()
    for step in large.learn():  # in batches through pickle, as the window receives them
        batch.append(step)
        if len(batch) == 200:
            steps += pickle.loads(pickle.dumps(batch))
            batch = []
    steps += batch
    spent = time.process_time() - began
    peak = peak_megabytes()
    print(f"{count} sentences: {len(steps)} steps, {len(steps) / spent:.0f} a second, peak {peak:.0f} MB")
    positions = random.Random(0).sample(range(len(steps)), 50)
    for title, work in (
        ("grammar", lambda at: large.grammar_at(steps, at)),
        ("story", lambda at: story_of_step(large, steps, at)),
    ):
        times = [1000 * timed(work, at)[1] for at in positions]
        print(
            f"{title} at a random step: median {statistics.median(times):.1f} ms, worst {max(times):.1f} ms"
        )


if __name__ == "__main__":
    arguments = argparse.ArgumentParser(description=__doc__)
    arguments.add_argument("--sentences", type=int, default=100_000)
    arguments.add_argument("--speech", choices=("tagged", "untagged"), help="needs $WORKBENCH_CORPORA")
    given = arguments.parse_args()
    if given.speech:
        speech(given.speech)
    else:
        main(given.sentences)
