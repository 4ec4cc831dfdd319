"""Parse trees, built from the moves of a derivation."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import count

from msgspec import Struct

from workbench.core.parsifal.grammar.features import END, Frame, Reading
from workbench.core.parsifal.grammar.licences.verb_phrase import CLAUSES
from workbench.core.parsifal.grammar.nodes import Move, Op

_COMPLEMENTS = {"obj": "NP", "ap": "AP", "prt": "Prt", **CLAUSES}  # the name that a frame has for each slot


class Tree(Struct, frozen=True):
    """A phrase, or a word under its category. A trace and its antecedent share an `index`."""

    label: str
    children: tuple["Tree", ...] = ()
    word: str = ""  # for a leaf; "t" for a trace
    slot: str = ""  # its function in the parent: subj, obj, front, ...
    index: int = 0
    null: str = ""  # "NP-trace", "wh-trace", "V-trace", "you", "PRO" or "pro" if it is not spoken
    position: int = -1  # of a spoken word in the sentence
    reading: Reading | None = None
    inverted: bool = False  # a switch took place in this clause
    identity: int = 0  # the same in every state of one parse, so that a view can follow it

    @property
    def is_trace(self) -> bool:
        return self.null.endswith("trace")

    def walk(self) -> Iterator["Tree"]:
        """Visit every node, parents first and left to right."""
        todo = [self]
        while todo:
            yield (tree := todo.pop())
            todo += reversed(tree.children)

    def bracketing(self) -> str:
        """Write the tree as labelled brackets, with understood words between stars.

        For example: `[S [NP-1 [N Mary]] [VP [Aux was] [V kissed] [NP-1 t]]]`.
        """
        parts: list[str] = []
        todo: list[Tree | None] = [self]  # None stands for a closing bracket.
        while todo:
            if (tree := todo.pop()) is None:
                parts.append("]")
                continue
            parts.append(f" [{tree.label}-{tree.index}" if tree.index else f" [{tree.label}")
            if tree.word:
                word = tree.word.replace("[", "(").replace("]", ")")
                parts.append(f" *{word}*" if tree.null in ("you", "pro") else f" {word}")
            todo += (None, *reversed(tree.children))
        return "".join(parts)[1:]


@dataclass(eq=False, slots=True)
class _Draft:
    """A node of a tree that is still growing. Its fields are those of `Tree`."""

    label: str
    identity: int
    word: str = ""
    position: int = -1
    slot: str = ""
    null: str = ""
    index: int = 0
    inverted: bool = False
    reading: Reading | None = None
    children: list["_Draft"] = field(default_factory=list)
    held: "_Draft | None" = None  # the word that an attention shift set aside to build this phrase

    def daughter(self, slot: str) -> "_Draft | None":
        return next((each for each in reversed(self.children) if each.slot == slot), None)

    def frozen(self, done: Tree | None = None) -> Tree:
        """Copy the draft as a tree. `done` is a daughter that has been copied already."""
        children = tuple(
            [done if done and each.identity == done.identity else each.frozen() for each in self.children]
        )
        return Tree(
            self.label,
            children,
            self.word,
            self.slot,
            self.index,
            self.null,
            self.position,
            self.reading,
            self.inverted,
            self.identity,
        )


class Builder:
    """Follows a derivation move by move. Structure is only ever added."""

    def __init__(self, words: Sequence[str]) -> None:
        self._made = len(words)
        self._indices = 0
        # The first cell is last, where it is cheap to pop.
        self._buffer = [_Draft("", at + 1, word, at) for at, word in enumerate(words)][::-1]
        self._root = self._new("S")
        self._stack = [self._root]

    def _new(self, label: str, word: str = "", slot: str = "", null: str = "") -> _Draft:
        self._made += 1
        return _Draft(label, self._made, word, slot=slot, null=null)

    def take(self, move: Move) -> None:
        top, buffer = self._stack[-1], self._buffer
        if move.op is Op.ATTACH:
            self._attach(top, buffer.pop(), move)
        elif move.child is not None:
            child = self._new("AdvP" if move.child.kind == "adverb" else move.child.cat)
            if move.op is Op.SHIFT:
                child.held = buffer.pop()
            elif child.label in ("S", "VP"):
                child.slot = "pred" if move.item == "predicate" else move.slot
                top.children.append(child)
            self._stack.append(child)
        elif move.op is Op.CLOSE:
            self._close(top, move)
        elif move.op is Op.SWITCH:
            buffer[-1], buffer[-2] = buffer[-2], buffer[-1]
            top.inverted = True
        else:
            reading = move.cell.readings[0]
            silent = self._new(reading.cat, "t" if move.op is Op.TRACE else reading.null, null=reading.null)
            self._coindex(silent, self._antecedent(reading.null))
            buffer.append(silent)

    def _attach(self, top: _Draft, item: _Draft, move: Move) -> None:
        assert move.reading is not None
        item.label, item.slot, item.reading = item.label or move.reading.cat, move.slot, move.reading
        if item.slot in ("poss", "conj"):  # what there is so far becomes the possessor, or the first conjunct
            inner = self._new(top.label, slot="conjunct" if item.slot == "conj" else "possessor")
            inner.children, top.children = top.children, [inner]
            inner.inverted, top.inverted = top.inverted, False
        top.children.append(item)

    def _close(self, top: _Draft, move: Move) -> None:
        self._stack.pop()
        if top.label == "VP" and (raised := top.daughter("V2")):
            trace = self._new("V", "t", "V", "V-trace")
            self._coindex(trace, raised)
            top.children.append(trace)
        if move.cell is not END:
            self._buffer += [top, top.held] if top.held else [top]

    def _antecedent(self, null: str) -> _Draft | None:
        """Find the nearest phrase that can bind a null element.

        A wh-trace is bound by a fronted phrase or the head of a relative clause, PRO by an object or else
        a subject, and an NP-trace by a subject.
        """
        for depth in range(len(self._stack) - 1, -1, -1):
            node = self._stack[depth]
            if null == "wh-trace" and node.label == "S":
                fronted = node.daughter("front")
                if fronted and (
                    fronted.label != "Adv" or node.slot in ("", "q", "rel", "conjunct", "run-on")
                ):
                    return fronted
                if node.slot == "rel":
                    return self._stack[depth - 1]
            elif null == "PRO" and node.label == "VP" and (controller := node.daughter("obj")):
                return controller
            elif null in ("NP-trace", "PRO") and node.label == "S" and (subject := node.daughter("subj")):
                return subject
        return None

    def _coindex(self, silent: _Draft, antecedent: _Draft | None) -> None:
        if antecedent is not None:
            if not antecedent.index:
                self._indices += 1
                antecedent.index = self._indices
            silent.index = antecedent.index

    def tree(self) -> Tree:
        return self._root.frozen()

    def stack(self) -> tuple[Tree, ...]:
        """Return the open nodes, outermost first."""
        trees: list[Tree] = []
        for each in reversed(self._stack):
            trees.append(each.frozen(trees[-1] if trees else None))
        return tuple(reversed(trees))

    def buffer(self, cells: int | None = None) -> tuple[Tree, ...]:
        """Return what is still to be attached, or its first `cells`. Words there have no label yet."""
        return tuple(each.frozen() for each in self._buffer[::-1][:cells])

    def held(self) -> tuple[Tree, ...]:
        """Return the words that attention shifts have set aside."""
        return tuple(each.held.frozen() for each in self._stack if each.held)


def tree_of(words: Sequence[str], moves: Iterable[Move]) -> Tree:
    return built(words, moves).tree()


def built(words: Sequence[str], moves: Iterable[Move]) -> Builder:
    builder = Builder(words)
    for move in moves:
        builder.take(move)
    return builder


def words_taken(moves: Iterable[Move]) -> list[int]:
    """Give for each move the position of the word that it attaches, or -1 if it attaches none."""
    waiting: list[int] = []  # what stands before the unread words, with the first cell last
    held: list[list[int]] = []  # for each open node, any word that was set aside to build it
    unread, taken = count(), []
    for move in moves:
        op = move.op
        first = (waiting.pop() if waiting else next(unread)) if op in (Op.ATTACH, Op.SHIFT) else -1
        taken.append(first if op is Op.ATTACH else -1)
        if move.child is not None:
            held.append([first] if op is Op.SHIFT else [])
        elif op is Op.SWITCH:
            waiting[-2:] = waiting[-1], waiting[-2]
        elif op is not Op.ATTACH:
            if move.cell is not END:  # A finished phrase or a null element enters the buffer.
                waiting.append(-1)
            if op is Op.CLOSE and held:
                waiting += held.pop()
    return taken


def frames_in(tree: Tree) -> list[tuple[Tree, Frame]]:
    """Pair each verb with its frame. Traces count, or “Who did John kiss?” would make “kiss” intransitive."""
    return [
        (head, tuple(sorted(_COMPLEMENTS[each.slot] for each in node.children if each.slot in _COMPLEMENTS)))
        for node in tree.walk()
        for head in node.children
        if head.slot in ("V", "V2") and not head.null
    ]
