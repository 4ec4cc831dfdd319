"""Licences for VP: the auxiliary chain, the verb's frames, predicates and embedded clauses."""

from collections.abc import Iterator
from functools import lru_cache

from msgspec.structs import replace

from workbench.core.parsifal.grammar.features import ANYONE, Cell, Frame, Reading, spaced
from workbench.core.parsifal.grammar.licences.phrases import (
    Next,
    open_adjectival,
    open_adpositional,
    open_noun_phrase,
)
from workbench.core.parsifal.grammar.nodes import (
    Move,
    Node,
    Op,
    Side,
    attach,
    drop_trace,
    gap_owed,
    move,
    phrase_item,
)

CLAUSES = {"comp": "Sfin", "q": "Sq", "inf": "Sinf", "ing": "Sing", "bare": "Sbare"}
_UNSELECTED = {"comp": 0.6, "q": 0.6, "inf": 0.3, "ing": 0.8, "bare": 1.2}
_NOTHING = frozenset({()})


def packet(node: Node) -> str:
    if node.head:
        return spaced("VP", "V2" if node.head == "V2" else "V", node.dot)
    return spaced("VP", node.chain, node.dot)


def _for_adjuncts(node: Node, packet: str) -> str:
    """PPs, adverbs and conjuncts after the verb are learned once for all complements that they may follow."""
    after_complement = node.head in ("V", "pred") and node.dot.split(".")[0] in (
        "obj",
        "prt",
        "ap",
        "pred",
        "pp",
    )
    return "VP V complement" if after_complement else packet


@lru_cache(maxsize=10_000)
def _less(frames: frozenset[Frame], label: str) -> frozenset[Frame]:
    """What the frames still lack once they have this complement. A PP may be an adjunct instead."""
    kind, _, word = label.partition(".")
    left = set()
    for frame in frames:
        name = word if word in frame and kind != "NP" else kind
        if name in frame:
            at = frame.index(name)
            left.add(frame[:at] + frame[at + 1 :])
        elif kind == "PP":
            left.add(frame)
    return frozenset(left)


def _taking(node: Node, label: str, dot: str) -> Node | None:
    """The node with one more complement, if some frame has room for it."""
    rest = _less(node.rest, label) if node.head else node.rest
    if len(node.bag) > 3 or (node.head and not rest and not node.open):
        return None
    counted = not (node.head and label.startswith("PP"))
    bag = tuple(
        sorted((*node.bag, label if not node.head or label.startswith("NP") else label.split(".")[0]))
    )
    return replace(node, rest=rest, dot=dot, bag=bag if counted else node.bag)


def _selects(node: Node, label: str) -> bool:
    return any(label in frame for frame in node.rest)


def _side(node: Node, parameter: str) -> Side:
    # A finite verb before its object may have been raised.
    return Side(parameter, node.head in ("", "V2"), weak=node.outer in ("V", "V fin") and node.head == "V")


def _after_auxiliary(node: Node) -> bool:
    return not node.head and node.outer.startswith("Aux")


def attachments(node: Node, packet: str, reading: Reading, _: Next) -> Iterator[Move]:
    if node.dot in ("conj", "conjunct") or (node.owes and reading.null != "NP-trace"):
        return
    cat = reading.cat
    if cat == "Aux":
        yield from _auxiliary(node, packet, reading)
    elif cat == "V" and not node.head:
        yield from _verb(node, packet, reading)
    elif cat == "Neg" or (cat == "Adv" and not reading.null):
        yield _adverb(node, packet, reading)
    elif cat == "Conj" and _satisfied(node) and node.head:
        yield attach(_for_adjuncts(node, packet), "conj", reading, "Conj", replace(node, dot="conj"), 0.3)
    elif cat == "Conj" and node.head == "V" and not (node.dot or node.bag or node.filler):
        # A verb that still needs a complement shares it with the next: hugged and kissed Mary.
        outer = node.outer if node.outer.startswith("Aux") else ""
        yield attach(packet, "and", reading, "Conj", replace(node, head="", dot="and", outer=outer), 0.3)
    if node.dot not in ("aux", "and"):
        yield from _complements(node, packet, reading)
    if cat in ("NP", "AP", "PP", "Adv", "Prt") and not node.head and not node.dot:
        yield _predicate(node, packet, reading)


