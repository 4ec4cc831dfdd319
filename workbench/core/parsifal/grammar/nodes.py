"""Open nodes, and the moves that change them.

A node holds only what later steps can depend on. Its daughters are kept apart (see `parser.trees`), so
nodes recur from sentence to sentence and the moves from each are worked out once.
"""

from collections.abc import Iterator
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


NONFINITE = ("inf", "ing", "bare", "pass")
SATURATED = frozenset({()})  # the unfilled frames of a head that can take nothing more


class Node(Struct, frozen=True, cache_hash=True, gc=False):
    """A phrase under construction. The top one on the stack is Marcus's current active node.

    Its fields and properties are the features that a schema can test.
    """

    cat: str
    kind: str = ""  # S: root, comp, q, rel, adv, mod, tag. VP: fin, imp. Both: NONFINITE. AP: adverb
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
    transitive: bool = False  # its VP has an object
    # VP
    selector: str = ""  # what selects the next verb form: the last auxiliary's class, or else `kind`
    progressive: bool = False  # the last auxiliary is itself an -ing form
    extracted: bool = False  # it holds the gap of a fronted NP, so any conjunct must have one too
    complements: Frame = ()  # those found so far
    unfilled: frozenset[Frame] = frozenset()  # what each frame of the head still lacks
    open: bool = False  # the head may have frames besides those listed
    reopened: bool = False  # rules must tell a frame that is new for the head from a listed one
    needs_trace: bool = False  # a passive participle still lacks its trace
    passive: bool = False
    negated: bool = False
    # The last auxiliary, or an NP's determiner, is a clitic, which cannot end its phrase.
    clitic: bool = False
    # NP, PP, AP
    result: Reading | None = None  # the features that the finished phrase will have
    det: bool = False

    @property
    def finite(self) -> bool:
        return self.kind not in NONFINITE

    @property
    def fronted(self) -> str:
        """The category of the phrase in the wh register."""
        return self.filler.cat if self.filler else ""

    @property
    def gap(self) -> bool:
        """Whether a trace is due. A fronted NP or AP must leave one, but a PP or adverb may be an adjunct."""
        return self.fronted in ("NP", "AP")

    @property
    def outer_form(self) -> str:
        return self.outer_verb.partition(" ")[2]

    # Of a clause.

    @property
    def complete(self) -> bool:
        return bool(self.subject and self.head) and self.dot != "conj"

    @property
    def at_front(self) -> bool:
        return not (self.subject or self.head or self.inverted)

    @property
    def opening(self) -> bool:
        """Whether a finite clause has nothing yet but adverbials."""
        return self.finite and self.at_front and self.front in ("", "adv")

    @property
    def at_edge(self) -> bool:
        return self.complete or self.at_front or self.dot == "subj.wh"

    @property
    def outside(self) -> bool:
        return self.opening or self.complete

    @property
    def introduced(self) -> bool:
        return self.has_comp or self.has_wh

    @property
    def verb_suits(self) -> bool:
        """Whether the outermost verb has the form for this clause. A command's is bare, or an auxiliary."""
        if self.subject == "you":
            unmarked = not self.outer_form and self.force == "!"
            return self.outer_form in ("bare", "imp") or self.outer_verb == "Aux fin" or unmarked
        return self.subject == "PRO" or not self.finite or self.outer_form in ("fin", "")

    # Of a verb phrase.

    @property
    def form_suits(self) -> bool:
        return self.finite or self.outer_form in (self.kind, "")

    @property
    def auxiliary_first(self) -> bool:
        return self.selector != self.kind

    @property
    def open_ended(self) -> bool:
        """Whether another phrase could still be built in it."""
        return self.dot not in ("aux", "and", "conjunct")

    @property
    def wants(self) -> frozenset[str]:
        """The complements that some frame of the head has room for."""
        return _labels(self.unfilled)

    @property
    def objects(self) -> str:
        """The number of its NP complements so far."""
        return str(sum(label.startswith("NP") for label in self.complements))

    @property
    def usual_frame(self) -> bool:
        return () in self.unfilled

    @property
    def satisfied(self) -> bool:
        """Whether it has filled a frame, and has every trace that it needs."""
        lacks_trace = self.needs_trace or (self.gap and self.subject)
        return not lacks_trace and (self.open or self.usual_frame)

    # Of a noun phrase.

    @property
    def cls(self) -> str:
        return self.result.cls if self.result else ""

    @property
    def case(self) -> str:
        return self.result.case if self.result else ""

    @property
    def wh(self) -> bool:
        return self.result is not None and self.result.wh

    @property
    def phrase_attached(self) -> bool:
        """Whether the noun has been followed by a phrase, which no single word can then follow."""
        return bool(self.head) and self.dot in ("pp", "rel", "conjunct", "mod", "case")


