"""The workbench and Praat side by side: `python -m tests.benchmarks.praat`. It prints Markdown tables.

Both programs read the same files, which Praat makes. Times are by the wall clock on one core, so run it on a
quiet machine. The exit status is 1 if the two ever disagree.
"""

import os

os.environ["OPENBLAS_NUM_THREADS"] = "1"  # before numpy loads

import math
import platform
import shutil
import subprocess
import sys
import tempfile
import time
from collections import Counter
from dataclasses import replace
from pathlib import Path

import numpy as np

from workbench.core.document import Settings
from workbench.core.ot.analysis.bounding import contenders
from workbench.core.ot.analysis.typology import typology
from workbench.core.ot.grammars.weights import Weights
from workbench.core.ot.weighted.rules import Rules, Update
from workbench.core.ot.weighted.training_data import TrainingData
from workbench.core.ot.weighted.trial_loop import TrialLoop
from workbench.formats import open_file, with_data

PRAAT = shutil.which("praat_nogui") or shutil.which("praat")
# Praat's own learner: the symmetric update, RIP, and next to no gap in a fixed ranking.
AS_PRAAT = {"update": "symmetric", "parsing": "rip", "gap": 0.001}
RULES = Rules(model="stochastic-ot", update=Update.SYMMETRIC, noise=2, gap=0.001)
TIMED_TRIALS = 5_000_000
# The work, its data, the target, and the length of a short run. Praat's own distribution lists all 15,344
# candidates, and most of its time goes on drawing from that list; so it is also timed with the list pruned.
METRICS_ROWS = [
    ("GLA trial, metrics, full structures", "every.PairDistribution", 50, 2000),
    ("GLA trial, metrics, full structures, zero weights removed", "metrics.PairDistribution", None, 2000),
    ("RIP/GLA trial, metrics, overt forms", "metrics.Distributions", 300, 1000),
]

# The tongue-root teacher speaks with much noise, so that the learners never stop making errors.
CREATE = """
Create tongue-root grammar: "Nine", "Wolof"
grammar = selected ()
Evaluate: 2.0
Save as text file: "wolof.OTGrammar"
To PairDistribution: 10000, 10.0
Save as text file: "tongue.PairDistribution"
selectObject: grammar
Reset all rankings: 100
Save as text file: "tongue.OTGrammar"
Create metrics grammar: "Equal", "FtNonfinal", "no", "no", "no", "Nonfinal", "yes", "no", "no"
Save as text file: "metrics.OTGrammar"
Reset to random total ranking: 100, 3
Save as text file: "teacher.OTGrammar"
To PairDistribution: 1, 1e-6
Save as text file: "every.PairDistribution"
Remove zero weights
Save as text file: "metrics.PairDistribution"
"""
PRINT_VALUES = """
selectObject: grammar
constraints = Get number of constraints
for each to constraints
    value = Get ranking value: each
    appendInfoLine: value
endfor
"""
STARTING = """
import time
start = time.perf_counter()
from workbench.formats import open_file
from workbench.core.document import Settings
from dataclasses import replace
from pathlib import Path
document = open_file(Path({grammar!r})).document
list(replace(document, settings=Settings("gla", 0, 1)).learn())
print(time.perf_counter() - start)
"""


def timed(work, runs=3):
    """The best time, and the result."""
    times = []
    for _ in range(runs):
        start = time.perf_counter()
        result = work()
        times.append(time.perf_counter() - start)
    return min(times), result


def output_of(*command, **environment):
    done = subprocess.run(command, capture_output=True, text=True, env={**os.environ, **environment})
    if done.returncode:
        sys.exit(f"{' '.join(command)} ended with status {done.returncode}:\n{done.stderr}")
    return done.stdout


def praat(script):
    """The time of the whole process, and the numbers that the script prints."""
    Path("run.praat").write_text(f"random_initializeWithSeedUnsafelyButPredictably (1)\n{script}\n")
    seconds, printed = timed(lambda: output_of(PRAAT, "--run", "run.praat"), 1)
    return seconds, np.array(printed.split(), float)


def stopwatch(command):
    return f"stopwatch\n{command}\nappendInfoLine: stopwatch\n"


