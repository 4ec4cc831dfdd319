"""Pattern-action rules, their notation, and the grammar that they make up."""

import re
from collections import Counter

from msgspec import Struct

from workbench.core.errors import InputError
from workbench.core.parsifal.grammar.frequencies import Frequencies
from workbench.core.parsifal.grammar.lexicon import Entry
from workbench.core.parsifal.grammar.nodes import key_of

# The five cells that a pattern can test: three of the buffer, the current node, and what is above it.
PLACES = ("1", "2", "3", "node", "above")
Features = frozenset[str]  # each is a place, a colon and a name, such as "2:Det"

PHRASES = ("S", "VP", "NP", "PP", "AP")
DEFAULT_PRIORITY = 50
KINDS = ("base", "lexical insertion", "attach", "switch", "insert word", "insert trace")
PARAMETERS = {
    "subject": "the subject, and the verb phrase",
    "object": "objects and PPs, and the verb",
    "auxiliary": "auxiliaries, and the verb",
    "clause": "a complement clause, and the verb",
    "complementizer": "the complementizer, and its clause",
    "adposition": "the object of an adposition, and the adposition",
    "determiner": "the determiner, and the noun",
    "adjective": "adjectives, and the noun",
}

_SLOTS = (
    *("subj", "front", "C", "aside", "fragment", "conj", "conjunct"),
    *("aux", "V", "V2", "neg", "adv", "obj", "pp", "prt", "ap", "pred", "clitic", "light"),
    *("det", "adj", "deg", "noun", "num", "N", "poss", "case", "mod", "P", "Adj", "Adv", "and"),
)
_CLAUSES = ("comp", "q", "inf", "ing", "bare", "pass", "rel", "mod", "adv", "tag", "conjunct", "run-on")
ACTIONS = (
    *(f"attach {slot}" for slot in _SLOTS),
    *(f"open {phrase}" for phrase in ("NP", "PP", "AP", "AdvP", "VP", "VP conjunct")),
    *(f"open S {kind}" for kind in _CLAUSES),
    *("close", "shift attention", "switch", "insert you", "insert PRO", "insert pro", "trace NP", "trace wh"),
)
_LONGEST_NOTATION = 2000  # characters; matching anything longer could take a long time
_NOTATION = re.compile(
    r"(?P<packet>[^:\[]+):\s*\[(?P<item>[^\]]*)\]\s*(?:(?P<condition>only if|if)\b(?P<tests>.*?))?"
    r"(?:→|->)(?P<action>[^@]+)(?:@\s*(?P<priority>\d{1,4}))?"
)


class Rule(Struct, frozen=True):
    """In `packet`, when the first cell (or the node to be closed) is `item`, take `action`.

    Packet, item and action are the rule's key, which is never generalized. The `pattern` tests the
    five cells. A diagnostic rule fires only when its pattern matches; it settles a choice between
    two actions that both have rules.
    """

    number: int
    packet: str
    item: str
    action: str
    pattern: Features = frozenset()
    priority: int = DEFAULT_PRIORITY
    diagnostic: bool = False
    provisional: bool = False  # rests on one sentence against many, so it does not fire yet
    disabled: bool = False  # by the user
    uses: int = 0
    sources: tuple[str, ...] = ()  # the first sentences that made or changed it

    @property
    def key(self) -> str:
        return key_of(self.packet, self.item, self.action)

    @property
    def active(self) -> bool:
        return not (self.provisional or self.disabled)

    @property
    def kind(self) -> str:
        """Which of the `KINDS` of rule this is, as the paper divides them."""
        verb = self.action.partition(" ")[0]
        if verb == "attach":
            return "attach" if self.item.startswith(("NP", "PP", "AP")) else "lexical insertion"
        return {"switch": "switch", "insert": "insert word", "trace": "insert trace"}.get(verb, "base")

    @property
    def text(self) -> str:
        """The rule in the notation that `read_rule` reads."""
        condition = "only if " if self.diagnostic else "if " if self.pattern else ""
        tests = "".join(f"{feature} " for feature in in_order(self.pattern))
        return f"{self.packet}: [{self.item}] {condition}{tests}→ {self.action} @{self.priority}"


def in_order(features: Features) -> list[str]:
    """Sort features by their cell, and then by name."""
    return sorted(features, key=lambda feature: (PLACES.index(feature.partition(":")[0]), feature))


def read_rule(text: str, number: int = 0) -> Rule:
    """Read a rule such as `VP have: [V en] if 2:Det → attach V @70`. The pattern and priority are optional.

    This checks the notation only. Whether the rule could ever fire depends on the lexicon: see `rule_check`.
    """
    found = _NOTATION.fullmatch(" ".join(text.split())) if len(text) < _LONGEST_NOTATION else None
    if found is None:
        raise InputError("a rule is written like “VP have: [V en] if 2:Det -> attach V”")
    packet, item, condition, tests, action, priority = (part.strip() for part in found.groups(""))
    if packet.partition(" ")[0] not in PHRASES:
        raise InputError(f"the packet “{packet}” must begin with S, VP, NP, PP or AP")
    if action not in ACTIONS:
        raise InputError(f"“{action}” is not an action; choose from {', '.join(ACTIONS)}")
    for test in tests.split():
        place, _, feature = test.partition(":")
        if place not in PLACES or not feature:
            raise InputError(
                f"“{test}” must be a cell ({', '.join(PLACES)}), a colon and a feature, like 2:Det"
            )
    pattern, diagnostic = frozenset(tests.split()), condition == "only if"
    return Rule(number, packet, item, action, pattern, int(priority or DEFAULT_PRIORITY), diagnostic)


class Parameter(Struct, frozen=True):
    """On which side of its head a kind of dependent stands. Parameters guide the learner only."""

    name: str
    before: bool

    def __str__(self) -> str:
        dependent, _, head = PARAMETERS[self.name].partition(", and ")
        return f"{dependent} {'before' if self.before else 'after'} {head}"


class Grammar(Struct, frozen=True):
    """Everything that is learned. `words` add to the project's lexicon."""

    rules: tuple[Rule, ...] = ()
    parameters: tuple[Parameter, ...] = ()
    words: tuple[Entry, ...] = ()
    nearest: bool = True  # when no pattern matches, the rule with the nearest pattern fires
    guesses: bool = False  # at words that the lexicon lacks; a grammar with learned words always does
    endowment: str = "careful"  # the schemas that the rules are for: one of `schemas.ENDOWMENTS`
    frequencies: Frequencies = Frequencies()

    def counts(self) -> dict[str, int]:
        """Count the rules in force, by kind."""
        found = Counter(rule.kind for rule in self.rules if rule.active)
        return {kind: found[kind] for kind in KINDS}

    def next_number(self) -> int:
        return max((rule.number for rule in self.rules), default=0) + 1
