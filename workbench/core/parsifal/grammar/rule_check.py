"""Finding the written rules that could never apply.

A rule meets the parser's moves and states by the spelling of its packet, item, action and features, so
one with a misspelt name does nothing. This module lists the names that the licences and `parser.state`
can produce. The lists err on the generous side: a rule that passes may still never be needed.
"""

from collections.abc import Iterable, Sequence
from difflib import get_close_matches
from itertools import product

from workbench.core.parsifal.grammar.features import CASES, CATEGORIES, CLASSES, COMPLEMENTS, FORMS, spaced
from workbench.core.parsifal.grammar.lexicon import Entry, spelling
from workbench.core.parsifal.grammar.nodes import NONFINITE
from workbench.core.parsifal.grammar.rules import PHRASES, Rule, in_order
from workbench.core.parsifal.grammar.schemas import endowment
from workbench.core.parsifal.grammar.sentences import FORCES, split_words

_ALIKE = 0.65  # how like a known name a misspelt one must be, from 0 to 1, for that to be suggested

_EMBEDDED = ("comp", "q", "rel", "adv", "tag", "mod", *NONFINITE)
_CLAUSE_TYPES = (*FORCES.values(), *_EMBEDDED)
_VP_KINDS = ("fin", "imp", *NONFINITE)
_AUXILIARY_CLASSES = ("modal", "do", "have", "be", "to")
_NOUN_CLASSES = ("name", "pro", "num")
_FRONTS = ("front.wh", "front.neg", "front.adv", "front.topic")

# The values of `Node.dot`. A VP also has one for an object of each case.
_DOTS = {
    "S": ("subj", "subj.you", "subj.PRO", "subj.pro", "VP", "C", "conj", "conjunct", "fragment"),
    "VP": (
        *("aux", "and", "neg", "adv", "obj", "obj.trace", "pp", "prt"),
        *("ap", "pred", "clause", "conj", "conjunct"),
    ),
    "NP": (
        *("pre", "det", "num", "deg", "adj", "and", "noun", "name", "poss"),
        *("pp", "rel", "mod", "case", "conj", "conjunct"),
    ),
    "PP": ("obj", "conj"),
    "AP": ("deg", "conj"),
}
# The packets that are not named for a head and a dot.
_OTHER_PACKETS = (
    *("S before", "S after", "S rel start at C", "S rel VP at C", "VP V complement", "VP V full"),
    *("NP start", "NP before noun", "NP after noun", "PP start", "AP start"),
    *(f"{phrase} end" for phrase in PHRASES),
)
# What can be done in each phrase's packets. It is closed in a packet of its own, such as `S end`.
_ACTIONS = {
    phrase: {
        pattern.action.partition(" (")[0]
        for schema in endowment("careful").schemas
        for pattern in schema.patterns()
        if pattern.phrase == phrase
    }
    for phrase in PHRASES
}
# What the licences add to an item, besides the features of words.
_ITEM_NAMES = (
    *("you", "PRO", "pro", "NP-trace", "wh-trace", "trace", "expletive", "clash", "clitic", "full", "joined"),
    *("imperative", "nominal", "inverted", "same", "auxiliary", "predicate", "purpose", "passive", "tensed"),
    *(
        "new",
        "selected",
        "early",
        "again",
        "after",
        "alone",
        "det",
        "adj",
        "poss",
        "fragment",
        "verbless",
        "S",
    ),
)
_CELL_FEATURES = (
    *("common", "verbal", "nominal", "unambiguous", "word", "end"),
    *("not-N", "not-V", "not-verbal", "not-nominal", "not-fin"),
)
_WAITING_FEATURES = (
    *("gap", "no-gap", "saturated", "unsaturated", "usual-frame", "not-usual-frame", "full", "not-full"),
    *("root", "adverb", *_EMBEDDED, *_VP_KINDS),
    *(f"wants-{label}" for label in COMPLEMENTS),
)


