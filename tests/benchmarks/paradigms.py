"""Learning from the textbook problems' surface forms: `python -m tests.benchmarks.paradigms [-v] [NAME ...]`.

The name `development` or `held-out` stands for those problems. Every third one, by name, is held out.
With `--one-ranking`, the learner never tries levels, and with `--stratal` it always does.
"""

import csv
import json
import os
import statistics
import subprocess
import sys
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from itertools import takewhile
from pathlib import Path
from unicodedata import normalize

FOLDER = Path(os.environ["WORKBENCH_CORPORA"]) / "paradigms"
PROBLEMS = sorted(each.stem for each in (FOLDER / "textbook").glob("*.tsv"))
SETS = {"held-out": PROBLEMS[1::3], "development": [each for each in PROBLEMS if each not in PROBLEMS[1::3]]}
ONE_CORE = {**os.environ, "OPENBLAS_NUM_THREADS": "1"}
BLANKED_ROWS = 3  # One stem in so many is blanked.


def rows_of(path):
    return list(csv.reader(normalize("NFC", path.read_text("utf-8")).splitlines(), delimiter="\t"))


def shared_start(texts):
    return "".join(
        each[0] for each in takewhile(lambda letters: len(set(letters)) == 1, zip(*texts, strict=False))
    )


def learned(rows, constraints=()):
    """Run the whole command, and return its report, its seconds and its megabytes."""
    with tempfile.TemporaryDirectory() as folder, tempfile.TemporaryFile() as output:
        path = Path(folder, "table.tsv")
        path.write_text("".join("\t".join(each) + "\n" for each in rows), "utf-8")
        began, command = time.monotonic(), [sys.executable, "-m", "workbench", "learn", path, "--json"]
        command += ["--set", "levels=false"] * ("--one-ranking" in sys.argv)
        command += ["--system", "stratal=true"] * ("--stratal" in sys.argv)
        if constraints:
            Path(folder, "constraints.txt").write_text("\n".join(constraints), "utf-8")
            command += "--constraints", Path(folder, "constraints.txt")
        process = subprocess.Popen(command, stdout=output, env=ONE_CORE, stderr=subprocess.PIPE)
        complaints = process.stderr.read().decode()
        usage = os.wait4(process.pid, 0)[2]
        output.seek(0)
        text = output.read()
        assert text, complaints
        return json.loads(text), time.monotonic() - began, usage.ru_maxrss / 1000


def spellings(stem, affixes):
    """A stem may have, or lack, the material that every column shares."""
    prefixes, suffixes = zip(*(each.split("…") for each in affixes if each), strict=True)
    before, after = shared_start([each[::-1] for each in prefixes])[::-1], shared_start(suffixes)
    return {normalize("NFC", start + stem + end) for start in ("", before) for end in ("", after)}


def right_stems(rows, answers, report):
    found = {each["morpheme"]: each["underlying"] for each in report["lexicon"]}
    mine = [found[each] for each in rows[0][1:]]
    theirs = [each.split("|")[0] for each in answers.values() if "…" in each]
    missed = {each["row"] for each in report["exceptions"]}
    return [
        gloss not in missed
        and any(spellings(found[gloss], mine) & spellings(each, theirs) for each in answers[gloss].split("|"))
        for gloss, *_ in rows[1:]
    ]


def unchanged_stems(rows, answers):
    """With no grammar, a stem is right only if each of its words is its morphemes joined."""
    affixes = [answers.get(each, "…").split("|")[0].split("…") for each in rows[0][1:]]
    return [
        any(
            all(
                form in ("", prefix + stem + suffix)
                for form, (prefix, suffix) in zip(forms, affixes, strict=True)
            )
            for stem in answers[gloss].split("|")
        )
        for gloss, *forms in rows[1:]
    ]


