"""What the actions do in S: the subject, the front of the clause, and the transformations that feed them."""

from collections.abc import Iterator, Sequence
from functools import partial

from msgspec.structs import replace

from workbench.core.parsifal.grammar.features import AGREEMENT, ANY_AGREEMENT, Cell, Reading, spaced
from workbench.core.parsifal.grammar.licences import phrases
from workbench.core.parsifal.grammar.licences.phrases import Action, Attachment, Lookahead, lookahead
from workbench.core.parsifal.grammar.nodes import Move, Node, Op, Side, attach, drop_trace, move, phrase_item
from workbench.core.parsifal.grammar.sentences import FORCES


def _clause_type(node: Node) -> str:
    return FORCES[node.force] if node.kind == "root" else node.kind


def packet(node: Node) -> str:
    """Name a clause's packet.

    Until the subject is found, the name holds the type of clause, what was fronted, and whether there was
    a switch. Inverted and plain clauses thus never share a subject rule, which keeps inversion obligatory.
    """
    if node.subject:
        return spaced("S", node.dot == "subj.wh" and _clause_type(node), node.dot)
    so_far = spaced(
        node.front and f"front.{node.front}", node.has_comp and "C", node.inverted and "inverted", node.head
    )
    return spaced("S", _clause_type(node), so_far or "start")


def due(node: Node) -> tuple[str, ...]:
    """After a switch, the subject must be attached at once."""
    return ("attach subj",) if node.inverted and not node.subject else ()


def _complementizer(node: Node, packet: str, reading: Reading) -> Move:
    after = replace(node, has_comp=True, dot="C" if node.complete else node.dot and "subj")
    return attach(packet, "C", reading, reading.core, after, Side("complementizer", not node.head))


def _subject(node: Node, packet: str, reading: Reading) -> Move:
    understood = reading.null in ("you", "PRO", "pro")
    if understood:
        subject, dot = reading.null, f"subj.{reading.null}"
    elif reading.wh:
        subject, dot = "wh", "subj.wh"
    elif reading.null and node.kind == "root":
        subject, dot = "wh", "subj"
    else:
        subject, dot = "expletive" if reading.expletive else "NP", "subj"
    after = replace(node, subject=subject, dot=dot, agr=reading.agr, has_wh=node.has_wh or reading.wh)
    item = spaced(
        phrase_item(reading, "nom"),
        reading.null,
        not node.agr & reading.agr and "clash",
        node.kind == "tag" and reading.cls != "pro" and "full",
    )
    # First position may be the work of fronting, and the place after a lone finite verb that of inversion.
    weak = node.verb_only if node.head else not node.front
    # After a verb that has no object, only its case could show that an NP is not the object.
    doubtful = bool(node.head) and not (reading.case or node.transitive)
    side = None if understood else Side("subject", not node.head, weak, doubtful)
    return attach(packet, "subj", reading, item, after, side)


def _front(node: Node, packet: str, reading: Reading) -> Move:
    """Attach a wh-phrase, an adverbial or a topic at the front, and load the wh register with it."""
    filler: Reading | None
    if reading.wh:
        front, filler = "wh", reading if reading.cat == "PP" else replace(reading, word="")
        if node.kind == "rel" and node.filler:
            filler = replace(filler, agr=node.filler.agr)
    elif reading.cat in ("PP", "Adv"):
        front = "neg" if reading.cls == "neg" else "adv"
        filler = node.filler or (reading if reading.cat == "PP" or reading.cls == "place" else None)
    else:
        front, filler = "topic", reading
    item = phrase_item(reading, "")
    if node.kind in ("rel", "adv") and reading.wh and reading.cat != "PP":  # Only some wh-words serve here.
        item = spaced(item, reading.cls == "pro" and "pro", reading.word)
    return attach(
        packet, "front", reading, item, replace(node, front=front, filler=filler, has_wh=reading.wh)
    )


def _aside(node: Node, _: str, reading: Reading) -> Move:
    """An aside stands outside the clause, and leaves its dot alone."""
    item = {"NP": "NP name", "C": reading.core}.get(reading.cat, reading.cat)
    # Any interjection can open a sentence, but each that can end one is learned by itself.
    item = spaced(item, reading.cat == "Intj" and bool(node.head) and reading.word.isalpha() and reading.word)
    return attach("S after" if node.head else "S before", "aside", reading, item, node)


def _fragment(node: Node, packet: str, reading: Reading) -> Move:
    after = replace(node, subject="none", head="fragment", dot="fragment", filler=None)
    return attach(packet, "fragment", reading, spaced(reading.cat, reading.wh and "wh"), after)


def _coordinator(node: Node, packet: str, reading: Reading) -> Move:
    return attach(packet, "conj", reading, "Conj", replace(node, dot="conj"))