def workbench(*arguments):
    return timed(lambda: output_of(sys.executable, "-m", "workbench", *arguments), 2)[0]


def python(code):
    opening = "from pathlib import Path; from workbench.formats import open_file\n"
    return timed(lambda: output_of(sys.executable, "-c", opening + code), 2)[0]


def read(grammar, data=None):
    document = open_file(Path(grammar)).document
    return with_data(document, Path(data)).document if data else document


def fresh(problem):
    """With nothing cached."""
    return replace(
        problem, sources=tuple(replace(each, tableau=replace(each.tableau)) for each in problem.sources)
    )


def duration(seconds):
    unit, size = ("s", 1) if seconds >= 0.1 else ("ms", 1e-3) if seconds >= 1e-3 else ("µs", 1e-6)
    return f"{seconds / size:.3g} {unit}"


def times(ratio):
    return f"{ratio:,.0f}" if ratio >= 10 else f"{ratio:.2g}"


class Tables:
    def __init__(self):
        self.rows, self.processes, self.agreed = [], [], True

    def row(self, work, theirs, ours, target, agree, check):
        self.agreed &= bool(agree)
        met = "" if not target else "yes" if theirs / ours >= target else "**no**"
        same = f"{'yes' if agree else '**no**'}: {check}"
        self.rows.append(
            [
                work,
                duration(theirs),
                duration(ours),
                times(theirs / ours),
                f"{target:g}" if target else "",
                met,
                same,
            ]
        )

    def process(self, work, theirs, ours):
        self.processes.append([work, duration(theirs), duration(ours), times(theirs / ours)])


def print_table(heads, rows):
    print(*(f"| {' | '.join(cells)} |" for cells in [heads, ["---"] * len(heads), *rows]), "", sep="\n")


def distance(training, these, those):
    """Total variation distance between two sets of output probabilities, averaged over the inputs."""
    return np.abs(these - those).sum() / 2 / len(training.tableaux)


def learn_in_praat(grammar, data, plasticity, trials, stages=1, runs=1):
    """The whole time, the time of a trial, and a row of final values for each run."""
    schedule = f'2.0, "Symmetric all", {plasticity}, {trials // stages}, 0.1, {stages}, 0.0, "yes", 1'
    command = f"Learn: {schedule}" if "Pair" in data else f"Learn from partial outputs: 1, {schedule}, 0"
    whole, printed = praat(
        f'grammar = Read from file: "{grammar}"\ndata = Read from file: "{data}"\nfor run to {runs}\n'
        "selectObject: grammar\nReset all rankings: 100\nplusObject: data\n"
        f"{stopwatch(command)}{PRINT_VALUES}endfor"
    )
    printed = printed.reshape(runs, -1)
    return whole, printed[:, 0].mean() / trials, printed[:, 1:]


def learn_here(document, trials, **options):
    """The time of a trial in an ordinary run, its set-up, steps and verdict included; and the last step."""
    document = replace(document, settings=Settings("gla", 1, trials, AS_PRAAT | options))
    seconds, steps = timed(lambda: list(replace(document).learn()), 2)
    return seconds / trials, steps[-1]


def learn_command(grammar, data, trials, **options):
    settings = [f"--set={name}={value}" for name, value in (AS_PRAAT | options).items()]
    return workbench(
        "learn", grammar, "--data", data, "--learner=gla", f"--trials={trials}", "--json", *settings
    )


def tongue_root_gla(tables):
    files, trials = ("tongue.OTGrammar", "tongue.PairDistribution"), 2_000_000
    whole, theirs, (values,) = learn_in_praat(*files, 1.0, trials, stages=4)
    document = read(*files)
    ours, last = learn_here(document, trials, schedule="falling")
    training = TrainingData(document.problem)
    learned = [last.grammar, Weights(tuple(values), "stochastic-ot", 2)]
    apart = distance(training, *map(training.probabilities, learned))
    check = f"the learned output distributions differ by {apart:.3f}"
    tables.row("GLA trial, tongue-root grammar", theirs, ours, 3, apart < 0.02, check)
    tables.process(
        f"GLA, tongue root, {trials:,} trials", whole, learn_command(*files, trials, schedule="falling")
    )


