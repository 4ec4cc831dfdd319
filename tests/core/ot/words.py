"""Gen and Con for five segments, written out plainly. It shares no code with the automaton."""

from functools import cache
from itertools import pairwise, product
from typing import NamedTuple

from workbench.core.ot.defining import defined
from workbench.core.ot.document import OtDocument
from workbench.core.ot.generators.base import Entry
from workbench.core.phonology.features import table_of

FEATURES = ("syllabic", "sonorant", "voice", "high")
VALUES = {"p": "---0", "b": "--+0", "m": "-++0", "a": "+++-", "i": "++++"}
TABLE = table_of([["", *FEATURES], *([segment, *values] for segment, values in VALUES.items())])
VOWELS = "ai"


def words(pairs, constraints, table=None, **options):
    """A project of words. A pair is “input output”, with a frequency after it if that is not 1."""
    rows = [each.split() if isinstance(each, str) else each for each in pairs]
    entries = tuple(Entry(*row[:2], frequency=float(row[2]) if row[2:] else len(row) - 1) for row in rows)
    named = [defined(*each) if isinstance(each, tuple) else defined(each) for each in constraints]
    return OtDocument(
        system="words", system_options=options, entries=entries, constraints=tuple(named), feature_table=table
    )


class Sound(NamedTuple):
    segment: str
    origins: tuple[int, ...]  # places in the input
    role: str = ""


class Parse(NamedTuple):
    input: str
    root: int  # the number of its segments; the rest are a suffix
    sounds: tuple[Sound, ...]

    @property
    def text(self):
        return "".join(each.segment for each in self.sounds)

    @property
    def roles(self):
        return "".join(each.role for each in self.sounds)

    @property
    def deleted(self):
        return [
            place
            for place in range(len(self.input))
            if all(place not in each.origins for each in self.sounds)
        ]

    @property
    def inserted(self):
        return [at for at, each in enumerate(self.sounds) if not each.origins]

    def consumed(self, at):
        """Count the input that lies before an inserted sound, which follows anything deleted next to it."""
        return min((min(each.origins) for each in self.sounds[at:] if each.origins), default=len(self.input))

    def changed(self, feature):
        """The place in the output and in the input of each pair that differs."""
        column = FEATURES.index(feature)
        return [
            (at, place)
            for at, each in enumerate(self.sounds)
            for place in each.origins
            if VALUES[each.segment][column] != VALUES[self.input[place]][column]
        ]

    def gaps(self):
        kept = [(at, each.origins) for at, each in enumerate(self.sounds) if each.origins]
        # Segments that have changed places count in the order of the input.
        sources = sorted(origins for _, origins in kept)
        return [
            (after[0] - before[-1] > 1, right - left > 1)
            for (before, after), ((left, _), (right, _)) in zip(
                pairwise(sources), pairwise(kept), strict=True
            )
        ]


def runs(text, *classes):
    return sum(
        all(text[start + at] in each for at, each in enumerate(classes))
        for start in range(len(text) - len(classes) + 1)
    )


def tier(parse):
    return "".join(each for each in parse.text if each in VOWELS)