def _open_noun_phrase(
    node: Node, packet: str, first: Cell, second: Lookahead, passed: Sequence[Reading]
) -> Iterator[Move]:
    # “The birds that sings” is no relative clause with “that” for its subject.
    contact_relative = node.kind == "rel" and not (node.front or node.has_comp)
    at_complementizer = contact_relative and any(each.cat == "C" for each in first.readings)
    packet = "S after" if node.complete else spaced(packet, at_complementizer and "at C")
    return phrases.open_noun_phrase(node, packet, first, second, passed)


def _open_verb_phrase(node: Node, packet: str, *_: object) -> Iterator[Move]:
    kind = {"you": "imp", "PRO": "inf"}.get(node.subject, "fin") if node.finite else node.kind
    child = Node(
        "VP",
        kind,
        selector=kind,
        agr=node.agr,
        filler=node.filler,
        inherits=node.filler is not None,
        just_opened=node.just_opened,
        subject=node.subject if node.subject in ("", "wh", "expletive") else "NP",
        inverted=node.inverted,
        # A subject that is still to come may be the gap, so the VP need not hold it.
        extracted=node.gap and bool(node.subject),
    )
    side = None if node.subject else Side("subject", False, weak=True, doubtful=True)
    yield move(Op.OPEN, packet, "", "open VP", replace(node, head="VP", dot="VP"), side, child=child)


def _open_adverbial(node: Node, packet: str, *_: object) -> Iterator[Move]:
    clause = Node("S", "adv", just_opened=True)
    yield move(Op.OPEN, packet, "", "open S adv", replace(node, front="adv"), child=clause)


def _second_clause(node: Node) -> Node:
    return Node("S", "root", node.force, conjoined=True, just_opened=True)


def _open_conjunct(node: Node, packet: str, *_: object) -> Iterator[Move]:
    yield move(
        Op.OPEN, packet, "", "open S conjunct", replace(node, dot="conjunct"), child=_second_clause(node)
    )


def _open_run_on(node: Node, _packet: str, first: Cell, *_: object) -> Iterator[Move]:
    item, after = "nominal" if lookahead(first).nominal else "", replace(node, dot="conjunct")
    yield move(Op.OPEN, "S after", item, "open S run-on", after, child=_second_clause(node))


def _open_tag(node: Node, *_: object) -> Iterator[Move]:
    item = {"you": "command", "none": "fragment"}.get(node.subject, "")
    after = replace(node, dot="conjunct")
    yield move(Op.OPEN, "S after", item, "open S tag", after, child=Node("S", "tag", just_opened=True))


def _insert(word: str, agr: int, node: Node, packet: str, *_: object) -> Iterator[Move]:
    understood = Cell((Reading("NP", "pro", agr=agr, null=word),))
    yield move(Op.INSERT, packet, "joined" if node.conjoined else "", f"insert {word}", node, cell=understood)


def _inverted_item(verbs: Sequence[Reading], first: Cell) -> str:
    # A clitic needs a host to its left.
    return spaced(verbs[0].cat, any(each.clitic for each in first.readings) and "clitic")


def _shift(node: Node, packet: str, first: Cell, _: Lookahead, verbs: Sequence[Reading]) -> Iterator[Move]:
    yield phrases.shift_attention(node, packet, _inverted_item(verbs, first))


def _switch(node: Node, packet: str, first: Cell, _: Lookahead, verbs: Sequence[Reading]) -> Iterator[Move]:
    costs = tuple(first.costs[first.readings.index(each)] for each in verbs) if first.costs else ()
    verb = Cell(tuple(verbs), first.name, costs)
    yield move(
        Op.SWITCH, packet, _inverted_item(verbs, first), "switch", replace(node, inverted=True), cell=verb
    )


def _close(node: Node, *_: object) -> Iterator[Move]:
    clause_type = "imperative" if node.subject == "you" else _clause_type(node)
    item = spaced(clause_type, node.outer_verb, node.head == "fragment" and node.head, node.has_comp and "C")
    yield move(Op.CLOSE, "S end", item, "close", node)


ATTACHMENTS: dict[str, Attachment] = {
    "attach subj": _subject,
    "attach front": _front,
    "attach C": _complementizer,
    "attach aside": _aside,
    "attach fragment": _fragment,
    "attach conj": _coordinator,
}
OTHER_ACTIONS: dict[str, Action] = {
    "open NP": _open_noun_phrase,
    "open NP (clause)": phrases.open_noun_phrase_at_clause,
    "open PP": phrases.open_adpositional,
    "open AP": phrases.open_adjectival,
    "open AdvP": phrases.open_adverbial,
    "open VP": _open_verb_phrase,
    "open S adv": _open_adverbial,
    "open S conjunct": _open_conjunct,
    "open S run-on": _open_run_on,
    "open S tag": _open_tag,
    "shift attention": _shift,
    "switch": _switch,
    "insert you": partial(_insert, "you", AGREEMENT["2sg"] | AGREEMENT["2pl"]),
    "insert PRO": partial(_insert, "PRO", ANY_AGREEMENT),
    "insert pro": partial(_insert, "pro", ANY_AGREEMENT),
    "trace wh": drop_trace,
    "close": _close,
}
