"""What users feel: start-up, a large project in the window, and ten million trials.

    xvfb-run -s "-screen 0 1366x768x24" python -m tests.benchmarks.feel

It needs WORKBENCH_CORPORA, for the large OTSoft file, and a machine that is doing nothing else.
"""

import compileall
import os
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import psutil

import workbench
from workbench.tuning import tune

BARE_WINDOW = """
import os
from PySide6.QtWidgets import QApplication, QMainWindow
application = QApplication([])
window = QMainWindow()
window.resize(1366, 740)
window.show()
while not window.windowHandle().isExposed():
    application.processEvents()
window.repaint()
os._exit(0)
"""
START_PAGE = """
import os
from PySide6.QtWidgets import QApplication
def once(application):
    [window] = [each for each in application.topLevelWidgets() if each.isVisible()]
    while not window.windowHandle().isExposed():
        application.processEvents()
    window.repaint()
    os._exit(0)
QApplication.exec = once
from workbench.__main__ import main
main()
"""


def row(what, figure, target=""):
    print(f"| {what} | {figure} | {target} |", flush=True)


def process_seconds(*arguments, repeats=7):
    times = []
    for _ in range(repeats):
        began = time.perf_counter()
        subprocess.run([sys.executable, *arguments], check=True, capture_output=True)
        times.append(time.perf_counter() - began)
    return statistics.median(times)


def against(what, seconds, yardstick, name, target):
    row(what, f"{seconds:.2f} s, {seconds / yardstick:.1f} times {name}", f"{target} times")


def processes(large):
    compileall.compile_dir(Path(workbench.__file__).parent, quiet=1)  # As pip does when it installs.
    against(
        "Start page",
        process_seconds("-c", START_PAGE),
        process_seconds("-c", BARE_WINDOW),
        "a bare window",
        2,
    )
    small = process_seconds("-m", "workbench", "learn", "cv-syllables")
    against("`learn cv-syllables`", small, process_seconds("-c", "import numpy"), "`import numpy`", 4)
    reading = process_seconds(
        "-c", f"import csv\nfor row in csv.reader(open({str(large)!r}), delimiter='\\t'): pass"
    )
    learning = process_seconds("-m", "workbench", "learn", str(large), "--learner", "rcd")
    against("`learn --learner rcd`, large file", learning, reading, "`csv.reader`", 6)
    return learning