def _verbal(node: Node, reading: Reading) -> tuple[Node, str, float]:
    """Agreement, and the cost of the participle: a passive goes with a copula, a perfect elsewhere."""
    shared = node.agr & reading.agr
    outer = node.outer if _after_auxiliary(node) else spaced(reading.cat, reading.form)
    odd = _after_auxiliary(node) and reading.form == ("en" if node.chain == "be" else "pass")
    clash = "" if shared else "clash"
    return (
        replace(node, agr=shared or node.agr, outer=outer, progressive=False),
        spaced(reading.core, clash, node.progressive and reading.form == "ing" and "again"),
        4 * (not shared) + 2 * odd,
    )


def _auxiliary(node: Node, packet: str, reading: Reading) -> Iterator[Move]:
    after, item, cost = _verbal(node, reading)
    if not node.head and not node.dot:
        if reading.form != "fin" or not node.outer:
            cost += 1.5 * (_after_auxiliary(node) and not reading.form)
            if (
                node.chain == "imp"
                and reading.form == "fin"
                and (reading.cls != "do" or reading.agr == ANYONE)
            ):
                item, cost = f"{item} tensed", cost + 2.5  # Don't go! but not Did go!
            if node.kind == "imp" and node.outer:
                item = f"{item} command"  # Don't be sad! is no evidence for He doesn't be sad
            after = replace(
                after,
                chain=reading.cls or "Aux",
                leaning=bool(reading.word),
                progressive=reading.form == "ing",
            )
            yield attach(packet, "aux", reading, item, after, cost, Side("auxiliary", True))
    elif node.head and node.head != "V2" and node.chain == node.kind and not node.outer.endswith("fin"):
        item = spaced(item, "after", node.outer or "predicate")
        yield attach(packet, "aux", reading, item, replace(after, dot="aux"), cost, Side("auxiliary", False))


def _verb(node: Node, packet: str, reading: Reading) -> Iterator[Move]:
    if reading.form == "fin" and (node.outer or node.kind not in ("fin", "imp")):
        return
    after, item, cost = _verbal(node, reading)
    item = spaced(item, node.subject == "expletive" and "expletive")
    rest = reading.frames & node.rest if node.dot == "and" else reading.frames
    for label in node.bag:
        rest = _less(rest, label)
    passive = reading.form == "pass"
    if not (reading.open or (_less(rest, "NP") if passive else rest)):
        return
    bag = tuple(label if label.startswith("NP") else label.split(".")[0] for label in node.bag)
    bag = tuple(label for label in bag if label != "PP")
    after = replace(
        after,
        head="V",
        dot="",
        rest=rest,
        open=reading.open,
        owes=passive,
        passive=passive,
        bag=bag,
        leaning=False,
    )
    yield attach(packet, "V", reading, item, after, cost)
    if node.kind == "fin" and not (node.outer or node.dot) and reading.form in ("fin", ""):
        yield attach(
            packet, "V2", reading, item, replace(after, head="V2"), cost + 1, Side("object", True, True)
        )


def _adverb(node: Node, packet: str, reading: Reading) -> Move:
    """Before the verb an adverb leaves the dot alone, so the auxiliary still selects across it."""
    initial = not (node.subject or node.outer)  # more likely at the front of the clause
    negative = reading.cat == "Neg" or reading.cls == "neg"
    slot = "neg" if reading.cat == "Neg" else "adv"
    after = replace(node, dot=slot if node.head else node.dot, negated=node.negated or negative)
    if reading.cls == "place" and _selects(node, "PP"):  # put it here
        after = replace(after, rest=_less(node.rest, "PP"))
    if node.head and slot == "adv" and reading.cls in ("time", "place", "freq", "final"):
        item = replace(reading, cls="").core
    else:
        item = spaced(
            reading.core,
            negative and node.negated and "again",
            slot == "neg" and node.head and node.outer[:3].strip(),
        )
    if _after_auxiliary(node) and not node.dot and node.outer in ("Aux", "Aux fin"):
        packet = "VP Aux"
    packet = _for_adjuncts(node, packet) if slot == "adv" else packet
    # After a clause, an adverb likelier belongs inside it, and a wh-adverb likelier begins a clause.
    unlikely = reading.cls == "deg" or reading.wh or (node.dot == "clause" and bool(node.head))
    return attach(packet, slot, reading, item, after, 3 * reading.topic + 0.1 + 0.5 * unlikely + initial)


