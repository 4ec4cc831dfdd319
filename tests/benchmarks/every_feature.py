"""The longest that the window is held, in every activity of every kind of project, small and large.

    xvfb-run -s "-screen 0 1366x768x24" python -m tests.benchmarks.every_feature [NAME ...]

It needs WORKBENCH_CORPORA, and a machine that is doing nothing else. Times are milliseconds by the clock.
"""

import os
import random
import sys
import tempfile
from dataclasses import replace
from itertools import product
from pathlib import Path

from tests.benchmarks import words
from tests.benchmarks.feel import Bench, row
from workbench.bundled import GRAMMARS
from workbench.formats import export
from workbench.tuning import tune

HEADINGS = (
    "Project",
    "Open",
    "First step after Play",
    "Run",
    "Activities",
    "Scrubbing",
    "Edit",
    "Copy as Picture",
)
CALM_SECONDS = 0.4  # longer than any panel waits before it starts a task


def projects(folder):
    """Each is a name, a file, and the learner to use if that is not its own."""

    from workbench import api
    from workbench.core.ot.generators.base import Entry

    corpora, chance = Path(os.environ["WORKBENCH_CORPORA"]), random.Random(11)
    for name in (
        "cv-syllables",
        "variation",
        "turkish-suffixes",
        "coda-onset",
        "canadian-raising",
        "turkish-phonotactics",
        "english",
    ):
        yield name, GRAMMARS / f"{name}.toml", ""
    yield "GLA on stress", GRAMMARS / "metrical-stress.toml", "gla"
    yield "85 constraints", corpora / "ot/otsoft/vesik-nest-LARGE.txt", ""
    yield "1,703 tableaux", corpora / "ot/otsoft/zuraw-hungarian-wug.txt", ""

    def saved(name, document):
        export(document, path := folder / f"{len(list(folder.iterdir()))}.toml")
        return name, path, ""

    shapes = [" ".join(each) for length in range(2, 8) for each in product("LH", repeat=length)]
    entries = tuple(Entry(each, f"{each[0]}1{each[1:]}", 1) for each in shapes)
    yield saved("252 stress words", replace(api.load("metrical-stress"), entries=entries))
    pairs = words.pairs(chance, 1000)
    yield saved("1,000 words", replace(words.project([]), entries=tuple(Entry(*each, 1) for each in pairs)))
    yield "A textbook problem", corpora / "paradigms/textbook/odden-170-yawelmani.tsv", ""
    yield "Shona's word list", corpora / "phonotactics/shona/learning.txt", ""


def measure(bench, path, learner):
    from PySide6.QtWidgets import QMenu

    from workbench.gui.frame.exporting import fill_export_menu
    from workbench.gui.tasks import Task

    window = bench.window

    def held(action, done=lambda: True):
        bench.stall()
        bench.timed(action, done)
        bench.idle(CALM_SECONDS)
        bench.until(lambda: not any(each.running for each in window.findChildren(Task)))
        bench.idle(CALM_SECONDS / 4)
        return bench.stall()

    yield held(lambda: window.opener.open(path), lambda: window.workspace)
    workspace, controller = window.workspace, window.controller
    if learner:
        held(lambda: controller.change_settings("", learner=learner))
    yield bench.timed(controller.play, lambda: controller.session.position)
    yield held(controller.run_to_end, lambda: controller.at_end)
    yield max(held(lambda name=name: workspace.go_to(name)) for name in [*workspace.activities, "learn"])
    steps = len(controller.session.run.steps)
    yield max(held(lambda share=share: controller.go_to(round(share * steps))) for share in (0.3, 0.6, 1))
    fill_export_menu(menu := QMenu(), window, workspace)
    offers = (each for action in menu.actions() if action.menu() for each in action.menu().actions())
    copying = next((held(each.trigger) for each in offers if each.text() == "Copy as &Picture"), 0)
    grid = bench.panel("editor").grid
    yield held(lambda: grid.go_to(1, 1) or grid.delete_rows())
    yield copying
    held(lambda: window.show_session(None))


def main():
    tune()
    with tempfile.TemporaryDirectory() as home, tempfile.TemporaryDirectory() as folder:
        bench = Bench(Path(home))
        row("The start page, while the rest loads", f"{bench.stall():.0f}")
        print("", *HEADINGS, "", sep=" | ")
        for name, path, learner in list(projects(Path(folder))):
            if not sys.argv[1:] or any(each in name for each in sys.argv[1:]):
                print(
                    "",
                    name,
                    *(f"{each:.0f}" for each in measure(bench, path, learner)),
                    "",
                    sep=" | ",
                    flush=True,
                )
        bench.application.clipboard().clear()


if __name__ == "__main__":
    main()
