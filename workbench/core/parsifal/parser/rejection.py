"""Why the parser stopped, in a linguist's words."""

from collections.abc import Container, Sequence

from workbench.core.parsifal.grammar.features import Cell
from workbench.core.parsifal.grammar.licences import packet_of
from workbench.core.parsifal.grammar.nodes import Move, Node, Op
from workbench.core.parsifal.parser.interpreter import RuleBase
from workbench.core.parsifal.parser.state import State, apply, moves_at, window
from workbench.core.parsifal.parser.trees import Tree, built

_HEADS = ("V", "aux")
_PLAIN_OPENINGS = ("open VP", "open VP conjunct")


def spoken(tree: Tree) -> str:
    """Join the words of a tree."""
    return " ".join(leaf.word for leaf in tree.walk() if leaf.word)


def described(cell: Cell) -> str:
    """Name a cell's readings, as in “N or V bare”."""
    return " or ".join(dict.fromkeys(each.core for each in cell.readings))


def why_stuck(
    words: Sequence[str], moves: Sequence[Move], state: State, cells: tuple[Cell, ...], rules: RuleBase
) -> str:
    """Say at which word the parser stopped, and why."""
    waiting = built(words, moves).buffer(1)
    place = "at the end of the sentence"
    if waiting:
        first = next((leaf.position for leaf in waiting[0].walk() if leaf.position >= 0), state.position)
        place = f"at “{spoken(waiting[0])}” (word {min(first + 1, len(words))})"
    state = _deepest(state, cells, rules) or state
    assert state.node is not None
    possible = moves_at(rules.licences, state, cells)
    return f"{place}: {_cause(state.node, window(state, cells)[0], possible, rules.by_key)}"


def _deepest(state: State, cells: tuple[Cell, ...], rules: RuleBase) -> State | None:
    """Find the state to blame: if a rule could open the VP that the first cell belongs in, it is in there."""
    moves = moves_at(rules.licences, state, cells)
    if any(each.op is Op.ATTACH and each.slot in _HEADS for each in moves):
        return state
    opened = (
        apply(state, each, cells)
        for each in moves
        if each.action in _PLAIN_OPENINGS and each.key in rules.by_key
    )
    return next(filter(None, (_deepest(each, cells, rules) for each in opened if each)), None)


def _cause(node: Node, first: Cell, possible: Sequence[Move], known: Container[str]) -> str:
    attachments = [each for each in possible if each.op is Op.ATTACH]
    if any("clash" in each.item for each in attachments):
        partner = "its determiner" if node.cat == "NP" else "the verb" if node.cat == "S" else "the subject"
        return f"it does not agree with {partner}"
    closing = next((each for each in possible if each.op is Op.CLOSE), None)
    if closing and closing.item.startswith("bare") and not attachments:
        return "the noun before it has no determiner, and no rule closes such an NP"
    if any(each.key in known for each in attachments):
        return f"there is a rule for {described(first)} here, but its pattern does not match the other cells"
    if not first.readings:
        return (
            why_incomplete(node)
            if closing is None
            else f"no rule closes the {node.cat} as it stands [{closing.item or 'plain'}]"
        )
    if node.cat == "S" and node.head and node.subject:
        return f"the clause is already complete, and no rule takes {described(first)} after it"
    no_rule = f"no rule in the packet “{packet_of(node)}” takes {described(first)}"
    return f"{no_rule}, and {why_incomplete(node)}" if closing is None and node.head else no_rule


def why_incomplete(node: Node) -> str:
    """Say why a node may not be closed yet."""
    if node.dot == "conj":
        return "the second conjunct is missing"
    if not node.head:
        return f"the {node.cat} has no {'verb' if node.cat in ('S', 'VP') else 'head'}"
    if node.needs_trace:
        return "the passive verb has no trace for its subject"
    if node.cat == "PP":
        return "the PP has no object"
    if node.cat == "VP" and not node.open and not node.usual_frame:
        return "the verb still needs " + " or ".join(sorted(" and ".join(frame) for frame in node.unfilled))
    if node.cat == "S" and not node.subject:
        return "the clause has no subject"
    if node.gap:
        return "there is no gap for the fronted phrase"
    return (
        "the verb has the wrong form for this clause"
        if node.cat == "VP"
        else f"the {node.cat} is not complete"
    )
