"""How the nearest derivation of a rejected sentence is marked, and the advice that goes with it."""

from collections.abc import Iterator
from typing import NamedTuple

from msgspec.structs import replace

from workbench.core.parsifal.analysis.analyst import Analysis
from workbench.core.parsifal.analysis.repairs import ABANDON, STRAY
from workbench.core.parsifal.grammar.lexicon import Entry, spelling
from workbench.core.parsifal.grammar.nodes import Move, Op
from workbench.core.parsifal.parser.trees import Builder, Tree
from workbench.core.wording import listed, with_minus

# The marks are part of a node's label, so that every export of a tree shows them.
NO_RULE, NO_PLACE, UNFINISHED = "?", "*", "…"
_MEANINGS = {NO_RULE: "lacks a rule", NO_PLACE: "has no place", UNFINISHED: "is unfinished"}

WORDS, RULES, SCHEMAS, CHOICE = (
    "Words read anew",
    "Rules that it lacks",
    "What no schema allows",
    "A choice that goes wrong",
)
_WRONG_CHOICE = "every step has a rule, but the patterns lead the parser elsewhere, and it cannot back up"
_CATEGORIES = {
    **{"N": "a noun", "V": "a verb", "Aux": "an auxiliary", "Det": "a determiner", "Adj": "an adjective"},
    **{"Adv": "an adverb", "P": "an adposition", "C": "a complementizer", "Neg": "a negation"},
    **{
        "Conj": "a coordinator",
        "Poss": "a possessive marker",
        "Prt": "a particle",
        "Intj": "an interjection",
    },
}


class Advice(NamedTuple):
    heading: str  # WORDS, RULES, SCHEMAS or CHOICE
    text: str
    entry: Entry | None = None  # what the lexicon would need


def score_text(analysis: Analysis) -> str:
    return with_minus(f"{analysis.score:.1f}") if analysis.moves else "none"


def advice(analysis: Analysis) -> list[Advice]:
    """Say what stands between the grammar and a sentence. There is nothing to say of an accepted one."""
    if analysis.accepted or not analysis.moves:
        return []
    found = [Advice(WORDS, _new_use(analysis, entry), entry) for entry in analysis.new_uses]
    found += [Advice(SCHEMAS, text) for text in analysis.repairs]
    found += [Advice(RULES, f"{move.key} ({_licensed_by(move)})") for move in analysis.lacking]
    return found or [Advice(CHOICE, _WRONG_CHOICE)]


def _licensed_by(move: Move) -> str:
    schema, *violated = move.schemas
    return f"{schema}, against {listed(violated)}" if violated else schema


def _category(name: str) -> str:
    return _CATEGORIES.get(name, name)


def _new_use(analysis: Analysis, entry: Entry) -> str:
    known = analysis.parser.lexicon.cell(spelling(entry.word)).readings
    word, category = f"“{entry.word}”", _category(entry.category)
    if not known:
        return f"{word} is not in the lexicon; here it would be {category}"
    if all(each.cat != entry.category for each in known):
        others = listed(list(dict.fromkeys(_category(each.cat) for each in known)), "or")
        return f"{word} is known only as {others}; here it would be {category}"
    if entry.frames and any(each.core == own.core for each in known for own in entry.readings):
        frame = entry.frames.partition(";")[0]
        use = "stand with no complement" if frame == "-" else f"have the frame “{frame}”"
        return f"{word} is not known to {use}, as it would here"
    return f"{word} is known as {category}, but here it would have the features “{entry.features or 'none'}”"


def marked_tree(analysis: Analysis) -> Tree | None:
    """Return the tree, with a mark on each node that the grammar could not have built."""
    if analysis.accepted or analysis.tree is None:
        return analysis.tree
    marks: dict[int, set[str]] = {}
    for identity, mark in _marks(analysis):
        marks.setdefault(identity, set()).add(mark)

    def marked(node: Tree) -> Tree:
        own = marks.get(node.identity, set())
        before = NO_PLACE if NO_PLACE in own else NO_RULE * (NO_RULE in own)
        label = before + node.label + UNFINISHED * (UNFINISHED in own)
        return replace(node, label=label, children=tuple([marked(each) for each in node.children]))

    return marked(analysis.tree)


def _marks(analysis: Analysis) -> Iterator[tuple[int, str]]:
    """A step's mark goes on what it attaches, opens, inserts or closes. A switch's goes on its clause."""
    builder, lacking = Builder(analysis.words), {move.key for move in analysis.lacking}
    for move in analysis.moves:
        mark = {STRAY: NO_PLACE, ABANDON: UNFINISHED}.get(move.action, NO_RULE * (move.key in lacking))
        if mark and move.op is Op.ATTACH and (item := builder.buffer(1)[0]).word != ",":
            yield item.identity, mark
        elif mark and move.op in (Op.CLOSE, Op.SWITCH):
            yield builder.stack()[-1].identity, mark
        builder.take(move)
        if mark and move.op in (Op.OPEN, Op.SHIFT):
            yield builder.stack()[-1].identity, mark
        elif mark and move.op in (Op.INSERT, Op.TRACE):
            yield builder.buffer(1)[0].identity, mark


def is_marked(node: Tree) -> bool:
    return any(mark in node.label for mark in _MEANINGS)


def key_to(tree: Tree) -> str:
    """Explain the marks that a tree has."""
    labels = "".join(node.label for node in tree.walk())
    return "; ".join(
        f"{'X' + mark if mark == UNFINISHED else mark + 'X'} {meaning}"
        for mark, meaning in _MEANINGS.items()
        if mark in labels
    )
