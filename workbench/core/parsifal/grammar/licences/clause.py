"""Licences for S: the subject, the front of the clause, and the transformations that feed them."""

from collections.abc import Iterator

from msgspec.structs import replace

from workbench.core.parsifal.grammar.features import AGREEMENT, ANY_AGREEMENT, Cell, Reading, spaced
from workbench.core.parsifal.grammar.licences.phrases import (
    Lookahead,
    lookahead,
    open_adjectival,
    open_adpositional,
    open_noun_phrase,
    shift_attention,
)
from workbench.core.parsifal.grammar.markedness import (
    CLASH,
    COMMON,
    DEVIANT,
    HIGHLY_MARKED,
    INFREQUENT,
    MARGINAL,
    MARKED,
    OCCASIONAL,
    ORDINARY,
    RARE,
    ROUTINE,
    TIE_BREAK,
    UNCOMMON,
    VERY_MARGINAL,
    VERY_RARE,
)
from workbench.core.parsifal.grammar.nodes import (
    Move,
    Node,
    Op,
    Side,
    attach,
    drop_trace,
    move,
    needs_gap,
    phrase_item,
)
from workbench.core.parsifal.grammar.sentences import FORCES

NONFINITE = ("inf", "ing", "bare")
# The classes of complementizer that each kind of clause takes.
_COMPLEMENTIZERS = {"comp": ("",), "q": ("q",), "adv": ("sub",), "rel": ("", "rel"), "root": ("q",)}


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


def _complete(node: Node) -> bool:
    return bool(node.subject and node.head) and node.dot != "conj"


def _at_front(node: Node) -> bool:
    return not (node.subject or node.head or node.inverted)


def _contact_relative(node: Node) -> bool:
    """Tell whether this is a relative clause with no relative word, as in “the boy I saw”."""
    return node.kind == "rel" and not (node.front or node.has_comp)


def attachments(node: Node, packet: str, reading: Reading, _: Lookahead) -> Iterator[Move]:
    # A wh-phrase that could be anything goes to the front, where its function can be left open.
    undecided = (
        reading.wh and not reading.case and _at_front(node) and node.front != "wh" and not node.has_comp
    )
    if reading.cat == "NP" and not node.subject and not undecided:
        yield _subject(node, packet, reading)
    if reading.null or (node.inverted and not node.subject) or node.kind in NONFINITE:
        return
    if reading.cat == "C" and not node.has_comp and reading.cls in _COMPLEMENTIZERS.get(node.kind, ()):
        if _complete(node) or _at_front(node) or node.dot == "subj.wh":
            yield _complementizer(node, packet, reading)
    elif _at_front(node) and node.front in ("", "adv") and node.kind != "tag":
        yield from _fronting(node, packet, reading)
    if node.kind == "root" and ((_at_front(node) and node.front in ("", "adv")) or _complete(node)):
        yield from _asides(node, reading)
        if reading.cat == "Conj" and _complete(node):
            yield attach(packet, "conj", reading, "Conj", replace(node, dot="conj"), ORDINARY)


def _complementizer(node: Node, packet: str, reading: Reading) -> Move:
    after = replace(node, has_comp=True, dot="C" if _complete(node) else node.dot and "subj")
    doubly_filled = node.kind != "root" and node.has_wh  # I wonder who that left
    cost = MARGINAL if doubly_filled else 0
    return attach(packet, "C", reading, reading.core, after, cost, Side("complementizer", not node.head))


def _subject(node: Node, packet: str, reading: Reading) -> Move:
    clash = not node.agr & reading.agr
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

    cost = CLASH if clash else 0
    if node.kind == "comp" and not node.has_comp and not reading.null:  # John said Mary left
        cost += COMMON
    if reading.case not in ("", "nom", "erg", "abs"):
        cost += CLASH
    if _contact_relative(node):  # With a subject gap, it is a garden path.
        cost += DEVIANT if reading.null else RARE
    if node.kind in NONFINITE and not understood:
        cost += MARGINAL
    if reading.wh and (node.kind in ("comp", "rel", "adv") or node.front == "wh"):
        cost += MARGINAL
    item = spaced(phrase_item(reading, "nom"), reading.null, clash and "clash")
    if node.kind == "tag" and reading.cls != "pro":
        item, cost = f"{item} full", cost + MARGINAL

    # First position may be the work of fronting, and the place after a lone finite verb that of inversion.
    weak = node.verb_only if node.head else not node.front
    side = None if understood else Side("subject", not node.head, weak)
    return attach(packet, "subj", reading, item, after, cost, side)


