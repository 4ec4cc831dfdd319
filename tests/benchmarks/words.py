"""The speed of work that starts from words: `python -m tests.benchmarks.words [SEED]`.

There are 40 segments and 25 constraints. The words are random, and their outputs are those of a ranking.
"""

import json
import random
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from tests.core.ot.words import words
from workbench.core.ot.hierarchy import Hierarchy

CONSONANTS = "p t k b d ɡ q ʔ m n ŋ ɲ f v s z ʃ ʒ x ɣ t͡ʃ d͡ʒ l r j w h θ ð c".split()  # noqa: SIM905
VOWELS = "a e i o u y ø ɯ ə ɛ".split()  # noqa: SIM905
# In this order they are the ranking that makes the data.
CONSTRAINTS = [
    *("Onset", "*Complex", "*VV", "*FinalVoice", "AgreeVoice", "AgreePlace", "*CCC", "Max(V)", "Max"),
    *("Ident(voice) in onset", "Ident(cont)", "Ident(nasal)", "Ident(round)", "OCP-Sibilant", "Dep"),
    *("Ident(place)", "AgreeBack", "Ident(back)", "Ident(voice)", "NoCoda", "*NC̥", "InterV-Voice"),
    *("AgreeRound", "*#ŋ", "Spirantise"),
]
TEN = ["*CC#", "*VV", "*FinalVoice", "AgreeVoice", "AgreePlace", "Max", "Dep", "Ident(voice)", "Ident(place)"]
TEN += ["Ident(voice) / _V"]


def word(chance, length):
    return "".join(chance.choice(VOWELS if chance.random() < 0.42 else CONSONANTS) for _ in range(length))


def project(inputs, constraints=CONSTRAINTS, insert="ə,ʔ"):
    every_segment = "+".join([*CONSONANTS, *VOWELS])
    return words([[each] for each in (*inputs, every_segment)], constraints, insert=insert)


def pairs(chance, count):
    """Words whose optimum ties with another form are passed over."""
    inputs = list(dict.fromkeys(word(chance, chance.randint(6, 10)) for _ in range(4 * count)))
    con, costs, found = project(inputs[:200]).words.con, Hierarchy.total(range(25)).costs, []
    for input in inputs:
        if len(found) < count and len(optima := con.cheapest(input, costs, "", 2)) == 1:
            found.append((input, optima[0].overt))
    return found


def optimum(chance, insert):
    con = project([], insert=insert).words.con
    for length, count in ((10, 200), (50, 20), (200, 5)):
        times = []
        for ranking in range(11):
            costs = Hierarchy.total(chance.sample(range(25), 25) if ranking else range(25)).costs
            inputs, began = [word(chance, length) for _ in range(count)], time.process_time()
            for each in inputs:
                con.cheapest(each, costs, "", 1)
            times.append(1000 * (time.process_time() - began) / count)
        print(
            f"Optimum, {length} segments, inserting {insert}: {times[0]:.2f} ms under the data's ranking; "
            "under "
            f"random ones, median {statistics.median(times[1:]):.2f} ms and at most {max(times[1:]):.2f} ms"
        )


def command(what, *arguments):
    """Time a whole process, and take its peak memory."""
    code = "import atexit, re, sys; from workbench.__main__ import main; "
    code += "peak = lambda: re.search(r'VmHWM:\\s*(\\d+)', open('/proc/self/status').read())[1]; "
    code += "atexit.register(lambda: print(peak(), file=sys.stderr)); main()"
    began = time.perf_counter()
    done = subprocess.run(
        [sys.executable, "-c", code, *map(str, arguments), "--json"], capture_output=True, text=True
    )
    seconds, megabytes = time.perf_counter() - began, int(done.stderr.split()[-1]) / 1000
    result = json.loads(done.stdout) if done.stdout else {}
    outcome = result.get(
        "converged", result.get("consistent", len(result.get("languages", ())) or done.stderr)
    )
    print(f"{what}: {seconds:.2f} s, {megabytes:.0f} MB ({outcome})", flush=True)


def written(folder, name, lines):
    (folder / name).write_text("".join(f"{line}\n" for line in lines), "utf-8")
    return folder / name


def main(seed):
    chance = random.Random(seed)
    for insert in ("ə,ʔ", "all"):
        optimum(chance, insert)
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        con = "--constraints", written(folder, "constraints.txt", chance.sample(CONSTRAINTS, 25))
        data = {
            count: written(
                folder, f"{count}.tsv", map("\t".join, [("input", "output"), *pairs(chance, count)])
            )
            for count in (20, 100, 10_000)
        }
        for learner in ("edcd", "rcd", "bcd", "idl", "best-fit", "rip-cd", "hg", "gla", "noisy-hg", "maxent"):
            command(f"{learner}, 100 pairs", "learn", data[100], *con, "--learner", learner)
        command("edcd, 10,000 pairs", "learn", data[10_000], *con)
        command("Ranking arguments, 100 pairs", "analyse", data[100], *con)
        ten = "--constraints", written(folder, "ten.txt", TEN), "--system", "insert=ə"
        for theory in ("ot", "hg"):
            command(
                f"Typology in {theory}, 10 constraints, 20 inputs",
                "typology",
                data[20],
                *ten,
                "--theory",
                theory,
            )


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else 0)
