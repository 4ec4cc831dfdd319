"""Where the labels, words and arrows of a parse tree go, for the screen, the terminal and exports."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from msgspec.structs import replace

from workbench.core.parsifal.parser.trees import Tree

WORD_DROP = 0.56  # in rows: a word stands close under its category, with no branch between them
_UNDER_WORD, _BETWEEN_ARROWS = 0.4, 0.25  # in rows: the room kept below a word, and above each arrow
_SUBSCRIPTS = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")
_HEADS = ("N", "V", "V2", "Adj", "P", "conjunct")


class Place(NamedTuple):
    node: Tree
    x: float  # of the centre
    row: int
    parent: int | None  # its identity


class Arrow(NamedTuple):
    """Movement: down from the trace, along `floor`, and up to the head of its antecedent. Both are leaves."""

    trace: int
    target: int
    floor: float  # in rows


@dataclass(frozen=True)
class Layout:
    places: dict[int, Place]  # by identity, parents first and left to right
    arrows: tuple[Arrow, ...]
    width: float
    depth: float  # in rows, from the root's label to the lowest word or arrow


def subscripted(text: str, index: int) -> str:
    return text + str(index).translate(_SUBSCRIPTS) if index else text


def label_text(node: Tree) -> str:
    """A switch leaves no trace, so the clause is marked: its words do not stand as they were spoken."""
    label = subscripted(node.label, 0 if node.null else node.index)
    return f"{label}[+inv]" if node.inverted else label


def word_text(node: Tree) -> str:
    """What is not spoken carries its own index, and an understood word stands in brackets."""
    word = f"({node.word})" if node.null == "you" else node.word
    return subscripted(word, node.index if node.null else 0)


def layout(tree: Tree, width_of: Callable[[Tree], float], gap: float) -> Layout:
    """Every leaf has a column to itself, so the words read in order and an arrow crosses no branch."""
    order: list[tuple[Tree, int, int | None]] = []
    todo: list[tuple[Tree, int, int | None]] = [(tree, 0, None)]
    while todo:
        order.append(todo.pop())
        node, row, _ = order[-1]
        todo += [(child, row + 1, node.identity) for child in reversed(node.children)]
    xs: dict[int, float] = {}
    edge = widest = 0.0
    for node, _, _ in order:
        # A chain of only daughters shares one column, which must hold the widest of them.
        widest = max(widest, width_of(node)) if len(node.children) < 2 else 0
        if not node.children:
            xs[node.identity] = edge + widest / 2
            edge, widest = edge + widest + gap, 0
    for node, _, _ in reversed(order):
        if node.children:
            xs[node.identity] = (xs[node.children[0].identity] + xs[node.children[-1].identity]) / 2
    places = {node.identity: Place(node, xs[node.identity], row, parent) for node, row, parent in order}
    leaves = [place for place in places.values() if not place.node.children]
    arrows = _arrows(tree, leaves)
    lowest = [place.row + WORD_DROP * bool(place.node.word) for place in leaves]
    return Layout(places, arrows, edge - gap, max(lowest + [arrow.floor for arrow in arrows]))


def movements(tree: Tree) -> Iterator[tuple[Tree, Tree]]:
    """Each trace with what moved from there: the nearest earlier link of its chain, PRO included."""
    latest: dict[int, Tree] = {}
    for node in tree.walk():
        if node.index:
            if node.is_trace and node.index in latest:
                yield node, latest[node.index]
            latest[node.index] = node


def _head(node: Tree) -> Tree:
    while node.children:
        node = next((each for each in node.children if each.slot in _HEADS), node.children[0])
    return node


def _arrows(tree: Tree, leaves: Sequence[Place]) -> tuple[Arrow, ...]:
    columns = {leaf.node.identity: column for column, leaf in enumerate(leaves)}
    floors = [leaf.row + WORD_DROP + _UNDER_WORD for leaf in leaves]
    ends = [(trace.identity, _head(moved).identity) for trace, moved in movements(tree)]
    arrows = []
    for trace, target in sorted(ends, key=lambda pair: abs(columns[pair[0]] - columns[pair[1]])):
        left, right = sorted((columns[trace], columns[target]))
        floor = max(floors[left : right + 1]) + _BETWEEN_ARROWS
        floors[left : right + 1] = [floor] * (right + 1 - left)
        if left != right:
            arrows.append(Arrow(trace, target, floor))
    return tuple(arrows)


def joined(stack: Sequence[Tree], waiting: Sequence[Tree] = ()) -> Tree:
    """An unfinished parse as one tree: each open node under the one before, and `waiting` under the last."""
    tree = replace(stack[-1], children=(*stack[-1].children, *waiting))
    for parent in reversed(stack[:-1]):
        others = [child for child in parent.children if child.identity != tree.identity]
        tree = replace(parent, children=(*others, tree))
    return tree


def dotted(node: Tree) -> str:
    """An open node with its daughters so far, as in `VP → Aux V`. The dot is left to the caller."""
    return " ".join([node.label, "→", *(child.label for child in node.children)])
