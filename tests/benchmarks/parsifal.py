"""How well Lparsifal learns: `python -m tests.benchmarks.parsifal [ROW]... [--learner 1981|none]`.

Rows on published corpora (colag, mccoy, cogs, csli) read the folder in $WORKBENCH_CORPORA.
`--debug` uses development splits, which share no test sentence with the reported ones, and lists errors.
"""

import argparse
import itertools
import os
import random
import statistics
from collections import Counter, defaultdict
from dataclasses import replace
from pathlib import Path
from types import SimpleNamespace

from tests.benchmarks import parsifal_languages as languages
from tools import parsifal_english as english
from tools import parsifal_patterns as patterns
from workbench.core.document import Settings
from workbench.core.parsifal.document import ParsifalDocument
from workbench.core.parsifal.grammar.lexicon import Entry
from workbench.core.parsifal.grammar.schemas import endowment
from workbench.core.parsifal.grammar.sentences import Sentence
from workbench.formats import corpus, project_file

HERE = Path(__file__).parent
SYNTAX = Path(os.environ.get("WORKBENCH_CORPORA", ".")) / "syntax"
NO_LEARNER = "none"
_SAMPLED = 20  # With no rules every sentence needs a search, so one CoLAG pattern in so many is tried.


def example(name):
    return project_file.read(HERE.parents[1] / "grammars" / f"{name}.toml")


def written(name):
    return corpus(HERE / f"parsifal_{name}.txt").sentences()


class Untrained:
    """What the schemas alone accept: whatever has a derivation with no repair and no mismatch."""

    def __init__(self, document):
        self._analyst = replace(document, settings=Settings("careful")).analyst()
        self._mismatch = endowment("careful").costs["mismatch"].value

    def parse(self, sentence):
        found = self._analyst.analyse(sentence, commas=False)
        accepted = bool(found.moves) and all(each.cost < self._mismatch for each in found.moves)
        tree = found.tree if accepted else None
        return SimpleNamespace(sentence=found.sentence.text, accepted=accepted, tree=tree, reason="")


