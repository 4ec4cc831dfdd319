"""What users feel of a project of paradigms, in the invented language of `lexicons`.

xvfb-run -s "-screen 0 1366x768x24" python -m tests.benchmarks.paradigms_window
"""

import random
import tempfile
from functools import partial
from pathlib import Path

from tests.benchmarks.feel import Bench, row
from tests.benchmarks.words_window import spread
from tests.core.ot.paradigms.invented import invented
from tests.core.ot.paradigms.tables import paradigms
from workbench import api
from workbench.project.sheets.paradigms import ParadigmsSheet
from workbench.tuning import tune


def edits(bench):
    for number in range(3):
        change = {number: {"0": "lomun"}}
        edit = partial(
            bench.window.controller.edit,
            "Typing",
            lambda old, change=change: ParadigmsSheet(old).changed(change),
        )
        yield bench.timed(edit)
        bench.idle(0.3)


def main():
    tune()
    print("| What | Measured | Target |\n|---|---|---|")
    with tempfile.TemporaryDirectory() as folder:
        bench, path = Bench(Path(folder)), Path(folder) / "paradigms.toml"
        for stems, columns in ((40, 4), (2000, 10)):
            api.save(
                paradigms([each[1:] for each in invented(random.Random(1), stems, columns)[0][1:]]), path
            )
            row(f"Opening {stems:,} stems by {columns}", f"{bench.open(path):.0f} ms")
            controller = bench.window.controller
            bench.stall()
            milliseconds = bench.timed(controller.run_to_end, lambda controller=controller: controller.at_end)
            row("Learning them", f"{milliseconds / 1000:.1f} s, longest stall {bench.stall():.0f} ms")
            steps = range(len(controller.session.run.steps) + 1)
            row("Showing a step", spread([bench.timed(partial(controller.go_to, each)) for each in steps]))
            row("Editing a cell", spread(list(edits(bench))))
            bench.window.show_session(None)


if __name__ == "__main__":
    main()
