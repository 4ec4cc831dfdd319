"""The speed of a study of variation: `python -m tests.benchmarks.models`. It reads $WORKBENCH_CORPORA."""

import os
import statistics
import subprocess
import sys
import tempfile
import time
from functools import partial
from pathlib import Path

from workbench.tuning import tune

DATA = Path(os.environ.get("WORKBENCH_CORPORA", ".")) / "ot"
_RUNS = 3


def simulated(path, constraints, inputs, candidates):
    """Write tableaux with random marks, and 20 tokens of each input from random weights."""
    import numpy as np

    chance = np.random.default_rng(0)
    weights = chance.exponential(0.6, constraints) * (chance.random(constraints) < 0.7)
    lines = ["input,output,frequency," + ",".join(f"C{each}" for each in range(constraints))]
    for input in range(inputs):
        marks = chance.poisson(0.3, (candidates, constraints))
        odds = np.exp(-marks @ weights)
        for row, count in enumerate(chance.multinomial(20, odds / odds.sum())):
            lines.append(f"i{input},o{input}-{row},{count}," + ",".join(map(str, marks[row])))
    path.write_text("\n".join(lines))
    return path


def seconds(work):
    times = []
    for _ in range(_RUNS):
        began = time.perf_counter()
        work()
        times.append(time.perf_counter() - began)
    return statistics.median(times)


def jobs(folder):
    """Each has a title, a file, a command with its options, and the same for the API."""
    from workbench import api

    shona, hungarian = DATA / "csv/mayer-shona.csv", DATA / "otsoft/zuraw-hungarian-wug.txt"
    large = simulated(folder / "large.csv", 50, 1000, 10)
    bounded = partial(api.validate, options={"highest": 10})
    return [
        (
            "Shona, 5 folds, one σ",
            shona,
            "validate --sigma 3.5 --set highest=10",
            partial(bounded, sigmas=[3.5]),
        ),
        ("Shona, 5 folds, eight σs", shona, "validate --set highest=10", bounded),
        ("Hungarian, weights", hungarian, "weights", api.weights),
        ("Hungarian, 500 refits", hungarian, "weights --bootstrap 500", partial(api.weights, bootstrap=500)),
        ("Hungarian, all subsets", hungarian, "compare --search bic", partial(api.compare, search="bic")),
        ("50 × 10,000, weights", large, "weights", api.weights),
        ("50 × 10,000, drop each", large, "compare --drop", partial(api.compare, drop=True)),
        ("50 × 10,000, 5 folds, eight σs", large, "validate", api.validate),
        ("50 × 10,000, stepwise search", large, "compare --search bic", partial(api.compare, search="bic")),
    ]


def main():
    from workbench import api

    with tempfile.TemporaryDirectory() as folder:
        for title, file, command, function in jobs(Path(folder)):
            name, *options = command.split()
            line = [sys.executable, "-m", "workbench", name, str(file), *options, "--json"]
            whole = seconds(partial(subprocess.run, line, check=True, capture_output=True))
            print(
                f"{title}: {seconds(partial(function, api.load(file))):.3f} s; the command {whole:.2f} s",
                flush=True,
            )


if __name__ == "__main__":
    tune()
    main()