CONSTRAINTS = {
    "*[-son,+voice]#": lambda x: runs(x.text + "#", "b", "#"),
    "*CC": lambda x: runs(x.text, "pbm", "pbm"),
    "*#V": lambda x: runs("#" + x.text, "#", VOWELS),
    "*V[-voice]V": lambda x: runs(x.text, VOWELS, "p", VOWELS),
    "*m": lambda x: x.text.count("m"),
    "*i(C)a": lambda x: runs(x.text, "i", "a") + runs(x.text, "i", "pbm", "a"),
    "*aC₀i": lambda x: runs(tier(x), "a", "i"),
    "*[αhigh][αhigh] on V": lambda x: runs(tier(x), "a", "a") + runs(tier(x), "i", "i"),
    "*i# on V": lambda x: tier(x).endswith("i"),
    "Agree(high) on V": lambda x: runs(tier(x), "a", "i") + runs(tier(x), "i", "a"),
    "Agree(voice) in [-son]": lambda x: runs(x.text, "p", "b") + runs(x.text, "b", "p"),
    "Onset": lambda x: runs("#" + x.roles, "#ND", "N"),
    "NoCoda": lambda x: runs(x.roles, "N", "D"),
    "*Complex": lambda x: runs(x.roles, "O", "O", "N") + runs(x.roles, "N", "D", "D"),
    "*[coda,+voice]": lambda x: sum(each.role == "D" and each.segment in "bm" for each in x.sounds),
    "Max": lambda x: len(x.deleted),
    "Max(V)": lambda x: sum(x.input[each] in VOWELS for each in x.deleted),
    "Max in root": lambda x: sum(each < x.root for each in x.deleted),
    "Max(C) / _V": lambda x: sum(runs(x.input[each : each + 2], "pbm", VOWELS) for each in x.deleted),
    "Dep": lambda x: len(x.inserted),
    "Dep(C)": lambda x: sum(x.text[each] not in VOWELS for each in x.inserted),
    "Dep in root": lambda x: sum(0 < x.consumed(each) < x.root for each in x.inserted),
    "Dep between morphemes": lambda x: sum(x.consumed(each) == x.root < len(x.input) for each in x.inserted),
    "Ident(voice) to [-son]": lambda x: sum(x.text[at] in "pb" for at, _ in x.changed("voice")),
    "Dep / _#": lambda x: len(x.sounds) - 1 in x.inserted,
    "Ident(voice)": lambda x: len(x.changed("voice")),
    "Ident(high)": lambda x: len(x.changed("high")),
    "Ident(son) in [+son]": lambda x: sum(x.input[place] == "m" for _, place in x.changed("sonorant")),
    "Ident(voice) / _V": lambda x: sum(runs(x.text[at + 1 : at + 2], VOWELS) for at, _ in x.changed("voice")),
    "Ident(voice) in onset": lambda x: sum(x.roles[at] == "O" for at, _ in x.changed("voice")),
    "Ident(high) in affix": lambda x: sum(place >= x.root for _, place in x.changed("high")),
    "Ident(high) in σ1": lambda x: sum("N" not in x.roles[:at] for at, _ in x.changed("high")),
    "Contiguity": lambda x: sum(map(any, x.gaps())),
    "I-Contiguity": lambda x: sum(skips for skips, _ in x.gaps()),
    "O-Contiguity": lambda x: sum(intrudes for _, intrudes in x.gaps()),
    "Anchor-L": lambda x: 0 in x.deleted or 0 in x.inserted,
    "Anchor-R": lambda x: len(x.input) - 1 in x.deleted or len(x.sounds) - 1 in x.inserted,
    "Linearity": lambda x: sum(
        a.origins > b.origins for a, b in pairwise(each for each in x.sounds if each.origins)
    ),
    "Uniformity": lambda x: sum(len(each.origins) > 1 for each in x.sounds),
}
SYLLABIC = {"Onset", "NoCoda", "*Complex", "*[coda,+voice]", "Ident(voice) in onset", "Ident(high) in σ1"}


@cache
def candidates(typed, names, insertable, most_insertions):
    """The sound and the marks of every candidate that inserts no more than so much."""
    return [
        (each.text or "∅", marks_of(each, names))
        for each in parses(typed, names, insertable, most_insertions)
    ]


def marks_of(parse, names):
    return tuple(int(CONSTRAINTS[name](parse)) for name in names)


def parses(typed, names, insertable, most_insertions):
    input, root = typed.replace("+", ""), len(typed.partition("+")[0])
    free = [
        place for place, each in enumerate(FEATURES) if any(f"Ident({each[:3]}" in name for name in names)
    ]

    def has(kind):
        return any(name.startswith(kind) for name in names)

    def outputs(place):
        own = VALUES[input[place]]
        return [each for each in VALUES if all(own[at] == VALUES[each][at] or at in free for at in range(4))]

    def rests(place, spare, may_delete=True):
        if place == len(input):
            yield ()
        if spare and has("Dep"):
            for each, rest in product(insertable, rests(place, spare - 1, False)):
                yield Sound(each, ()), *rest
        if place < len(input):
            yield from rests(place + 1, spare) if may_delete and has("Max") else ()
            for each, rest in product(outputs(place), rests(place + 1, spare)):
                yield Sound(each, (place,)), *rest
        if place + 1 < len(input):
            for one, other, rest in product(outputs(place), outputs(place + 1), rests(place + 2, spare)):
                if has("Linearity") and input[place] != input[place + 1]:
                    yield Sound(other, (place + 1,)), Sound(one, (place,)), *rest
                if has("Uniformity") and one == other:
                    yield Sound(one, (place, place + 1)), *rest

    def syllabified(sounds):
        if SYLLABIC.isdisjoint(names):
            yield sounds
            return
        for roles in product(*("N" if each.segment in VOWELS else "OD" for each in sounds)):
            if not any(each in f"#{''.join(roles)}#" for each in ("#D", "OD", "O#")):
                yield tuple(each._replace(role=role) for each, role in zip(sounds, roles, strict=True))

    return (Parse(input, root, each) for sounds in rests(0, most_insertions) for each in syllabified(sounds))