@lru_cache(maxsize=10_000)
def _labels(frames: frozenset[Frame]) -> frozenset[str]:
    return frozenset(label for frame in frames for label in frame)


class Side(Struct, frozen=True, gc=False):
    """The side of its head on which a move puts a dependent: a value of one base parameter."""

    parameter: str
    before: bool
    weak: bool = False  # it is weak evidence, since fronting or inversion could have given the same order
    doubtful: bool = False  # it is no evidence in a trigger

    @property
    def can_set(self) -> bool:
        """Whether a sentence waits for the parameter. If not, the order just follows the best guess at it."""
        return self.weak or not self.doubtful


class Move(Struct, frozen=True, gc=False):
    """An action that the innate licences allow in some state. A rule is needed to take it."""

    op: Op
    packet: str
    item: str  # what the rule insists on: features of the first cell, or of the node being closed
    action: str
    key: str
    node: Node  # the current node afterwards
    side: Side | None = None
    reading: Reading | None = None  # the reading of the first cell that it attaches
    child: Node | None = None  # the node that it opens
    cell: Cell = END  # what it puts in the buffer
    context: str = ""  # the packet of the node that it is taken at, by which it is counted
    kind: int = 0  # the same for all moves that must have the same price
    guess: float = 0  # what its reading costs, if that is only a guess
    cost: float = 0  # that of its schemas
    fading: float = 0  # the part of that cost which experience can wear away
    schemas: tuple[str, ...] = ()  # the schema that licenses it, and then the constraints that it violates

    @property
    def slot(self) -> str:
        return self.action.split()[-1]

    @property
    def item_parts(self) -> list[str]:
        return self.item.split()


def key_of(packet: str, item: str, action: str) -> str:
    """Return the key that a move and the rules for it share."""
    return f"{packet}: [{item}] → {action}"


def move(
    op: Op,
    packet: str,
    item: str,
    action: str,
    node: Node,
    side: Side | None = None,
    *,
    reading: Reading | None = None,
    child: Node | None = None,
    cell: Cell = END,
) -> Move:
    """Make a move, and work out its key."""
    return Move(op, packet, item, action, key_of(packet, item, action), node, side, reading, child, cell)


def attach(packet: str, slot: str, reading: Reading, item: str, node: Node, side: Side | None = None) -> Move:
    """Make the move that attaches a reading of the first cell in a slot, and leaves `node` current."""
    if node.just_opened and not reading.null:
        node = replace(node, just_opened=False)
    return move(Op.ATTACH, packet, item, f"attach {slot}", node, side, reading=reading)


def phrase_item(phrase: Reading, usual_case: str) -> str:
    """Describe a phrase for a rule's key. A pronoun in the case usual for the slot is like any other NP."""
    case = "" if phrase.case == usual_case and phrase.cls == "pro" else phrase.case
    cls = phrase.cls if phrase.cat != "NP" else ""
    return spaced(phrase.cat, cls, case, phrase.wh and "wh", phrase.topic and "topic")


def drop_trace(node: Node, packet: str, *_: object) -> Iterator[Move]:
    """Make the move that puts the trace of the fronted phrase in the first cell."""
    assert node.filler is not None
    trace = Cell((replace(node.filler, wh=False, topic=False, null="wh-trace"),))
    yield move(Op.TRACE, packet, node.filler.cat, "trace wh", replace(node, filler=None), cell=trace)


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
            transitive=not parent.subject and any(each.startswith("NP") for each in child.complements),
            verb_only=child.head == "V" and not child.dot and child.selector == child.kind,
        )
    # An NP, PP or AP goes back to the buffer, so the parent has still taken nothing.
    return replace(parent, filler=filler, just_opened=parent.just_opened and child.cat != "S")