def metrics_gla(tables, work, data, target, trials, runs=20, long_run=100_000):
    """Short runs stop in mid-course, where the values depend on every detail of the algorithm."""
    files = "metrics.OTGrammar", data
    theirs, values = learn_in_praat(*files, 0.1, trials, runs=runs)[1:]
    document = read(*files)
    training, here = TrainingData(document.problem), []
    for seed in range(100):
        loop = TrialLoop(training, RULES, np.full(12, 100.0), training.frequencies, seed)
        loop.run(trials, 0.1)
        here.append(loop.values)
    error = np.std(here, axis=0, ddof=1) * math.sqrt(1 / runs + 1 / len(here))
    worst = np.max(np.abs(values.mean(axis=0) - np.mean(here, axis=0)) / error)
    check = f"mean values after {trials:,} trials within {worst:.1f} standard errors"
    tables.row(work, theirs, learn_here(document, TIMED_TRIALS, plasticity=0.1)[0], target, worst < 4, check)
    whole = learn_in_praat(*files, 0.1, long_run)[0]
    ours = learn_command(*files, long_run, plasticity=0.1)
    tables.process(f"{work.replace(' trial', '')}, {long_run:,} trials", whole, ours)


def write_overt_forms():
    problem = read("metrics.OTGrammar", "metrics.PairDistribution").problem
    forms = [problem.tableaux[each.tableau].overts[each.parses[0]].strip("[]") for each in problem.data]
    rows = "".join(f'"[{form}]" 1\n' for form in forms)
    Path("metrics.Distributions").write_text(
        f'"ooTextFile"\n"Distributions"\n1\n"tokens"\n{len(forms)}\n{rows}'
    )


def outputs(tables):
    samples = 20_000
    produce = stopwatch(f"To PairDistribution: {samples}, 2.0")
    whole, (theirs,) = praat(f'Read from file: "teacher.OTGrammar"\n{produce}Save as text file: "said.txt"')
    training = TrainingData(read("teacher.OTGrammar", "said.txt").problem)
    values = np.array(read("teacher.OTGrammar").grammar.values)
    ours, shares = timed(
        lambda: TrialLoop(training, RULES, values, training.frequencies, 0).probabilities(samples), 1
    )
    apart = distance(
        training,
        shares,
        np.concatenate(list(map(training.problem.row_frequencies, training.places))) / samples,
    )
    count, check = samples * len(training.tableaux), f"the distributions differ by {apart:.3f}"
    tables.row("Producing an output, metrics grammar", theirs / count, ours / count, 5, apart < 0.02, check)
    code = (
        "document = open_file(Path('teacher.OTGrammar')).document\n"
        f"[document.grammar.probabilities(each, {samples}) for each in document.problem.sources]"
    )
    tables.process(f"{count:,} outputs, metrics grammar", whole, python(code))


def typologies(tables):
    counts = "rows = Get number of rows\nfor row to rows\nn = Get value: row, 1\nappendInfoLine: n\nendfor"
    # Not the grammar that learning starts from: Praat crashes here if two constraints are tied.
    whole, printed = praat(f'Read from file: "wolof.OTGrammar"\n{stopwatch("Measure typology")}{counts}')
    problem = read("wolof.OTGrammar").problem
    ours, found = timed(lambda: typology(fresh(problem)))
    wins = Counter()
    for rankings, winners in zip(found.rankings, found.winners.tolist(), strict=True):
        wins.update(dict.fromkeys(enumerate(winners), rankings))
    here = [wins[index, row] for index, each in enumerate(problem.tableaux) for row in range(len(each))]
    check = f"the count of rankings for each of {len(here)} candidates"
    tables.row("Typology, tongue-root grammar", printed[0], ours, 20, here == printed[1:].tolist(), check)
    tables.process("Typology, tongue root", whole, workbench("typology", "wolof.OTGrammar", "--json"))

    problem = read("metrics.OTGrammar").problem
    ours, found = timed(lambda: typology(fresh(problem)))
    agree = sum(found.rankings) == math.factorial(12)
    check = f"{len(found):,} languages whose counts sum to 12! (not run in Praat)"
    tables.row(
        "Typology, 12 stress constraints, against Praat on the 9 above", printed[0], ours, 1, agree, check
    )
    ours = workbench("typology", "metrics.OTGrammar", "--json")
    tables.process("Typology, 12 stress constraints, against Praat on 9", whole, ours)