class RuleCheck:
    """The names that rules can use with some lexicon, which may have classes, forms and cases of its own."""

    def __init__(self, entries: Iterable[Entry], rules: Iterable[Rule] = ()) -> None:
        usable = [entry for entry in entries if entry.fault() is None]
        readings = {reading for entry in usable for reading in entry.readings}
        guessed = _guessed_classes(usable, rules)
        # An item may hold the spelling of an interjection or a wh-word.
        named = {
            spelling(each.word)
            for each in usable
            if each.readings[0].cat in ("Intj", "Prt") or each.readings[0].wh
        }
        cases = {*CASES, *(each.case for each in readings if each.case)}
        forms = {*FORMS, *(each.form for each in readings if each.form)}
        classes = {*CLASSES, *(each.cls for each in readings if each.cls)}
        auxiliaries = {
            *_AUXILIARY_CLASSES,
            *(each.cls for each in readings if each.cat == "Aux" and each.cls),
        }
        selectors = {"Aux", *_VP_KINDS, *auxiliaries, *guessed}
        nouns = {*_NOUN_CLASSES, *(each.cls for each in readings if each.cat == "N" and each.cls)}
        dots = _DOTS | {"VP": (*_DOTS["VP"], *(f"obj.{case}" for case in cases))}

        self._selectors, self._verb_dots = selectors, {"", *dots["VP"]}
        # With thousands of learned words, the packets of every selector would be too many to list.
        self._packets = _packets(dots, selectors - guessed, nouns)
        of_words = (
            {*CATEGORIES, "NP", "PP", "AP", "wh", "topic", "sg", "pl"} | classes | guessed | forms | cases
        )
        self._item_names = {
            *(*of_words, *named, *_ITEM_NAMES, *_CLAUSE_TYPES, *COMPLEMENTS),
            *(f"NP.{case}" for case in cases),
            *(form[0] for form in forms),  # as in [Neg V f]
        }
        self._features = {place: {*of_words, *_CELL_FEATURES} for place in ("1", "2", "3")}
        self._features["node"] = {
            *(*_WAITING_FEATURES, *classes, "det", "no-det", "passive", "sg", "pl", "wh", "after-subj.wh"),
            *(f"after-{dot}" for each in dots.values() for dot in each),
        }
        self._features["above"] = {
            *(*_WAITING_FEATURES, *PHRASES, "nothing", "has-verb", "no-verb", "verb-due", "no-verb-due"),
            *(f"force{force}" for force in FORCES),
            *(f"after-{selector}" for selector in selectors),
        }

    def faults(self, rule: Rule) -> dict[str, str]:
        """Say what is wrong with a rule, by its parts: "packet", "action", "item" and "pattern"."""
        found = {
            "packet": self._packet_fault(rule.packet),
            "action": _action_fault(rule),
            "item": self._item_fault(rule),
            "pattern": self._pattern_fault(rule),
        }
        return {part: fault for part, fault in found.items() if fault}

    def _packet_fault(self, packet: str) -> str:
        phrase, _, rest = packet.partition(" ")
        selector, _, dot = rest.partition(" ")
        if packet in self._packets or (
            phrase == "VP" and selector in self._selectors and dot in self._verb_dots
        ):
            return ""
        advice = _suggestion(packet, self._packets) or "; copy its name from the inspector"
        return f"“{packet}” is not a packet{advice}"

    def _item_fault(self, rule: Rule) -> str:
        for name in rule.item.split():
            if name not in self._item_names:
                advice = _suggestion(name, self._item_names)
                return f"“{name}” in the item is not a category or a feature of any word{advice}"
        return ""

    def _pattern_fault(self, rule: Rule) -> str:
        for feature in in_order(rule.pattern):
            place, _, name = feature.partition(":")
            if name not in self._features[place] and not _names_a_word(place, name):
                advice = _suggestion(feature, [f"{place}:{each}" for each in self._features[place]])
                return f"“{feature}” in the pattern is not a feature of that cell{advice}"
        return ""


def _guessed_classes(entries: Sequence[Entry], rules: Iterable[Rule]) -> set[str]:
    """List the words that a learner may have taken for auxiliaries, each a class named for the word.

    Rules keep such a class even if the guess is withdrawn, or its sentence abandoned.
    """
    listed = {spelling(entry.word) for entry in entries}
    sources = {sentence for rule in rules for sentence in rule.sources}
    heard = {spelling(word) for sentence in sources for word in split_words(sentence, listed)}
    learned = {spelling(entry.word) for entry in entries if entry.learned or entry.category == "?"}
    return learned | (heard - listed)


def _packets(dots: dict[str, tuple[str, ...]], selectors: set[str], noun_classes: set[str]) -> set[str]:
    """List the names that the `packet` functions of the licences can give."""
    heads = {
        "S": [""],
        "VP": ["V", "V2", *selectors],
        "NP": ["", "N", *(f"N.{cls}" for cls in noun_classes)],
        "PP": ["", "P"],
        "AP": ["", "Adj", "Adv"],
    }
    found = set(_OTHER_PACKETS)
    for phrase in PHRASES:
        found |= {
            spaced(phrase, head, dot) for head in heads[phrase] for dot in ("", *dots[phrase]) if head or dot
        }
    for clause_type in _CLAUSE_TYPES:
        found.add(f"S {clause_type} subj.wh")
        for so_far in product(("", *_FRONTS), ("", "C"), ("", "inverted", "VP")):
            found.add(spaced("S", clause_type, spaced(*so_far) or "start"))
    return found


def _action_fault(rule: Rule) -> str:
    phrase = rule.packet.partition(" ")[0]
    if rule.action == "close":
        return "" if rule.packet == f"{phrase} end" else f"“close” belongs in the packet “{phrase} end”"
    if rule.packet == f"{phrase} end" or rule.action not in _ACTIONS[phrase]:
        return f"“{rule.action}” cannot be done in the packet “{rule.packet}”"
    if rule.action.startswith("attach") and rule.item.partition(" ")[0] not in (*CATEGORIES, *PHRASES):
        return f"“{rule.action}” needs an item that begins with a category, such as NP or V"
    return ""


def _names_a_word(place: str, name: str) -> bool:
    """Tell whether a feature holds a word's spelling, as `1:"the"` and `node:wants-to` do."""
    if place in ("1", "2"):
        return name.startswith('"') and name.endswith('"') and name == name.lower()
    return place != "3" and name.startswith("wants-") and name == name.lower()


def _suggestion(name: str, known: Iterable[str]) -> str:
    nearest = get_close_matches(name, known, n=1, cutoff=_ALIKE)
    return f"; the nearest is “{nearest[0]}”" if nearest else ""