class Bench:
    def __init__(self, home):
        from PySide6.QtCore import Qt, QTimer
        from PySide6.QtWidgets import QApplication

        from workbench.gui.frame.window import MainWindow
        from workbench.gui.preloading import preload

        self.application = QApplication([])
        self.window = MainWindow(home)
        self.window.resize(1366, 740)
        self.window.show()
        preload(self.window)
        self.beat, self.longest, self.memory = time.perf_counter(), 0, 0
        self.pulse = QTimer(interval=1, timerType=Qt.TimerType.PreciseTimer)
        self.pulse.timeout.connect(self.on_pulse)
        self.pulse.start()
        self.idle(3)

    def save(self):
        from workbench.gui.frame.saving import save

        save(self.window)

    def on_pulse(self):
        now = time.perf_counter()
        self.longest, self.beat = max(self.longest, now - self.beat), now

    def stall(self):
        """The longest that the window has gone unanswered since last asked, in milliseconds."""
        longest, self.longest, self.beat = self.longest, 0, time.perf_counter()
        return 1000 * longest

    def until(self, condition):
        while not condition():
            self.application.processEvents()
            time.sleep(0.001)
        self.application.processEvents()

    def idle(self, seconds):
        end = time.perf_counter() + seconds
        self.until(lambda: time.perf_counter() > end)

    def timed(self, action, done=lambda: True):
        """Milliseconds from an action until its result is painted."""
        began = time.perf_counter()
        action()
        self.application.processEvents()
        self.until(done)
        return 1000 * (time.perf_counter() - began)

    def frames(self, what, action, count=150):
        times = []
        for frame in range(count):
            times.append(self.timed(lambda frame=frame: action(frame)))
            self.idle(max(0, 0.016 - times[-1] / 1000))
        row(what, f"95% of frames within {statistics.quantiles(times, n=20)[-1]:.1f} ms", "16 ms")

    def panel(self, name):
        return self.window.workspace.panel(name)

    def open(self, path):
        old = self.window.workspace
        shown = self.timed(lambda: self.window.opener.open(path), lambda: self.window.workspace is not old)
        return shown + self.timed(lambda: None, lambda: self.panel("tableau").drawing)

    def scrub(self, what):
        timeline = self.window.workspace.transport.timeline
        self.frames(what, lambda frame: timeline.setValue(timeline.maximum() * (frame * 7 % 150) // 150))


def megabytes():
    own = psutil.Process()
    return own.memory_info().rss / 1e6, sum(each.memory_info().rss for each in own.children()) / 1e6


def large_project(bench, large, folder, yardstick):
    window, saved = bench.window, folder / "large.toml"
    total = bench.open(large) + bench.timed(lambda: window.session.save(saved)) + bench.open(saved)
    against("Open, save and reopen the large file", total / 1000, yardstick, "`learn`", 3)
    row("Memory then", "{:.0f} MB, and {:.0f} MB in workers".format(*megabytes()), "400 MB")
    controller, view, grid = window.controller, bench.panel("tableau").view, bench.panel("editor").grid
    bench.idle(1)
    bench.stall()
    controller.change_settings("", learner="gla", trials=2_000_000_000)
    controller.forward()
    bench.until(lambda: controller.session.run and len(controller.session.run.steps) > 300)
    steps = controller.session.run.steps
    moving = [place + 1 for place, step in enumerate(steps) if step.informative]

    def slide(frame):
        if frame % 30 == 0:
            controller.forward_to(moving[frame // 30 % len(moving)])
            view.animation.pause() if view.animation.state() == view.animation.State.Running else None
        view.animation.setCurrentTime(int(view.animation.duration() * (0.4 + frame % 30 / 60)))

    bench.frames("Columns sliding, learner running", slide)
    bench.frames("Scrolling the tableau", lambda frame: view.horizontalScrollBar().setValue(15 * frame))
    bench.frames("Scrolling the editor", lambda frame: grid.verticalScrollBar().setValue(137 * frame))
    bench.scrub("Scrubbing")
    row("Cancel", f"{bench.timed(controller.cancel, lambda: not controller.working):.0f} ms", "200 ms")
    edits = []
    for marks in range(1, 12):
        grid.go_to(1000 * marks, 3)
        bench.idle(0.3)
        edits.append(bench.timed(lambda marks=marks: grid.model().setData(grid.currentIndex(), str(marks))))
    row("An edit shown, slowest of 11", f"{max(edits):.0f} ms", "50 ms")
    bench.timed(bench.save)
    bench.idle(0.1)
    row("Longest stall in all this, and a save", f"{bench.stall():.0f} ms", "100 ms")
    window.show_session(None)


def ten_million_trials(bench):
    bench.window.opener.open_example("metrical-stress")
    bench.idle(1)
    controller = bench.window.controller
    controller.change_settings("", learner="gla", trials=10_000_000)
    bench.stall()
    seconds = bench.timed(controller.run_to_end, lambda: controller.at_end) / 1000
    steps = len(controller.session.run.steps)
    row(
        "Ten million trials on stress",
        f"{seconds:.1f} s, {steps:,} steps kept, longest stall {bench.stall():.0f} ms",
    )
    bench.scrub("Scrubbing them")
    row("Memory then", "{:.0f} MB, and {:.0f} MB in workers".format(*megabytes()))


def main():
    tune()  # As the program does; the yardsticks get it too.
    large = Path(os.environ["WORKBENCH_CORPORA"]) / "ot/otsoft/vesik-nest-LARGE.txt"
    print("| What | Measured | Target |\n|---|---|---|")
    yardstick = processes(large)
    with tempfile.TemporaryDirectory() as folder:
        bench = Bench(Path(folder))
        large_project(bench, large, Path(folder), yardstick)
        ten_million_trials(bench)


if __name__ == "__main__":
    main()
