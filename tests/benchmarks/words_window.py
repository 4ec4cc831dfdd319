"""What users feel of a project of words, with the 40 segments and 25 constraints of `words`.

xvfb-run -s "-screen 0 1366x768x24" python -m tests.benchmarks.words_window
"""

import random
import statistics
import sys
import tempfile
from functools import partial
from pathlib import Path

from tests.benchmarks.feel import Bench, row
from tests.benchmarks.words import CONSONANTS, CONSTRAINTS, pairs
from tests.core.ot.words import words
from workbench import api
from workbench.project.sheets.words import DefinitionsSheet
from workbench.tuning import tune


def spread(times):
    return f"median {statistics.median(times):.0f} ms, at most {max(times):.0f} ms"


def edits(bench, count):
    """Each gives a constraint a definition that it has not had, so that the automaton is built anew."""
    controller = bench.window.controller
    place = [each.name for each in controller.document.constraints].index("*#ŋ")
    for segment in CONSONANTS[:count]:
        change = {place: {"pattern": f"*#{segment}V"}}
        edit = partial(
            controller.edit, "Typing", lambda old, change=change: DefinitionsSheet(old).changed(change)
        )
        yield bench.timed(edit)
        bench.idle(0.3)


def main(counts):
    tune()
    chance = random.Random(0)
    print("| What | Measured | Target |\n|---|---|---|")
    with tempfile.TemporaryDirectory() as folder:
        bench, path = Bench(Path(folder)), Path(folder) / "words.toml"
        for count in counts:
            api.save(words(pairs(chance, count), chance.sample(CONSTRAINTS, 25)), path)
            row(f"Opening {count:,} pairs", f"{bench.open(path):.0f} ms")
            controller = bench.window.controller
            seconds = (
                bench.timed(controller.run_to_end, lambda controller=controller: controller.at_end) / 1000
            )
            row("Learning them", f"{seconds:.1f} s")
            steps = range(len(controller.session.run.steps) + 1)
            row("Showing a step", spread([bench.timed(partial(controller.go_to, each)) for each in steps]))
            bench.stall()
            row("Editing a constraint", spread(list(edits(bench, 10 if count < 5000 else 2))), "100 ms")
            row("Longest stall while editing", f"{bench.stall():.0f} ms")
            bench.window.show_session(None)


if __name__ == "__main__":
    main(list(map(int, sys.argv[1:])) or (100, 1000, 10_000))