def _complements(node: Node, packet: str, reading: Reading) -> Iterator[Move]:
    cost = 3.0 * reading.topic
    if reading.cat == "NP" and node.head != "pred":
        case = "" if reading.case == "acc" or reading.null == "NP-trace" else reading.case
        # Case gives a trace its function, so its place is no evidence of the order of objects.
        unplaced = bool(reading.null and reading.case) and reading.cls != "pro"
        dot = "obj.trace" if unplaced else f"obj.{case}" if case else "obj"
        if after := _taking(node, f"NP.{case}" if case else "NP", dot):
            late_pronoun = reading.cls == "pro" and node.head and node.dot and not reading.null
            item = spaced("NP" if node.owes else phrase_item(reading, "acc"), bool(late_pronoun) and "pro")
            second = node.head and node.bag and node.rest and not _selects(node, "NP")
            item = spaced(item, bool(second) and "new", unplaced and "trace")
            cost += 3 * (case == "nom") + 0.6 * ("NP" in node.bag and not case and not _selects(node, "NP"))
            cost += 0.8 * (node.head == "V" and node.dot in ("adv", "neg", "pp")) + 1.5 * (
                node.dot == "clause" and bool(node.head)
            )
            cost += 3 * (after.bag.count("NP") > 2)
            side = None if node.owes else _side(node, "object")
            yield attach(packet, "obj", reading, item, replace(after, owes=False), cost, side)
    elif reading.cat == "PP" or (reading.cat == "Adv" and reading.null):
        yield from _adpositional(node, _for_adjuncts(node, packet), reading, cost)
    elif reading.cat == "Prt" and (after := _taking(node, f"Prt.{reading.word}", "prt")):
        yield attach(packet, "prt", reading, reading.core, after, 0.2, _side(node, "object"))
    elif reading.cat == "AP" and (after := _taking(node, "AP", "ap")):
        cost += 0 if _selects(node, "AP") else 1
        yield attach(packet, "ap", reading, phrase_item(reading, ""), after, cost, _side(node, "object"))


def _adpositional(node: Node, packet: str, reading: Reading, cost: float) -> Iterator[Move]:
    named = _selects(node, reading.word)
    selected = named or (_selects(node, "PP") and reading.cls != "of")
    after = _taking(node, f"PP.{reading.word}", "pp")
    if after is None or (reading.null and not selected):
        return
    if selected:
        # Where the object is still due, the word is likelier to be a particle: woke up the baby.
        early = any(reading.word in frame and "NP" in frame for frame in node.rest)
        item = spaced("PP selected", reading.wh and "wh", early and "early")
        cost += 0.5 * early
    else:
        item = spaced(phrase_item(reading, ""), reading.cls == "agent" and node.passive and "passive")
        cost += 0.1 + (reading.cls == "of")
    yield attach(packet, "pp", reading, item, after, cost, _side(node, "object"))


def _predicate(node: Node, packet: str, reading: Reading) -> Move:
    """With a copula for its auxiliary, a VP is headed by a phrase of another category."""
    after = replace(node, head="pred", dot="pred", rest=reading.frames | _NOTHING)
    cost: float = 0 if node.chain == "be" else 2 if _after_auxiliary(node) else 1
    cost += {"Adv": 0.2 if reading.cls == "place" or reading.null else 0.8, "Prt": 0.5}.get(reading.cat, 0)
    item = reading.core if reading.cat == "Adv" else spaced(reading.cat, reading.wh and "wh")
    questioned = reading.cat == "NP" and node.subject == "wh"  # Who is Bob? is inverted
    nominative = reading.case == "nom" and not reading.null
    stranded = node.leaning and bool(reading.null) and not node.inverted  # I know where he's
    # After an expletive, the verb agrees with the NP that follows.
    unmatched = node.subject == "expletive" and not (reading.cat == "NP" and reading.agr & node.agr)
    item = spaced(item, nominative and "nom", stranded and "clitic", unmatched and "expletive")
    return attach(packet, "pred", reading, item, after, cost + 2 * (nominative or questioned))


