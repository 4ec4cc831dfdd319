"""Open nodes, and the moves that change them.

A node holds only what later steps can depend on. Its daughters are kept apart (see `parser.trees`), so
nodes recur from sentence to sentence and the moves from each are worked out once.
"""

from enum import StrEnum, auto
from functools import lru_cache

from msgspec import Struct
from msgspec.structs import replace

from workbench.core.parsifal.grammar.features import ANY_AGREEMENT, END, Cell, Frame, Reading, spaced


class Op(StrEnum):
    """The kinds of action that a rule can take."""

    ATTACH = auto()  # attach the first cell to the current node
    OPEN = auto()  # begin a phrase under the current node
    SHIFT = auto()  # shift attention: set the first cell aside, and open an NP at the second
    SWITCH = auto()  # exchange the first two cells
    INSERT = auto()  # put an understood word, such as "you", in the first cell
    TRACE = auto()  # put a trace in the first cell
    CLOSE = auto()  # finish the current node


class Node(Struct, frozen=True, cache_hash=True, gc=False):
    """A phrase under construction. The top one on the stack is Marcus's current active node."""

    cat: str
    kind: str = ""  # S: root, comp, q, rel, adv, tag, inf, ing, bare. VP: fin, imp, inf, ing, bare
    force: str = ""
    dot: str = ""  # the last slot filled, like the dot in a dotted phrase structure rule
    head: str = ""
    agr: int = ANY_AGREEMENT
    filler: Reading | None = None  # the wh register: a fronted phrase that still lacks its gap
    inherits: bool = False  # the filler belongs to a higher clause
    just_opened: bool = False  # a clause was opened and no word has been taken since
    outer_verb: str = ""  # the category and form of the outermost verb or auxiliary
    # S
    front: str = ""  # what was fronted: wh, neg, adv or topic
    conjoined: bool = False  # it is a second main clause
    inverted: bool = False
    has_comp: bool = False  # it has a complementizer
    has_wh: bool = False  # it has a wh-phrase at its front or as its subject
    subject: str = ""
    verb_only: bool = False  # its VP is a verb and nothing else
    # VP
    selector: str = ""  # what selects the next verb form: the last auxiliary's class, or else `kind`
    progressive: bool = False  # the last auxiliary is itself an -ing form
    extracted: bool = False  # it holds the gap of a fronted NP, so any conjunct must have one too
    complements: Frame = ()  # those found so far
    unfilled: frozenset[Frame] = frozenset()  # what each frame of the head still lacks
    open: bool = False  # the head may have frames besides those listed
    needs_trace: bool = False  # a passive participle still lacks its trace
    passive: bool = False
    negated: bool = False
    clitic: bool = False  # the last auxiliary is a clitic, which cannot end its phrase
    # NP, PP, AP
    result: Reading | None = None  # the features that the finished phrase will have
    det: bool = False


class Side(Struct, frozen=True, gc=False):
    """The side of its head on which a move puts a dependent: a value of one base parameter."""

    parameter: str
    before: bool
    weak: bool = False  # it is weak evidence, since fronting or inversion could have given the same order


class Move(Struct, frozen=True, gc=False):
    """An action that the innate licences allow in some state. A rule is needed to take it."""

    op: Op
    packet: str
    item: str  # what the rule insists on: features of the first cell, or of the node being closed
    action: str
    key: str
    node: Node  # the current node afterwards
    cost: float = 0  # its markedness, plus the cost of its reading if that is only a guess
    side: Side | None = None
    reading: Reading | None = None  # the reading of the first cell that it attaches
    child: Node | None = None  # the node that it opens
    cell: Cell = END  # what it puts in the buffer

    @property
    def slot(self) -> str:
        return self.action.split()[-1]


def key_of(packet: str, item: str, action: str) -> str:
    """Return the key that a move and the rules for it share."""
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
    """Make a move, and work out its key."""
    return Move(
        op, packet, item, action, key_of(packet, item, action), node, cost, side, reading, child, cell
    )


def attach(
    packet: str, slot: str, reading: Reading, item: str, node: Node, cost: float = 0, side: Side | None = None
) -> Move:
    """Make the move that attaches a reading of the first cell in a slot, and leaves `node` current."""
    if node.just_opened and not reading.null:
        node = replace(node, just_opened=False)
    return move(Op.ATTACH, packet, item, f"attach {slot}", node, cost, side, reading=reading)


def phrase_item(phrase: Reading, usual_case: str) -> str:
    """Describe a phrase for a rule's key. A pronoun in the case usual for the slot is like any other NP."""
    case = "" if phrase.case == usual_case and phrase.cls == "pro" else phrase.case
    cls = phrase.cls if phrase.cat != "NP" else ""
    return spaced(phrase.cat, cls, case, phrase.wh and "wh", phrase.topic and "topic")


def drop_trace(packet: str, node: Node, cost: float = 0) -> Move:
    """Make the move that puts the trace of the fronted phrase in the first cell."""
    assert node.filler is not None
    trace = Cell((replace(node.filler, wh=False, topic=False, null="wh-trace"),))
    return move(Op.TRACE, packet, node.filler.cat, "trace wh", replace(node, filler=None), cost, cell=trace)


def needs_gap(node: Node) -> bool:
    """A fronted NP or AP must leave a trace. A fronted PP or adverb may be a mere adjunct."""
    return node.filler is not None and node.filler.cat in ("NP", "AP")


@lru_cache(maxsize=50_000)
def after_closing(parent: Node, child: Node) -> Node:
    """Return the parent as it is once its daughter is closed."""
    filler = None if child.inherits and child.filler is None else parent.filler
    if (parent.cat, child.cat) == ("S", "VP"):
        return replace(
            parent,
            filler=filler,
            just_opened=False,
            outer_verb=child.outer_verb,
            agr=child.agr,
            verb_only=child.head == "V" and not child.dot and child.selector == child.kind,
        )
    # An NP, PP or AP goes back to the buffer, so the parent has still taken nothing.
    return replace(parent, filler=filler, just_opened=parent.just_opened and child.cat != "S")