def bounding(tables):
    remove = stopwatch('Remove harmonically bounded candidates: "no"')
    whole, (theirs,) = praat(
        f'Read from file: "metrics.OTGrammar"\n{remove}Save as text file: "kept.OTGrammar"'
    )
    problem = read("metrics.OTGrammar").problem
    ours, rows = timed(lambda: list(map(contenders, fresh(problem).tableaux)))
    here = [
        {tableau.forms[row] for row in kept} for tableau, kept in zip(problem.tableaux, rows, strict=True)
    ]
    agree = here == [set(each.forms) for each in read("kept.OTGrammar").problem.tableaux]
    tables.row("Contenders, metrics grammar", theirs, ours, 2, agree, f"the same {sum(map(len, here)):,}")
    code = (
        "from workbench.core.ot.analysis.bounding import contenders\n"
        "list(map(contenders, open_file(Path('metrics.OTGrammar')).document.problem.tableaux))"
    )
    tables.process("Contenders, metrics grammar", whole, python(code))


def reading(tables):
    command = 'Read from file: "metrics.OTGrammar"'
    last_marks = (
        "for input to 62\nrows = Get number of candidates: input\nappendInfoLine: rows\nfor each to 12\n"
        "n = Get number of violations: input, rows, each\nappendInfoLine: n\nendfor\nendfor"
    )
    printed = praat(stopwatch(command) * 3 + last_marks)[1]
    ours, problem = timed(lambda: read("metrics.OTGrammar").problem)
    here = np.concatenate([[len(each), *each.violations[-1]] for each in problem.tableaux])
    agree, check = np.array_equal(here, printed[3:]), "each tableau’s size and last row"
    tables.row("Reading the 1.3 MB metrics grammar", printed[:3].min(), ours, 0.1, agree, check)
    tables.process(
        "Reading the metrics grammar", praat(command)[0], python("open_file(Path('metrics.OTGrammar'))")
    )


def start_up():
    code = STARTING.format(grammar=str(Path(__file__).parents[2] / "grammars" / "variation.toml"))
    cache = str(Path("cache").resolve())
    cold, warm = (float(output_of(sys.executable, "-c", code, XDG_CACHE_HOME=cache)) for _ in range(2))
    return [
        ["Praat, an empty script", duration(praat("")[0])],
        ["Python with numpy", duration(timed(lambda: output_of(sys.executable, "-c", "import numpy"))[0])],
        [
            "`workbench learn variation` (MaxEnt, which is not compiled)",
            duration(workbench("learn", "variation", "--json")),
        ],
        ["Imports and loading the compiled trial loop, in each process that needs it", duration(warm)],
        ["Compiling the trial loop, once for each installation", duration(cold - warm)],
    ]


def main():
    if not PRAAT:
        sys.exit("Praat is not installed.")
    tables, home = Tables(), Path.cwd()
    with tempfile.TemporaryDirectory() as folder:
        os.chdir(folder)
        try:
            praat(CREATE)
            write_overt_forms()
            tongue_root_gla(tables)
            for row in METRICS_ROWS:
                metrics_gla(tables, *row)
            for measure in (outputs, typologies, bounding, reading):
                measure(tables)
            starting = start_up()
        finally:
            os.chdir(home)
    print(
        f"{output_of(PRAAT, '--version').strip()}; Python {platform.python_version()}; {platform.machine()}\n"
    )
    print_table(["Work", "Praat", "Workbench", "Times faster", "Target", "Met", "Same result"], tables.rows)
    print_table(["Whole process", "Praat", "Workbench", "Times faster"], tables.processes)
    print_table(["Start-up", "Time"], starting)
    sys.exit(not tables.agreed)


if __name__ == "__main__":
    main()
