"""Where each word and label stands in one state of the parser, and on its way to the next."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import pairwise

from PySide6.QtCore import QPointF, QRectF

from workbench.core.parsifal.explanation.story import Scene
from workbench.core.parsifal.parser.trees import Tree
from workbench.gui.panels.inspector.tree_painter import (
    CURRENT,
    LABEL,
    OPEN,
    SILENT,
    WORD,
    Pose,
    TreePainter,
    label_look,
)
from workbench.render.tree import WORD_DROP, Layout, joined, label_text, word_text


@dataclass
class Poses:
    """A node's label is kept under its identity, and its word under minus that."""

    texts: dict[int, Pose] = field(default_factory=dict)
    branches: dict[tuple[int, int], bool] = field(default_factory=dict)  # whether it is yet to be attached


def whole_tree(last: Scene) -> Tree:
    """All that a parse has built by its last scene.

    Earlier scenes show parts of it, each in its final place.
    """
    if not last.packet:
        return last.tree
    return joined(last.stack, [each for each in (*last.held, *last.buffer) if each.children])


def in_tree(shown: Scene | Tree, laid: Layout, origin: QPointF, scale: float, pen: TreePainter) -> Poses:
    poses, stack = Poses(), shown.stack if isinstance(shown, Scene) and shown.packet else ()
    tree = joined(stack) if stack else shown if isinstance(shown, Tree) else shown.tree
    looks = {node.identity: OPEN for node in stack} | {node.identity: CURRENT for node in stack[-1:]}
    loose = {
        node.identity
        for parent, node in pairwise(stack)
        if all(child.identity != node.identity for child in parent.children)
    }
    left, top, row = origin.x(), origin.y(), pen.row * scale
    for node in tree.walk():
        place = laid.places[node.identity]
        x, y = left + place.x * scale, top + place.row * row
        poses.texts[node.identity] = Pose(
            label_text(node), looks.get(node.identity, label_look(node)), x, y, scale
        )
        if node.word:
            poses.texts[-node.identity] = Pose(word_text(node), _look(node), x, y + WORD_DROP * row, scale)
        for child in node.children:
            poses.branches[node.identity, child.identity] = child.identity in loose
    return poses


def _look(leaf: Tree) -> int:
    return SILENT if leaf.null else WORD


def in_cell(item: Tree, room: QRectF, pen: TreePainter) -> dict[int, Pose]:
    """A word, or a phrase folded up into its words. One too long for the cell shows how it begins."""
    leaves = [each for each in item.walk() if each.word]
    space, centre = pen.line * 0.3, room.center()
    widths = [pen.width(word_text(each), word=True) + space for each in leaves]
    shown = len(leaves)
    while shown > 1 and (sum(widths[:shown]) + pen.line * (shown < len(leaves))) * 0.7 > room.width():
        shown -= 1
    total = sum(widths[:shown]) + pen.line * (shown < len(leaves))
    scale = min(1.0, room.width() / max(1, total))
    x = centre.x() - total * scale / 2
    poses = {
        each.identity: Pose(label_text(each), LABEL, centre.x(), centre.y(), 0.5, 0, False)
        for each in item.walk()
        if each.label
    }
    for at, (leaf, width) in enumerate(zip(leaves, widths, strict=True)):
        text, width = (word_text(leaf), width) if at < shown else ("…", pen.line)
        if at <= shown:
            poses[-leaf.identity] = Pose(
                text, _look(leaf), x + width * scale / 2, centre.y(), scale, 1, False
            )
            x += width * scale
    return poses


def in_line(words: Sequence[tuple[int, str]], room: QRectF, pen: TreePainter) -> dict[int, Pose]:
    """The words to come, each with its identity, on two lines."""
    poses, scale = {}, 0.8
    x, y = room.left(), room.top() + room.height() / 4
    for at, (identity, word) in enumerate(words):
        width = pen.width(word, word=True) * scale
        if x + width > room.right() and x > room.left() and y < room.center().y():
            x, y = room.left(), y + room.height() / 2
        dots = pen.line * scale * (at + 1 < len(words) and y > room.center().y())
        if full := x + width + dots > room.right():
            word, width = "…", pen.line * scale
        poses[-identity] = Pose(word, WORD, x + width / 2, y, scale, 1, False)
        x += width + pen.line * 0.3
        if full:
            break
    return poses


def between(before: dict[int, Pose], after: dict[int, Pose], share: float) -> dict[int, Pose]:
    """What stands in both moves, and the rest fades. Two words that trade places pass over and under."""
    poses = {
        key: old._replace(opacity=old.opacity * (1 - share))
        for key, old in before.items()
        if key not in after
    }
    for key, new in after.items():
        old = before.get(key) or new._replace(opacity=0)
        if old == new:
            poses[key] = new
            continue
        x, y, scale, opacity = (a + (b - a) * share for a, b in zip(old[2:6], new[2:6], strict=True))
        if not old.in_tree and not new.in_tree and new.x > old.x + 1:
            y -= (new.x - old.x) * share * (1 - share)
        poses[key] = Pose(new.text, new.look, x, y, scale, opacity, old.in_tree and new.in_tree)
    return poses