def _fronting(node: Node, packet: str, reading: Reading) -> Iterator[Move]:
    """Attach a wh-phrase, an adverbial or a topic at the front, and load the wh register with it."""
    if reading.cat not in ("NP", "PP", "Adv", "AP") or (node.has_comp and reading.wh):
        return
    filler: Reading | None
    if reading.wh:
        if node.kind == "comp" or (node.kind == "adv" and reading.cat != "Adv"):
            return
        front, cost = "wh", MARKED if node.force in (".", "!") else ROUTINE
        # After a noun, “where” tends to modify it, and “when” the verb.
        if reading.cat == "Adv" and node.kind == ("adv" if reading.cls == "place" else "rel"):
            cost += INFREQUENT
        filler = reading if reading.cat == "PP" else replace(reading, word="")
        if node.kind == "rel" and node.filler:
            filler = replace(filler, agr=node.filler.agr)
    elif reading.cat in ("PP", "Adv"):
        front = "neg" if reading.cls == "neg" else "adv"
        cost = 0 if reading.topic else COMMON if reading.cat == "Adv" else INFREQUENT
        if node.kind != "root" and not reading.topic:
            cost += MARKED
        filler = node.filler or (reading if reading.cat == "PP" or reading.cls == "place" else None)
    elif node.kind == "root" and not node.front and reading.cat == "NP":
        front, filler = "topic", reading
        cost = TIE_BREAK if reading.topic else VERY_MARGINAL if reading.case in ("", "nom") else MARKED
    else:
        return
    after = replace(node, front=front, filler=filler, has_wh=reading.wh)
    item = phrase_item(reading, "")
    if node.kind in ("rel", "adv") and reading.wh and reading.cat != "PP":  # Only some wh-words serve here.
        item = spaced(item, reading.cls == "pro" and "pro", reading.word)
    yield attach(packet, "front", reading, item, after, cost)


def _asides(node: Node, reading: Reading) -> Iterator[Move]:
    """Interjections, vocatives and an opening "and" stand outside the clause and leave its dot alone."""
    packet = "S after" if node.head else "S before"
    if reading.cat == "Intj" or (reading.cat == "Conj" and not node.head):
        # Any interjection can open a sentence, but few can end one.
        item = spaced(reading.cat, bool(node.head) and reading.word.isalpha() and reading.word)
        yield attach(packet, "aside", reading, item, node, ORDINARY)
    elif reading.core == "C sub" and not node.head:  # Because he is tired.
        yield attach(packet, "aside", reading, reading.core, node, VERY_RARE)
    elif reading.cat == "NP" and reading.cls == "name" and not reading.case:
        yield attach(packet, "aside", reading, "NP name", node, HIGHLY_MARKED + TIE_BREAK)


def other_moves(node: Node, packet: str, first: Cell, second: Lookahead) -> Iterator[Move]:
    if node.inverted and not node.subject:  # After a switch, the subject must be attached at once.
        return
    if _complete(node):
        yield from _ending(node, first)
    elif node.dot == "conj":
        conjunct = Node("S", "root", node.force, conjoined=True, just_opened=True)
        yield move(Op.OPEN, packet, "", "open S conjunct", replace(node, dot="conjunct"), child=conjunct)
    elif first.readings or node.head:
        if not node.head:
            yield _open_verb_phrase(node, packet)
        if not node.subject:
            yield from _finding_subject(node, packet, first, second)


def _open_verb_phrase(node: Node, packet: str) -> Move:
    kind = node.kind if node.kind in NONFINITE else {"you": "imp", "PRO": "inf"}.get(node.subject, "fin")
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
        extracted=needs_gap(node) and bool(node.subject),
    )
    side = None if node.subject else Side("subject", False, weak=True)
    return move(Op.OPEN, packet, "", "open VP", replace(node, head="VP", dot="VP"), 0, side, child=child)