class Bench:
    def __init__(self, learner, orders, debug):
        self.learner, self.debug = learner, debug
        self.seeds = range(1 if learner == NO_LEARNER else orders)

    def learned(self, document, seed, **options):
        """Give the document its learned grammar. The learner “none” leaves it as it starts."""
        if self.learner == NO_LEARNER:
            return document
        document = replace(document, tests=(), settings=Settings(self.learner, seed, options=options))
        steps = list(document.learn(plotted=False))
        return replace(document, learned=document.grammar_at(steps, len(steps)))

    def trained(self, document, seed, **options):
        if self.learner == NO_LEARNER:
            return Untrained(document)
        return self.learned(document, seed, **options).parser()

    def accepted(self, parser, sentences, expected=True):
        parses = [parser.parse(each) for each in sentences]
        for each in [each for each in parses if each.accepted != expected][: self.debug]:
            print("   ", each.sentence, "|", each.reason or each.tree.bracketing())
        return sum(each.accepted for each in parses)

    def share(self, parser, sentences, expected=True):
        return 100 * self.accepted(parser, sentences, expected) / len(sentences)

    def show(self, title, runs):
        """Each run is a dict of figures: print the mean and the range of each."""
        runs = list(runs)
        columns = {name: [run[name] for run in runs] for name in runs[0]}
        parts = [
            f"{name} {statistics.mean(all_):.2f} ({min(all_):.2f}–{max(all_):.2f})"
            for name, all_ in columns.items()
        ]
        print(f"{title}: {'; '.join(parts)}", flush=True)

    def _english_sets(self):
        document = example("english")
        fresh = english.sentences(1000, 1 if self.debug else 2, document.training + document.tests)
        return (
            document,
            fresh,
            [each for each in document.tests if not each.grammatical] if self.debug else written("starred"),
        )

    def english(self):
        document, fresh, bad = self._english_sets()
        parsers = [self.trained(document, seed) for seed in self.seeds]
        self.show(
            f"english, {len(bad)} starred",
            (
                {"% parsed": self.share(each, fresh), "starred accepted": self.accepted(each, bad, False)}
                for each in parsers
            ),
        )
        trees = [
            {tree.bracketing() for each in parsers if (tree := each.parse(sentence).tree)}
            for sentence in fresh
        ]
        differing = [each for each in trees if len(each) > 1]
        print(f"  trees differ between orders for {len(differing)} of {len(fresh)}")
        for each in differing[:20]:
            print("    " + "\n  ≠ ".join(sorted(each)))

    def wider(self):
        """Beyond the generator: new fillings of the patterns, and sentences written one by one."""
        document = example("english")
        filled = patterns.sentences(1000, 1 if self.debug else 2, document.training)
        parsers = [self.trained(document, seed) for seed in self.seeds]
        self.show("patterns", ({"% parsed": self.share(each, filled)} for each in parsers))
        for name in ("development",) if self.debug else ("development", "held_out"):
            good = [each for each in written(name) if each.grammatical]
            bad = [each for each in written(name) if not each.grammatical]
            runs = (
                {"% parsed": self.share(each, good), "starred accepted": self.accepted(each, bad, False)}
                for each in parsers
            )
            self.show(f"{name}, {len(good)} good and {len(bad)} starred", runs)

    def guards(self):
        document, fresh, bad = self._english_sets()
        for guard in ("triggers", "ban", "entrenchment", "diagnostics", "nearest"):
            parsers = (
                self.trained(document, seed, **{guard: 0 if guard == "entrenchment" else False})
                for seed in self.seeds
            )
            runs = (
                {"% parsed": self.share(each, fresh), "starred accepted": self.accepted(each, bad, False)}
                for each in parsers
            )
            self.show(f"english without {guard}", runs)

    def noise(self):
        """The starred test sentences of the example, with their stars removed, are added to its training."""
        document, fresh, bad = self._english_sets()
        noise = tuple(Sentence(each.text.lstrip("*")) for each in document.tests if not each.grammatical)
        for options in ({}, {"entrenchment": 0}):
            parsers = (
                self.trained(replace(document, training=document.training + noise), seed, **options)
                for seed in self.seeds
            )
            runs = (
                {
                    "% parsed": self.share(each, fresh),
                    "noise accepted": self.accepted(each, noise, False),
                    "starred accepted": self.accepted(each, bad, False),
                }
                for each in parsers
            )
            self.show(f"english with {len(noise)} bad sentences {options or ''}", runs)

    def lexicon(self):
        """The learning curve of the objects-and-actions example, beside that with its words fully listed."""
        bare = example("objects-and-actions")
        words = {each.word for each in bare.lexicon}
        full = replace(bare, lexicon=tuple(each for each in english.lexicon() if each.word in words))
        for title, document in (("objects and actions", bare), ("full lexicon", full)):
            runs = []
            for seed in self.seeds:
                document = replace(document, settings=Settings(self.learner, seed + 10 * bool(self.debug)))
                steps = list(document.learn())
                good = [each for each in document.tests if each.grammatical]
                parsers = {
                    f"at {age}": document.parser(document.grammar_at(steps, age))
                    for age in (25, 50, 100, 200, 400)
                }
                run = {
                    name: 100 * sum(each.parse(one).accepted for one in good) / len(good)
                    for name, each in parsers.items()
                }
                last = document.parser(document.grammar_at(steps, len(steps)))
                bad = [each for each in document.tests if not each.grammatical]
                runs.append(
                    run
                    | {"at end": self.share(last, good), "starred accepted": self.accepted(last, bad, False)}
                )
            self.show(title, runs)

    def gibson_wexler(self):
        """Exact means right on every ordering of every subset of the six symbols."""
        symbols = [each.word for each in languages.GIBSON_WEXLER_LEXICON]
        universe = [
            " ".join(each) + "." for size in range(1, 7) for each in itertools.permutations(symbols, size)
        ]
        for values in itertools.product((True, False), repeat=3):
            strings = {each + "." for each in languages.gibson_wexler(*values)}
            document = ParsifalDocument(
                lexicon=languages.GIBSON_WEXLER_LEXICON, training=tuple(map(Sentence, sorted(strings)))
            )
            exact = 0
            for seed in self.seeds:
                parser = self.trained(document, seed + 10 * bool(self.debug))
                wrong = {each for each in universe if parser.parse(each).accepted} ^ strings
                exact += not wrong
                if wrong and self.debug:
                    print("   ", sorted((each, each in strings) for each in wrong)[: self.debug])
            print(
                "specifier first {}, complement first {}, verb second {}:".format(*values),
                f"exact in {exact} of {len(self.seeds)}",
            )

    def colag(self):
        universe = corpus(SYNTAX / "colag/COLAG_2011_sents.txt").sentences()
        for name, number in (("English", "611"), ("French", "584"), ("Japanese", "3856"), ("German", "2253")):
            patterns = dict.fromkeys(corpus(SYNTAX / "colag/EngFrJapGerm.txt").sentences([number]))
            others = [each for each in universe if each not in patterns]
            others = others[::_SAMPLED] if self.learner == NO_LEARNER else others
            runs = []
            for seed in self.seeds:
                shuffled = random.Random(seed + 100 * bool(self.debug)).sample(list(patterns), len(patterns))
                cut = len(shuffled) // 5
                parser = self.trained(ParsifalDocument(training=tuple(shuffled[cut:])), seed)
                runs.append(
                    {
                        "% recall": self.share(parser, shuffled[:cut]),
                        "% others": self.share(parser, others, False),
                    }
                )
            self.show(f"CoLAG {name}", runs)

    def mccoy(self):
        pairs = [line.split("\t") for line in (SYNTAX / "mccoy/question.gen").read_text("utf-8").splitlines()]
        pairs = pairs[:1000] if self.debug else pairs[1000:]
        linear = []
        for statement, _ in pairs:
            words = statement.split()[:-2]
            first = next(at for at, word in enumerate(words) if word in ("do", "does", "don't", "doesn't"))
            linear.append(" ".join([words.pop(first), *words, "?"]))
        training = [
            line.split("\t")[1] for line in (SYNTAX / "mccoy/question.dev").read_text("utf-8").splitlines()
        ]
        for title, lexicon in (
            ("its own lexicon", _mccoy_lexicon()),
            ("the english lexicon", english.lexicon()),
        ):
            document = ParsifalDocument(lexicon=lexicon, training=tuple(map(Sentence, training)))
            parsers = (self.trained(document, seed) for seed in self.seeds)
            runs = (
                {
                    "% structural": self.share(each, [question for _, question in pairs]),
                    "linear accepted": self.accepted(each, linear, False),
                }
                for each in parsers
            )
            self.show(f"McCoy, {title}", runs)

    def cogs(self):
        rows = [line.split("\t") for line in (SYNTAX / "cogs/dev.tsv").read_text("utf-8").splitlines()]
        training, test = (rows[:2000], rows[2000:2400]) if self.debug else (rows[:2400], rows[2400:])
        document = ParsifalDocument(
            lexicon=english.lexicon(), training=tuple(Sentence(row[0]) for row in training)
        )
        runs = []
        for seed in self.seeds:
            parser = self.trained(document, seed)
            parses = [(parser.parse(text), languages.cogs_roles(form)) for text, form, _ in test]
            wrong = [
                each
                for each, gold in parses
                if not (each.tree and languages.same_roles(languages.tree_roles(each.tree), gold))
            ]
            for each in wrong[: self.debug]:
                print("   ", each.sentence, "|", each.reason or each.tree.bracketing())
            parsed = sum(each.accepted for each, _ in parses)
            runs.append(
                {"% parsed": 100 * parsed / len(test), "% right roles": 100 - 100 * len(wrong) / len(test)}
            )
        self.show("COGS", runs)

    def csli(self):
        """The english example, also hearing every other good item; tested on the rest."""
        items, links, names = (
            [line.split("@") for line in (SYNTAX / "csli" / name).read_text("utf-8").splitlines()]
            for name in ("item", "item-phenomenon", "phenomenon")
        )
        phenomenon = {link[1]: next(name[1] for name in names if name[0] == link[2]) for link in links}
        good = [item for item in items if item[10] == "1"]
        test = good[1::2] + [item for item in items if item[10] == "0"]
        document = example("english")
        document = replace(
            document, training=document.training + tuple(Sentence(item[6]) for item in good[::2])
        )
        right, total = defaultdict(Counter), defaultdict(Counter)
        for seed in self.seeds:
            parser = self.trained(document, seed)
            for item in test:
                for name in (phenomenon.get(item[0], "unlabelled"), "all"):
                    total[name][item[10]] += 1
                    right[name][item[10]] += parser.parse(item[6]).accepted == (item[10] == "1")
        for name in sorted(total):
            cells = (
                f"{right[name][kind] / len(self.seeds):.1f} of {total[name][kind] // len(self.seeds)}"
                for kind in "10"
            )
            print("CSLI {}: good accepted {}; bad rejected {}".format(name, *cells))