def blanked(rows, answers):
    """In every third row, leave only the column in which the most stems show their underlying forms."""
    columns = range(1, len(rows[0]))
    merit = {
        column: sum(answers[row[0]].split("|")[0] in row[column] for row in rows[1:]) for column in columns
    }
    table, hidden = [list(each) for each in rows], {}
    for row in table[2::BLANKED_ROWS]:
        kept = max((each for each in columns if row[each]), key=merit.get)
        for column in columns:
            if column != kept and row[column] and sum(bool(each[column]) for each in table[1:]) > 1:
                hidden[row[0], column], row[column] = ((row[kept], kept), row[column]), ""
    return table, hidden


def by_analogy(table, form, known, wanted):
    """Change a form as the most similar one that is in both columns is changed."""
    guesses = []
    for one, other in ((row[known], row[wanted]) for row in table[1:] if row[known] and row[wanted]):
        for turn in (1, -1):
            mine, old, new = form[::turn], one[::turn], other[::turn]
            same, shared = len(shared_start([old, new])), len(shared_start([mine[::-1], old[::-1]]))
            if same and shared >= len(old) - same:
                guesses.append((shared, (mine[: len(mine) - len(old) + same] + new[same:])[::turn]))
    return max(guesses, key=lambda each: each[0], default=(0, form))[1]


def measured(name):
    rows = rows_of(FOLDER / "textbook" / f"{name}.tsv")
    answers = {row[1]: row[2] for row in rows_of(FOLDER / "textbook-answers.tsv") if row[0] == name}
    report, seconds, megabytes = learned(rows)
    result = {
        "stems": statistics.mean(right_stems(rows, answers, report)),
        "unchanged": statistics.mean(unchanged_stems(rows, answers)),
        "constraints": len(report["constraints"]),
        "seconds": seconds,
        "megabytes": megabytes,
        "exceptions": len(report["exceptions"]),
        "levels": int("levels" in report),
    }
    table, hidden = blanked(rows, answers)
    details = [" ≫ ".join(map(", ".join, report["strata"])), report["message"]]
    if hidden:
        other, result["blanked seconds"], _ = learned(table)
        said = {(each["row"], rows[0].index(each["column"])): each["form"] for each in other["predictions"]}
        wrong = [
            f"{said[cell]} for {form}"
            for cell, (_, form) in hidden.items()
            if normalize("NFC", said[cell]) != form
        ]
        result["cells"] = 1 - len(wrong) / len(hidden)
        result["analogy"] = statistics.mean(
            by_analogy(table, *kept, column) == form for (_, column), (kept, form) in hidden.items()
        )
        details += [" ≫ ".join(map(", ".join, other["strata"])), "; ".join(wrong)]
    print(name, *(f"{key} {value:.3g}," for key, value in result.items()), flush=True)
    if "-v" in sys.argv:
        print("".join(f"    {each}\n" for each in details), end="", flush=True)
    return result


def summary(title, results):
    def column(key):
        return [each[key] for each in results if key in each]

    shares = (
        f"{key} {statistics.mean(column(key)):.1%}" for key in ("stems", "unchanged", "cells", "analogy")
    )
    print(
        f"{title}: {', '.join(shares)}; wholly right {column('stems').count(1)} of {len(results)}, "
        f"and {column('unchanged').count(1)} unchanged; "
        f"{sum(column('exceptions'))} exceptions, and levels in {sum(column('levels'))}; "
        f"median {statistics.median(column('constraints'))} constraints; "
        f"median {statistics.median(column('seconds')):.1f} s, at most {max(column('seconds')):.1f} s "
        f"({max(column('blanked seconds')):.1f} s blanked) and {max(column('megabytes')):.0f} MB"
    )


def main():
    wanted = [each for each in sys.argv[1:] if not each.startswith("-")] or list(SETS)
    names = [
        name for each in wanted for name in SETS.get(each) or filter(lambda name: each in name, PROBLEMS)
    ]
    with ThreadPoolExecutor(os.cpu_count()) as threads:
        results = dict(zip(names, threads.map(measured, names), strict=True))
    for title in filter(SETS.__contains__, wanted):
        summary(title, [results[each] for each in SETS[title]])
    summary("all", list(results.values()))


if __name__ == "__main__":
    main()