def _satisfied(node: Node) -> bool:
    return not node.owes and not (gap_owed(node) and node.subject) and (node.open or () in node.rest)


def other_moves(node: Node, packet: str, first: Cell, second: Next) -> Iterator[Move]:
    if node.owes:
        trace = Cell((Reading("NP", null="NP-trace"),))
        yield move(Op.TRACE, packet, "", "trace NP", node, cell=trace)
    elif node.dot == "conj":
        # The second verb phrase may share the auxiliaries or have its own.
        gap = Reading("NP") if node.extracted else None
        own = Node("VP", node.kind, chain=node.kind, agr=node.agr, subject=node.subject, filler=gap)
        after = replace(node, dot="conjunct")
        yield move(Op.OPEN, packet, "inverted" * node.inverted, "open VP conjunct", after, 0.1, child=own)
        if node.chain != node.kind:
            shared = replace(own, chain=node.chain, outer=node.outer)
            yield move(Op.OPEN, packet, "same auxiliary", "open VP conjunct", after, child=shared)
    else:
        if node.dot not in ("aux", "and", "conjunct"):
            yield from _openings(node, packet, first, second)
        yield from _closing(node)


def _openings(node: Node, packet: str, first: Cell, second: Next) -> Iterator[Move]:
    full = bool(node.head) and not node.open and node.rest == _NOTHING
    yield from open_noun_phrase(node, "VP V full" if full else packet, first, 0.5 * full)
    yield from open_adpositional(node, _for_adjuncts(node, packet), first, second)
    if any(each.cat == "Adj" or each.cls == "deg" for each in first.readings) and (
        not node.head or node.open or _selects(node, "AP")
    ):
        yield open_adjectival(node, packet)
    if node.filler:
        # Of two places for a gap, the later is preferred: What did John give Sue t?
        overt = any(each.cat in ("NP", "N", "Det", "Adj") for each in first.readings)
        yield drop_trace(packet, node, 0.1 + 0.2 * overt)
    if node.fresh or not first.readings:
        return
    if node.chain == "be" and not node.head and not node.dot:  # That is where you put it
        headed = replace(node, head="pred", dot="clause", rest=_NOTHING)
        yield move(Op.OPEN, packet, "predicate", "open S q", headed, 0.8, child=Node("S", "q", fresh=True))
    for kind, label in CLAUSES.items():
        if after := _taking(node, label, "clause"):
            cost = (
                0.1
                if _selects(node, label)
                else _UNSELECTED[kind] + 0.8 * (kind == "comp" and bool(node.bag))
            )
            filler = node.filler if kind != "q" and node.head else None  # a question is an island
            child = Node("S", kind, filler=filler, inherits=filler is not None, fresh=True)
            side = Side("clause", not node.head)
            item = "new" if node.head and node.rest and not _selects(node, label) else ""
            item = spaced(item, kind == "bare" and node.passive and "passive")  # she was made cry
            yield move(Op.OPEN, packet, item, f"open S {kind}", after, cost, side, child=child)
    if node.head and _satisfied(node):
        after = replace(node, dot="clause")
        packet = _for_adjuncts(node, packet)
        yield move(Op.OPEN, packet, "", "open S adv", after, 0.5, child=Node("S", "adv", fresh=True))
        if not node.open and not _selects(node, "Sinf"):
            yield move(
                Op.OPEN, packet, "purpose", "open S inf", after, 1.5, child=Node("S", "inf", fresh=True)
            )


def _closing(node: Node) -> Iterator[Move]:
    form = node.outer.partition(" ")[2]
    if node.kind not in ("fin", "imp") and form not in (node.kind, ""):
        return
    cost = 0.5 * (node.kind not in ("fin", "imp") and not form)
    if not node.head:
        if _after_auxiliary(node) and not (node.dot or node.leaning or gap_owed(node)):
            yield move(Op.CLOSE, "VP end", f"{node.chain} alone", "close", node, cost + 1.4)
    elif _satisfied(node) and node.outer:
        unseen = () not in node.rest
        yield move(Op.CLOSE, "VP end", " ".join(node.bag), "close", node, cost + 0.4 * unseen)
