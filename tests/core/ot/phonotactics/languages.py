"""Small word lists, and a way of counting marks that shares nothing with the automata."""

import random
import re

from workbench.core.ot.constraint import Constraint
from workbench.core.ot.generators.base import Entry
from workbench.core.ot.phonotactics.document import PhonotacticDocument

SEGMENTS = "aitdn"
# Each has a regular expression over a word between two #, and the segments of its tier.
EXPRESSIONS = {
    "*CC": ("[tdn][tdn]", SEGMENTS),
    "*#V": ("#[ai]", SEGMENTS),
    "*[+voice,-son]#": ("d#", SEGMENTS),
    "*[+nasal]": ("n", SEGMENTS),
    "*[^t]V{C,#}": ("[aidn][ai][tdn#]", SEGMENTS),
    "*[+low][-low] on V": ("ai", "ai"),
    "*#VV on V": ("#[ai][ai]", "ai"),
    "*## on V": ("##", "ai"),
    "Agree(voice) on [-son]": ("td|dt", "td"),
    "*a# on [a d]": ("a#", "ad"),
    "*iC₀#": ("i[tdn]*#", SEGMENTS),
}


def marks(definition, word):
    expression, tier = EXPRESSIONS[definition]
    return len(re.findall(f"(?={expression})", f"#{''.join(each for each in word if each in tier)}#"))


def listed(words, constraints=(), **more):
    """`words` may be a dictionary of counts."""
    counts = words if isinstance(words, dict) else dict.fromkeys(words, 1)
    return PhonotacticDocument(
        entries=tuple(Entry("", word, count) for word, count in counts.items()),
        constraints=tuple(Constraint(each, pattern=each) for each in constraints),
        **more,
    )


def learned(document, **options):
    document = document.with_settings(options=options)
    steps = list(document.learn())
    return document.at(steps, len(steps))


def harmony(document, word):
    return -float(document.marks([document.inventory.read(word)[0]])[0] @ document.grammar.numbers)


def sibilant_harmony(count, seed=0):
    """Words of two to five CV syllables, in which s and ʃ never meet, however far apart."""
    chance, words = random.Random(seed), set()
    while len(words) < count:
        consonants = "ptkmnl" + 2 * chance.choice("sʃ")
        words.add(
            "".join(chance.choice(consonants) + chance.choice("aiu") for _ in range(chance.randint(2, 5)))
        )
    return sorted(words)
