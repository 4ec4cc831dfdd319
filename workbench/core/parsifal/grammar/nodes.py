"""Open nodes, and the moves that change them.

A node holds only what later steps can depend on. Its daughters are kept apart (see `trees`), so
nodes recur from sentence to sentence and the moves from each are worked out once.
"""

from enum import IntEnum
from functools import lru_cache

from msgspec import Struct
from msgspec.structs import replace

from workbench.core.parsifal.grammar.features import ANYONE, END, Cell, Frame, Reading, spaced


class Op(IntEnum):
    """The kinds of action, in the order that breaks ties."""

    ATTACH = 0
    OPEN = 1
    SHIFT = 2  # attention shift: open an NP at the second cell
    SWITCH = 3
    INSERT = 4
    TRACE = 5
    CLOSE = 6


class Node(Struct, frozen=True, cache_hash=True, gc=False):
    cat: str
    kind: str = ""  # S: root, comp, q, rel, adv, tag, inf, ing, bare. VP: fin, imp, inf, ing, bare
    force: str = ""
    dot: str = ""  # the last slot filled
    head: str = ""
    agr: int = ANYONE
    filler: Reading | None = None  # the wh register
    inherits: bool = False  # the filler belongs to a higher clause
    fresh: bool = False  # a clause was opened and no word has been taken since
    outer: str = ""  # category and form of the outermost verb
    # S
    front: str = ""
    joined: bool = False  # a second main clause
    inverted: bool = False
    marked: bool = False  # has a complementizer
    asks: bool = False  # has a wh-phrase at its front or as its subject
    subject: str = ""
    lone: bool = False  # its VP is a verb and nothing else
    # VP
    chain: str = ""  # the verbal element that selects the next one
    progressive: bool = False  # that element is itself an -ing form
    extracted: bool = False  # it holds the gap of a fronted NP, so any conjunct must have one too
    bag: Frame = ()  # the complements so far
    rest: frozenset[Frame] = frozenset()  # what each frame of the head still lacks
    open: bool = False
    owes: bool = False  # a passive participle still lacks its trace
    passive: bool = False
    negated: bool = False
    leaning: bool = False  # the last auxiliary is a clitic, which cannot end its phrase
    # NP, PP, AP
    result: Reading | None = None  # what the finished phrase will look like
    det: bool = False


class Side(Struct, frozen=True, gc=False):
    """The value of a base parameter that a move takes for granted."""

    parameter: str
    before: bool
    weak: bool = False  # fronting or inversion could have given the same order


class Move(Struct, frozen=True, gc=False):
    """An action that the innate licences allow in some state. A rule is needed to take it."""

    op: Op
    packet: str
    item: str  # what the rule insists on: features of the first cell, or of the node being closed
    action: str
    key: str
    node: Node  # the current node afterwards
    cost: float = 0  # markedness: how reluctant a learner is
    side: Side | None = None
    reading: Reading | None = None
    child: Node | None = None
    cell: Cell = END  # what the move puts in the buffer

    @property
    def slot(self) -> str:
        return self.action.split()[-1]


def key_of(packet: str, item: str, action: str) -> str:
    return f"{packet}: [{item}] → {action}"


def move(
    op: Op,
    packet: str,
    item: str,
    action: str,
    node: Node,
    cost: float = 0,
    side: Side | None = None,
    *,
    reading: Reading | None = None,
    child: Node | None = None,
    cell: Cell = END,
) -> Move:
    return Move(
        op, packet, item, action, key_of(packet, item, action), node, cost, side, reading, child, cell
    )


def attach(
    packet: str, slot: str, reading: Reading, item: str, node: Node, cost: float = 0, side: Side | None = None
) -> Move:
    if node.fresh and not reading.null:
        node = replace(node, fresh=False)
    return move(Op.ATTACH, packet, item, f"attach {slot}", node, cost, side, reading=reading)


def phrase_item(phrase: Reading, usual_case: str) -> str:
    """A phrase as a rule's key sees it. A pronoun in the case usual for the slot is like any other NP."""
    case = "" if phrase.case == usual_case and phrase.cls == "pro" else phrase.case
    cls = phrase.cls if phrase.cat != "NP" else ""
    return spaced(phrase.cat, cls, case, phrase.wh and "wh", phrase.topic and "topic")


def drop_trace(packet: str, node: Node, cost: float = 0) -> Move:
    """Put the trace of the fronted phrase in the first cell."""
    assert node.filler is not None
    trace = Cell((replace(node.filler, wh=False, topic=False, null="wh-trace"),))
    return move(Op.TRACE, packet, node.filler.cat, "trace wh", replace(node, filler=None), cost, cell=trace)


def gap_owed(node: Node) -> bool:
    """A fronted NP or AP must leave a trace. A fronted PP or adverb may be a mere adjunct."""
    return node.filler is not None and node.filler.cat in ("NP", "AP")


@lru_cache(maxsize=50_000)
def rejoin(parent: Node, child: Node) -> Node:
    """The parent once its daughter is closed."""
    filler = None if child.inherits and child.filler is None else parent.filler
    if (parent.cat, child.cat) == ("S", "VP"):
        lone = child.head == "V" and not child.dot and child.chain == child.kind
        return replace(parent, filler=filler, fresh=False, outer=child.outer, agr=child.agr, lone=lone)
    # A phrase goes back to the buffer, so the parent has still taken nothing.
    return replace(parent, filler=filler, fresh=parent.fresh and child.cat != "S")
