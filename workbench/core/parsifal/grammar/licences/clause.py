"""Licences for S: the subject, the front of the clause, and the transformations that feed them."""

from collections.abc import Iterator

from msgspec.structs import replace

from workbench.core.parsifal.grammar.features import AGREEMENT, ANYONE, Cell, Reading, spaced
from workbench.core.parsifal.grammar.licences.phrases import (
    Next,
    next_kind,
    open_adjectival,
    open_adpositional,
    open_noun_phrase,
    shift_attention,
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
from workbench.core.parsifal.grammar.sentences import FORCES

NONFINITE = ("inf", "ing", "bare")
_COMPLEMENTIZERS = {"comp": ("",), "q": ("q",), "adv": ("sub",), "rel": ("", "rel"), "root": ("q",)}


def _name(node: Node) -> str:
    return FORCES[node.force] if node.kind == "root" else node.kind


def packet(node: Node) -> str:
    """Until the subject is found, the packet holds the whole clause mark: this keeps inversion obligatory."""
    if node.subject:
        return spaced("S", node.dot == "subj.wh" and _name(node), node.dot)
    mark = spaced(
        node.front and f"front.{node.front}", node.marked and "C", node.inverted and "inverted", node.head
    )
    return spaced("S", _name(node), mark or "start")


def _complete(node: Node) -> bool:
    return bool(node.subject and node.head) and node.dot != "conj"


def _at_front(node: Node) -> bool:
    return not (node.subject or node.head or node.inverted)


def attachments(node: Node, packet: str, reading: Reading, _: Next) -> Iterator[Move]:
    # A wh-phrase that could be anything goes to the front, where its function can be left open.
    undecided = reading.wh and not reading.case and _at_front(node) and node.front != "wh" and not node.marked
    if reading.cat == "NP" and not node.subject and not undecided:
        yield _subject(node, packet, reading)
    if reading.null or (node.inverted and not node.subject) or node.kind in NONFINITE:
        return
    if reading.cat == "C" and not node.marked and reading.cls in _COMPLEMENTIZERS.get(node.kind, ()):
        if _complete(node) or _at_front(node) or node.dot == "subj.wh":
            after = replace(node, marked=True, dot="C" if _complete(node) else node.dot and "subj")
            cost = 2.0 * (node.kind != "root" and node.asks)
            yield attach(
                packet, "C", reading, reading.core, after, cost, Side("complementizer", not node.head)
            )
    elif _at_front(node) and node.front in ("", "adv") and node.kind != "tag":
        yield from _fronting(node, packet, reading)
    if node.kind == "root" and ((_at_front(node) and node.front in ("", "adv")) or _complete(node)):
        yield from _asides(node, reading)
        if reading.cat == "Conj" and _complete(node):
            yield attach(packet, "conj", reading, "Conj", replace(node, dot="conj"), 0.4)


def _subject(node: Node, packet: str, reading: Reading) -> Move:
    clash = not node.agr & reading.agr
    silent = reading.null if reading.null in ("you", "PRO", "pro") else ""
    spoken = "expletive" if reading.expletive else "NP"
    after = replace(
        node,
        subject=silent or ("wh" if reading.wh or (reading.null and node.kind == "root") else spoken),
        dot=f"subj.{silent}" if silent else "subj.wh" if reading.wh else "subj",
        agr=reading.agr,
        asks=node.asks or reading.wh,
    )
    cost = (
        4.0 * clash
        + 0.3 * (node.kind == "comp" and not node.marked and not reading.null)
        + 4 * (reading.case not in ("", "nom", "erg", "abs"))
    )
    # A relative clause with no relative word is marked, and with a subject gap it is a garden path.
    cost += (3 if reading.null else 1.2) * (node.kind == "rel" and not (node.front or node.marked)) + 2 * (
        node.kind in NONFINITE and not silent
    )
    cost += 2 * (reading.wh and (node.kind in ("comp", "rel", "adv") or node.front == "wh"))
    # First position may be the work of fronting, and the place after a lone finite verb that of inversion.
    weak = node.lone if node.head else not node.front
    item = spaced(phrase_item(reading, "nom"), reading.null, clash and "clash")
    if node.kind == "tag" and reading.cls != "pro":
        item, cost = f"{item} full", cost + 2
    return attach(
        packet, "subj", reading, item, after, cost, None if silent else Side("subject", not node.head, weak)
    )


def _fronting(node: Node, packet: str, reading: Reading) -> Iterator[Move]:
    if reading.cat not in ("NP", "PP", "Adv", "AP") or (node.marked and reading.wh):
        return
    filler: Reading | None
    if reading.wh:
        filler = reading if reading.cat == "PP" else replace(reading, word="")
        if node.kind == "comp" or (node.kind == "adv" and reading.cat != "Adv"):
            return
        front, cost = "wh", 1.0 if node.force in (".", "!") else 0.2
        if reading.cat == "Adv":  # after a noun, “where” tends to modify it, and “when” the verb
            cost += 0.6 * (node.kind == ("adv" if reading.cls == "place" else "rel"))
        if node.kind == "rel" and node.filler:
            filler = replace(filler, agr=node.filler.agr)
    elif reading.cat in ("PP", "Adv"):
        front = "neg" if reading.cls == "neg" else "adv"
        cost = 0 if reading.topic else (0.3 if reading.cat == "Adv" else 0.6) + (node.kind != "root")
        filler = node.filler or (reading if reading.cat == "PP" or reading.cls == "place" else None)
    elif node.kind == "root" and not node.front and reading.cat == "NP":
        filler = reading
        front, cost = "topic", 0.1 if reading.topic else 1 if reading.case not in ("", "nom") else 2.5
    else:
        return
    after = replace(node, front=front, filler=filler, asks=reading.wh)
    item = phrase_item(reading, "")
    if node.kind in ("rel", "adv") and reading.wh and reading.cat != "PP":  # only some wh-words serve here
        item = spaced(item, reading.cls == "pro" and "pro", reading.word)
    yield attach(packet, "front", reading, item, after, cost)


def _asides(node: Node, reading: Reading) -> Iterator[Move]:
    """Interjections, vocatives and an opening "and" stand outside the clause and leave its dot alone."""
    packet = "S after" if node.head else "S before"
    if reading.cat == "Intj" or (reading.cat == "Conj" and not node.head):
        # Any interjection can open a sentence, but few can end one.
        yield attach(
            packet,
            "aside",
            reading,
            spaced(reading.cat, bool(node.head) and reading.word.isalpha() and reading.word),
            node,
            0.4,
        )
    elif reading.core == "C sub" and not node.head:  # Because he is tired.
        yield attach(packet, "aside", reading, reading.core, node, 1.4)
    elif reading.cat == "NP" and reading.cls == "name" and not reading.case:
        yield attach(packet, "aside", reading, "NP name", node, 1.6)


def other_moves(node: Node, packet: str, first: Cell, second: Next) -> Iterator[Move]:
    if node.inverted and not node.subject:
        return
    if _complete(node):
        yield from _ending(node, packet, first)
    elif node.dot == "conj":
        conjunct = Node("S", "root", node.force, joined=True, fresh=True)
        yield move(Op.OPEN, packet, "", "open S conjunct", replace(node, dot="conjunct"), child=conjunct)
    elif first.readings or node.head:
        if not node.head:
            yield _open_verb_phrase(node, packet)
        if not node.subject:
            yield from _finding_subject(node, packet, first, second)


def _open_verb_phrase(node: Node, packet: str) -> Move:
    kind = node.kind if node.kind in NONFINITE else {"you": "imp", "PRO": "inf"}.get(node.subject, "fin")
    # A subject that is still to come may be the gap, so the VP need not hold it.
    child = Node(
        "VP",
        kind,
        chain=kind,
        agr=node.agr,
        filler=node.filler,
        inherits=node.filler is not None,
        fresh=node.fresh,
        subject=node.subject if node.subject in ("", "wh", "expletive") else "NP",
        inverted=node.inverted,
        extracted=gap_owed(node) and bool(node.subject),
    )
    side = None if node.subject else Side("subject", False, weak=True)
    return move(Op.OPEN, packet, "", "open VP", replace(node, head="VP", dot="VP"), 0, side, child=child)


def _finding_subject(node: Node, packet: str, first: Cell, second: Next) -> Iterator[Move]:
    if node.kind not in NONFINITE:
        # “The birds that sings” is no relative clause with “that” for its subject.
        unmarked = node.kind == "rel" and not (node.front or node.marked)
        rival = unmarked and any(each.cat == "C" for each in first.readings)
        yield from open_noun_phrase(node, spaced(packet, rival and "at C"), first)
        if node.filler and node.filler.cat == "NP":
            yield drop_trace(packet, node, 1.5 if node.front == "topic" else 0.2)
    if node.head:
        return
    if node.kind in NONFINITE or (node.kind == "q" and node.asks):
        yield _insert(node, packet, "PRO", ANYONE, 0.6 * (node.kind == "q"))
    if node.kind in NONFINITE:
        return
    if node.kind == "root" and node.front in ("", "adv"):
        cost = {"!": 0, ".": 0.5, "?": 1.2}[node.force] + 0.8 * node.joined
        yield _insert(node, packet, "you", AGREEMENT["2sg"] | AGREEMENT["2pl"], cost)
    if node.kind != "tag":
        yield _insert(node, packet, "pro", ANYONE, 2.5)
        if node.front in ("", "adv"):
            yield from open_adpositional(node, packet, first, second, 0.1)
            if second.nominal and any(each.cat == "Adv" and each.wh for each in first.readings):  # how big
                yield open_adjectival(node, packet)
    if node.kind == "root" and node.front in ("", "adv") and not node.fresh:
        after, clause = replace(node, front="adv"), Node("S", "adv", fresh=True)
        yield move(Op.OPEN, packet, "", "open S adv", after, 0.6, child=clause)
    yield from _inversion(node, packet, first, second)


def _insert(node: Node, packet: str, word: str, agr: int, cost: float) -> Move:
    silent = Cell((Reading("NP", "pro", agr=agr, null=word),))
    return move(Op.INSERT, packet, "joined" * node.joined, f"insert {word}", node, cost, cell=silent)


def _inversion(node: Node, packet: str, first: Cell, second: Next) -> Iterator[Move]:
    for cat, cost in (("Aux", 0.3), ("V", 1.2)):
        finite = [
            at for at, each in enumerate(first.readings) if each.cat == cat and each.form in ("fin", "")
        ]
        cost += 2 * (node.kind not in ("root", "tag"))
        if not node.front:  # nothing at the front calls for it, so it marks a question, by an auxiliary
            cost += 1.3 * (node.force in (".", "!")) + 0.5 * (cat == "V")
        item = spaced(cat, first.name.startswith("'") and "clitic")  # a clitic needs something to lean on
        if finite and second.nominal:
            yield shift_attention(node, packet, item)
        elif finite and second.phrase:
            prices = tuple(first.prices[at] for at in finite) if first.prices else ()
            verb = Cell(tuple(first.readings[at] for at in finite), first.name, prices)
            yield move(Op.SWITCH, packet, item, "switch", replace(node, inverted=True), cost, cell=verb)


def _ending(node: Node, packet: str, first: Cell) -> Iterator[Move]:
    if gap_owed(node):
        return
    if node.kind == "root" and first.readings:
        if node.dot != "conjunct":
            yield from open_noun_phrase(node, "S after", first, 0.1)
            after = replace(node, dot="conjunct")
            yield move(
                Op.OPEN,
                "S after",
                "command" * (node.subject == "you"),
                "open S tag",
                after,
                1.2 + (node.subject == "you"),
                child=Node("S", "tag", fresh=True),
            )
            run_on = Node("S", "root", node.force, joined=True, fresh=True)
            yield move(
                Op.OPEN,
                "S after",
                next_kind(first).nominal * "nominal",
                "open S run-on",
                after,
                3,
                child=run_on,
            )
    elif node.inverted if node.kind == "tag" else node.marked or node.asks or node.kind not in ("q", "adv"):
        item = spaced("imperative" if node.subject == "you" else _name(node), node.outer, node.marked and "C")
        yield move(Op.CLOSE, "S end", item, "close", node, _finiteness(node))


def _finiteness(node: Node) -> float:
    """How marked the outermost verb is. Commands are bare or begin with an auxiliary."""
    form = node.outer.partition(" ")[2]
    if node.subject == "you":
        return (
            0 if form in ("bare", "imp") or node.outer == "Aux fin" or (not form and node.force == "!") else 3
        )
    return 0 if node.subject == "PRO" or node.kind in NONFINITE or form in ("fin", "") else 2.5