def _mccoy_lexicon():
    kinds = {
        **{"Det": ("Det",), "N_S": ("N", "sg"), "N_P": ("N", "pl"), "Prep": ("P",), "Rel": ("C", "rel")},
        **{"V_intrans": ("V", "bare", "-"), "V_trans": ("V", "bare", "NP")},
        **{"Aux_S": ("Aux", "do fin sg"), "Aux_P": ("Aux", "do fin pl")},
    }
    rows = [line.split() for line in (SYNTAX / "mccoy/question.gr").read_text("utf-8").splitlines()]
    return tuple(Entry(row[2], *kinds[row[1]]) for row in rows if row and row[1] in kinds)


def main(bench, rows, description):
    arguments = argparse.ArgumentParser(description=description)
    arguments.add_argument("rows", nargs="*", default=rows, help=", ".join(rows))
    arguments.add_argument("--learner", default="careful")
    arguments.add_argument("--orders", type=int, default=5)
    arguments.add_argument("--debug", type=int, default=0, metavar="ERRORS")
    given = arguments.parse_args()
    for row in given.rows:
        getattr(bench(given.learner, given.orders, given.debug), row.replace("-", "_"))()


ROWS = ("english", "wider", "gibson-wexler", "colag", "mccoy", "cogs", "csli", "lexicon", "noise", "guards")

if __name__ == "__main__":
    main(Bench, ROWS, __doc__)