def _finding_subject(node: Node, packet: str, first: Cell, second: Lookahead) -> Iterator[Move]:
    """List the moves that build or supply a subject, or deal with what stands before it."""
    if node.kind not in NONFINITE:
        # “The birds that sings” is no relative clause with “that” for its subject.
        at_complementizer = _contact_relative(node) and any(each.cat == "C" for each in first.readings)
        yield from open_noun_phrase(node, spaced(packet, at_complementizer and "at C"), first)
        if node.filler and node.filler.cat == "NP":
            yield drop_trace(packet, node, HIGHLY_MARKED if node.front == "topic" else ROUTINE)
    if node.head:
        return
    if node.kind in NONFINITE:
        yield _insert(node, packet, "PRO", ANY_AGREEMENT, 0)
        return
    if node.kind == "q" and node.has_wh:  # I wonder what to do
        yield _insert(node, packet, "PRO", ANY_AGREEMENT, INFREQUENT)
    if node.kind == "root" and node.front in ("", "adv"):
        cost = {"!": 0, ".": OCCASIONAL, "?": RARE}[node.force]
        if node.conjoined:
            cost += UNCOMMON
        yield _insert(node, packet, "you", AGREEMENT["2sg"] | AGREEMENT["2pl"], cost)
    if node.kind != "tag":
        yield _insert(node, packet, "pro", ANY_AGREEMENT, VERY_MARGINAL)
        if node.front in ("", "adv"):
            yield from open_adpositional(node, packet, first, second, TIE_BREAK)
            if second.nominal and any(each.cat == "Adv" and each.wh for each in first.readings):  # how big
                yield open_adjectival(node, packet)
    if node.kind == "root" and node.front in ("", "adv") and not node.just_opened:
        after, clause = replace(node, front="adv"), Node("S", "adv", just_opened=True)
        yield move(Op.OPEN, packet, "", "open S adv", after, INFREQUENT, child=clause)
    yield from _inversion(node, packet, first, second)


def _insert(node: Node, packet: str, word: str, agr: int, cost: float) -> Move:
    understood = Cell((Reading("NP", "pro", agr=agr, null=word),))
    item = "joined" if node.conjoined else ""
    return move(Op.INSERT, packet, item, f"insert {word}", node, cost, cell=understood)


def _inversion(node: Node, packet: str, first: Cell, second: Lookahead) -> Iterator[Move]:
    """Switch a finite auxiliary or verb with the NP after it, or shift attention to build that NP first."""
    for cat, cost in (("Aux", COMMON), ("V", RARE)):
        finite = [
            at for at, each in enumerate(first.readings) if each.cat == cat and each.form in ("fin", "")
        ]
        if not finite:
            continue
        item = spaced(cat, first.name.startswith("'") and "clitic")  # A clitic needs a host to its left.
        if second.nominal:
            yield shift_attention(node, packet, item)
        elif second.phrase:
            if node.kind not in ("root", "tag"):
                cost += MARGINAL
            if not node.front:  # Nothing at the front calls for it, so it marks a question, by an auxiliary.
                outside_question = MARKED + COMMON if node.force in (".", "!") else 0
                by_main_verb = OCCASIONAL if cat == "V" else 0
                cost += outside_question + by_main_verb
            costs = tuple(first.costs[at] for at in finite) if first.costs else ()
            verb = Cell(tuple(first.readings[at] for at in finite), first.name, costs)
            yield move(Op.SWITCH, packet, item, "switch", replace(node, inverted=True), cost, cell=verb)


def _ending(node: Node, first: Cell) -> Iterator[Move]:
    """Close a complete clause or, if words follow a main clause, open a phrase for them."""
    if needs_gap(node):
        return
    imperative = node.subject == "you"
    if node.kind == "root" and first.readings:
        if node.dot != "conjunct":
            yield from open_noun_phrase(node, "S after", first, TIE_BREAK)  # a vocative
            after = replace(node, dot="conjunct")
            tag = Node("S", "tag", just_opened=True)
            item, cost = ("command", RARE + MARKED) if imperative else ("", RARE)
            yield move(Op.OPEN, "S after", item, "open S tag", after, cost, child=tag)
            run_on = Node("S", "root", node.force, conjoined=True, just_opened=True)
            item = "nominal" if lookahead(first).nominal else ""
            yield move(Op.OPEN, "S after", item, "open S run-on", after, DEVIANT, child=run_on)
    elif _signals_its_type(node):
        clause_type = "imperative" if imperative else _clause_type(node)
        item = spaced(clause_type, node.outer_verb, node.has_comp and "C")
        yield move(Op.CLOSE, "S end", item, "close", node, _cost_of_verb_form(node))


def _signals_its_type(node: Node) -> bool:
    """A tag must be inverted. A `q` or `adv` clause needs a complementizer or a wh-phrase."""
    if node.kind == "tag":
        return node.inverted
    return node.has_comp or node.has_wh or node.kind not in ("q", "adv")


def _cost_of_verb_form(node: Node) -> float:
    """Weigh the form of the outermost verb. A command is bare or begins with an auxiliary."""
    form = node.outer_verb.partition(" ")[2]
    if node.subject == "you":
        usual = form in ("bare", "imp") or node.outer_verb == "Aux fin" or (not form and node.force == "!")
        return 0 if usual else DEVIANT
    return 0 if node.subject == "PRO" or node.kind in NONFINITE or form in ("fin", "") else VERY_MARGINAL
