"""Licences for VP: the auxiliary chain, the verb's frames, predicates and embedded clauses."""

from collections.abc import Iterator
from functools import lru_cache

from msgspec.structs import replace

from workbench.core.parsifal.grammar.features import ANY_AGREEMENT, Cell, Frame, Reading, spaced
from workbench.core.parsifal.grammar.licences.phrases import (
    Lookahead,
    open_adjectival,
    open_adpositional,
    open_noun_phrase,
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

# Each kind of complement clause, with the name that a frame has for it.
CLAUSES = {"comp": "Sfin", "q": "Sq", "inf": "Sinf", "ing": "Sing", "bare": "Sbare"}
# What each costs after a verb that is not known to select it.
_UNSELECTED = {"comp": INFREQUENT, "q": INFREQUENT, "inf": COMMON, "ing": UNCOMMON, "bare": RARE}
_SATURATED = frozenset({()})  # the unfilled frames of a head that can take nothing more
_MOST_COMPLEMENTS = 4
_COMPLEMENT_SLOTS = ("obj", "prt", "ap", "pred", "pp")


def packet(node: Node) -> str:
    if node.head:
        return spaced("VP", "V2" if node.head == "V2" else "V", node.dot)
    return spaced("VP", node.selector, node.dot)


def _adjunct_packet(node: Node, packet: str) -> str:
    """PPs, adverbs and conjuncts after the verb are learned once for all complements that they may follow."""
    after_complement = node.head in ("V", "pred") and node.dot.split(".")[0] in _COMPLEMENT_SLOTS
    return "VP V complement" if after_complement else packet


@lru_cache(maxsize=10_000)
def _unfilled_after(frames: frozenset[Frame], label: str) -> frozenset[Frame]:
    """Return what the frames still lack once they have a complement, such as `NP.dat` or `PP.to`.

    A frame with no room for it drops out, unless it is a PP, which may be an adjunct instead.
    """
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


def _without_word(label: str) -> str:
    """Once the verb is known, a complement's preposition or particle no longer matters. Its case does."""
    return label if label.startswith("NP") else label.split(".")[0]


def _with_complement(node: Node, label: str, dot: str) -> Node | None:
    """Return the node with one more complement, or None if no frame has room for it."""
    unfilled = _unfilled_after(node.unfilled, label) if node.head else node.unfilled
    if len(node.complements) >= _MOST_COMPLEMENTS or (node.head and not unfilled and not node.open):
        return None
    complements = node.complements
    if not (node.head and label.startswith("PP")):
        complements = tuple(sorted((*complements, _without_word(label) if node.head else label)))
    return replace(node, unfilled=unfilled, dot=dot, complements=complements)


def _selects(node: Node, label: str) -> bool:
    return any(label in frame for frame in node.unfilled)


def _object_side(node: Node) -> Side:
    # A finite verb before its object may have been raised.
    weak = node.outer_verb in ("V", "V fin") and node.head == "V"
    return Side("object", node.head in ("", "V2"), weak)


def _after_auxiliary(node: Node) -> bool:
    return not node.head and node.outer_verb.startswith("Aux")


def attachments(node: Node, packet: str, reading: Reading, _: Lookahead) -> Iterator[Move]:
    if node.dot in ("conj", "conjunct") or (node.needs_trace and reading.null != "NP-trace"):
        return
    cat = reading.cat
    if cat == "Aux":
        yield from _auxiliary(node, packet, reading)
    elif cat == "V" and not node.head:
        yield from _verb(node, packet, reading)
    elif cat == "Neg" or (cat == "Adv" and not reading.null):
        yield _adverb(node, packet, reading)
    elif cat == "Conj" and _satisfied(node) and node.head:
        yield attach(
            _adjunct_packet(node, packet), "conj", reading, "Conj", replace(node, dot="conj"), COMMON
        )
    elif cat == "Conj" and node.head == "V" and not (node.dot or node.complements or node.filler):
        # A verb that still needs a complement shares it with the next: hugged and kissed Mary.
        outer_verb = node.outer_verb if node.outer_verb.startswith("Aux") else ""
        after = replace(node, head="", dot="and", outer_verb=outer_verb)
        yield attach(packet, "and", reading, "Conj", after, COMMON)
    if node.dot not in ("aux", "and"):
        yield from _complements(node, packet, reading)
    if cat in ("NP", "AP", "PP", "Adv", "Prt") and not node.head and not node.dot:
        yield _predicate(node, packet, reading)


def _verbal(node: Node, reading: Reading) -> tuple[Node, str, float]:
    """Work out what attaching a verb and an auxiliary have in common: the new node, the item and the cost."""
    shared = node.agr & reading.agr
    outer_verb = node.outer_verb if _after_auxiliary(node) else spaced(reading.cat, reading.form)
    after = replace(node, agr=shared or node.agr, outer_verb=outer_verb, progressive=False)
    item = spaced(
        reading.core, not shared and "clash", node.progressive and reading.form == "ing" and "again"
    )
    cost = 0 if shared else CLASH
    # A passive participle goes with a copula, and a perfect participle with any other auxiliary.
    if _after_auxiliary(node) and reading.form == ("en" if node.selector == "be" else "pass"):
        cost += MARGINAL
    return after, item, cost


def _auxiliary(node: Node, packet: str, reading: Reading) -> Iterator[Move]:
    """Attach an auxiliary before the verb or after it. A finite one must be outermost."""
    after, item, cost = _verbal(node, reading)
    if not node.head and not node.dot:
        if reading.form == "fin" and node.outer_verb:
            return
        if _after_auxiliary(node) and not reading.form:
            cost += HIGHLY_MARKED
        tensed = reading.form == "fin" and (reading.cls != "do" or reading.agr == ANY_AGREEMENT)
        if node.selector == "imp" and tensed:
            item, cost = f"{item} tensed", cost + VERY_MARGINAL  # Don't go! but not Did go!
        if node.kind == "imp" and node.outer_verb:
            item = f"{item} command"  # Don't be sad! is no evidence for He doesn't be sad
        after = replace(
            after, selector=reading.cls or "Aux", clitic=bool(reading.word), progressive=reading.form == "ing"
        )
        yield attach(packet, "aux", reading, item, after, cost, Side("auxiliary", True))
    elif node.head not in ("", "V2") and node.selector == node.kind and not node.outer_verb.endswith("fin"):
        item = spaced(item, "after", node.outer_verb or "predicate")
        yield attach(packet, "aux", reading, item, replace(after, dot="aux"), cost, Side("auxiliary", False))


def _verb(node: Node, packet: str, reading: Reading) -> Iterator[Move]:
    """Attach the main verb, if one of its frames has room for the complements that came before it."""
    if reading.form == "fin" and (node.outer_verb or node.kind not in ("fin", "imp")):
        return
    after, item, cost = _verbal(node, reading)
    item = spaced(item, node.subject == "expletive" and "expletive")
    unfilled = reading.frames & node.unfilled if node.dot == "and" else reading.frames
    for label in node.complements:
        unfilled = _unfilled_after(unfilled, label)
    passive = reading.form == "pass"
    if not (reading.open or (_unfilled_after(unfilled, "NP") if passive else unfilled)):
        return
    after = replace(
        after,
        head="V",
        dot="",
        unfilled=unfilled,
        open=reading.open,
        needs_trace=passive,
        passive=passive,
        complements=tuple(label for label in map(_without_word, node.complements) if label != "PP"),
        clitic=False,
    )
    yield attach(packet, "V", reading, item, after, cost)
    # Verb-second: the finite verb has been raised from the end of a head-final VP.
    if node.kind == "fin" and not (node.outer_verb or node.dot) and reading.form in ("fin", ""):
        side = Side("object", True, weak=True)
        yield attach(packet, "V2", reading, item, replace(after, head="V2"), cost + MARKED, side)


def _adverb(node: Node, packet: str, reading: Reading) -> Move:
    """Attach an adverb or negation.

    Before the verb it leaves the dot alone, so that an auxiliary still selects the verb form across it.
    """
    negative = reading.cat == "Neg" or reading.cls == "neg"
    slot = "neg" if reading.cat == "Neg" else "adv"
    after = replace(node, dot=slot if node.head else node.dot, negated=node.negated or negative)
    if reading.cls == "place" and _selects(node, "PP"):  # put it here
        after = replace(after, unfilled=_unfilled_after(node.unfilled, "PP"))
    if node.head and slot == "adv" and reading.cls in ("time", "place", "freq", "final"):
        item = replace(reading, cls="").core
    else:
        # Saved rules name the verb that negation follows by three letters: “Aux”, or “V f” for “V fin”.
        follows = slot == "neg" and node.head and node.outer_verb[: len("Aux")].strip()
        item = spaced(reading.core, negative and node.negated and "again", follows)
    if _after_auxiliary(node) and not node.dot and node.outer_verb in ("Aux", "Aux fin"):
        packet = "VP Aux"
    if slot == "adv":
        packet = _adjunct_packet(node, packet)

    cost = DEVIANT + TIE_BREAK if reading.topic else TIE_BREAK
    # After a clause, an adverb likelier belongs inside it, and a wh-adverb likelier begins a clause.
    if reading.cls == "deg" or reading.wh or (node.dot == "clause" and node.head):
        cost += OCCASIONAL
    if not (node.subject or node.outer_verb):  # It likelier stands at the front of the clause.
        cost += MARKED
    return attach(packet, slot, reading, item, after, cost)


def _complements(node: Node, packet: str, reading: Reading) -> Iterator[Move]:
    cost = DEVIANT if reading.topic else 0  # A topic belongs at the front of the clause.
    if reading.cat == "NP" and node.head != "pred":
        yield from _object(node, packet, reading, cost)
    elif reading.cat == "PP" or (reading.cat == "Adv" and reading.null):
        yield from _adpositional(node, _adjunct_packet(node, packet), reading, cost)
    elif reading.cat == "Prt" and (after := _with_complement(node, f"Prt.{reading.word}", "prt")):
        yield attach(packet, "prt", reading, reading.core, after, ROUTINE, _object_side(node))
    elif reading.cat == "AP" and (after := _with_complement(node, "AP", "ap")):
        if not _selects(node, "AP"):
            cost += MARKED
        yield attach(packet, "ap", reading, phrase_item(reading, ""), after, cost, _object_side(node))


def _object(node: Node, packet: str, reading: Reading, cost: float) -> Iterator[Move]:
    case = "" if reading.case == "acc" or reading.null == "NP-trace" else reading.case
    # Case gives a trace its function, so its place is no evidence of the order of objects.
    case_marked_trace = bool(reading.null and reading.case) and reading.cls != "pro"
    dot = "obj.trace" if case_marked_trace else f"obj.{case}" if case else "obj"
    after = _with_complement(node, f"NP.{case}" if case else "NP", dot)
    if after is None:
        return
    selected = _selects(node, "NP")
    late_pronoun = bool(reading.cls == "pro" and node.head and node.dot and not reading.null)
    new_frame = bool(node.head and node.complements and node.unfilled and not selected)
    item = spaced(
        "NP" if node.needs_trace else phrase_item(reading, "acc"),
        late_pronoun and "pro",
        new_frame and "new",
        case_marked_trace and "trace",
    )
    if case == "nom":
        cost += DEVIANT
    elif not case and "NP" in node.complements and not selected:  # a second object
        cost += INFREQUENT
    if node.head == "V" and node.dot in ("adv", "neg", "pp"):  # An object is usually next to its verb.
        cost += UNCOMMON
    elif node.head and node.dot == "clause":
        cost += HIGHLY_MARKED
    if after.complements.count("NP") > 2:
        cost += DEVIANT
    side = None if node.needs_trace else _object_side(node)
    yield attach(packet, "obj", reading, item, replace(after, needs_trace=False), cost, side)


def _adpositional(node: Node, packet: str, reading: Reading, cost: float) -> Iterator[Move]:
    selected = _selects(node, reading.word) or (_selects(node, "PP") and reading.cls != "of")
    after = _with_complement(node, f"PP.{reading.word}", "pp")
    if after is None or (reading.null and not selected):
        return
    if selected:
        # Where the object is still due, the word is likelier to be a particle: woke up the baby.
        early = any(reading.word in frame and "NP" in frame for frame in node.unfilled)
        item = spaced("PP selected", reading.wh and "wh", early and "early")
        if early:
            cost += OCCASIONAL
    else:
        item = spaced(phrase_item(reading, ""), reading.cls == "agent" and node.passive and "passive")
        cost += TIE_BREAK + MARKED if reading.cls == "of" else TIE_BREAK
    yield attach(packet, "pp", reading, item, after, cost, _object_side(node))


def _predicate(node: Node, packet: str, reading: Reading) -> Move:
    """With a copula for its auxiliary, a VP is headed by a phrase of another category."""
    after = replace(node, head="pred", dot="pred", unfilled=reading.frames | _SATURATED)
    inverted_question = reading.cat == "NP" and node.subject == "wh"  # In Who is Bob?, Bob is the subject.
    nominative = reading.case == "nom" and not reading.null
    cost = 0 if node.selector == "be" else MARGINAL if _after_auxiliary(node) else MARKED
    if reading.cat == "Adv":
        cost += ROUTINE if reading.cls == "place" or reading.null else UNCOMMON
    elif reading.cat == "Prt":
        cost += OCCASIONAL
    if nominative or inverted_question:
        cost += MARGINAL
    stranded = node.clitic and bool(reading.null) and not node.inverted  # I know where he's
    # After an expletive, the verb agrees with the NP that follows.
    unmatched = node.subject == "expletive" and not (reading.cat == "NP" and reading.agr & node.agr)
    item = reading.core if reading.cat == "Adv" else spaced(reading.cat, reading.wh and "wh")
    item = spaced(item, nominative and "nom", stranded and "clitic", unmatched and "expletive")
    return attach(packet, "pred", reading, item, after, cost)


def _satisfied(node: Node) -> bool:
    """Tell whether the VP has filled a frame, and has every trace that it needs."""
    lacks_trace = node.needs_trace or (needs_gap(node) and node.subject)
    return not lacks_trace and (node.open or () in node.unfilled)


def other_moves(node: Node, packet: str, first: Cell, second: Lookahead) -> Iterator[Move]:
    if node.needs_trace:
        trace = Cell((Reading("NP", null="NP-trace"),))
        yield move(Op.TRACE, packet, "", "trace NP", node, cell=trace)
    elif node.dot == "conj":
        yield from _open_conjunct(node, packet)
    else:
        if node.dot not in ("aux", "and", "conjunct"):
            yield from _open_phrases(node, packet, first, second)
            if first.readings and not node.just_opened:
                yield from _open_clauses(node, packet)
        yield from _closing(node)


def _open_conjunct(node: Node, packet: str) -> Iterator[Move]:
    """Open a second verb phrase, which may share the auxiliaries or have its own."""
    gap = Reading("NP") if node.extracted else None
    own = Node("VP", node.kind, selector=node.kind, agr=node.agr, subject=node.subject, filler=gap)
    after, item = replace(node, dot="conjunct"), "inverted" if node.inverted else ""
    yield move(Op.OPEN, packet, item, "open VP conjunct", after, TIE_BREAK, child=own)
    if node.selector != node.kind:
        shared = replace(own, selector=node.selector, outer_verb=node.outer_verb)
        yield move(Op.OPEN, packet, "same auxiliary", "open VP conjunct", after, child=shared)


def _open_phrases(node: Node, packet: str, first: Cell, second: Lookahead) -> Iterator[Move]:
    """Open an NP, PP or AP, or put the trace of the fronted phrase in the place of one."""
    if node.head and not node.open and node.unfilled == _SATURATED:
        yield from open_noun_phrase(node, "VP V full", first, OCCASIONAL)
    else:
        yield from open_noun_phrase(node, packet, first)
    yield from open_adpositional(node, _adjunct_packet(node, packet), first, second)
    adjectival = any(each.cat == "Adj" or each.cls == "deg" for each in first.readings)
    if adjectival and (not node.head or node.open or _selects(node, "AP")):
        yield open_adjectival(node, packet)
    if node.filler:
        # Of two places for a gap, the later is preferred: What did John give Sue t?
        overt = any(each.cat in ("NP", "N", "Det", "Adj") for each in first.readings)
        yield drop_trace(packet, node, TIE_BREAK + ROUTINE if overt else TIE_BREAK)


def _open_clauses(node: Node, packet: str) -> Iterator[Move]:
    """Open a clause as the predicate, as a complement or as an adjunct."""
    if node.selector == "be" and not node.head and not node.dot:  # That is where you put it
        headed = replace(node, head="pred", dot="clause", unfilled=_SATURATED)
        child = Node("S", "q", just_opened=True)
        yield move(Op.OPEN, packet, "predicate", "open S q", headed, UNCOMMON, child=child)
    for kind, label in CLAUSES.items():
        if after := _with_complement(node, label, "clause"):
            selected = _selects(node, label)
            cost = TIE_BREAK if selected else _UNSELECTED[kind]
            if kind == "comp" and node.complements and not selected:
                cost += UNCOMMON
            filler = node.filler if kind != "q" and node.head else None  # A question is an island.
            child = Node("S", kind, filler=filler, inherits=filler is not None, just_opened=True)
            side = Side("clause", not node.head)
            item = "new" if node.head and node.unfilled and not selected else ""
            item = spaced(item, kind == "bare" and node.passive and "passive")  # she was made cry
            yield move(Op.OPEN, packet, item, f"open S {kind}", after, cost, side, child=child)
    if node.head and _satisfied(node):
        after, packet = replace(node, dot="clause"), _adjunct_packet(node, packet)
        yield move(
            Op.OPEN, packet, "", "open S adv", after, OCCASIONAL, child=Node("S", "adv", just_opened=True)
        )
        if not node.open and not _selects(node, "Sinf"):
            child = Node("S", "inf", just_opened=True)
            yield move(Op.OPEN, packet, "purpose", "open S inf", after, HIGHLY_MARKED, child=child)


def _closing(node: Node) -> Iterator[Move]:
    form = node.outer_verb.partition(" ")[2]
    nonfinite = node.kind not in ("fin", "imp")
    if nonfinite and form not in (node.kind, ""):
        return
    cost = OCCASIONAL if nonfinite and not form else 0
    if not node.head:  # ellipsis: John will.
        if _after_auxiliary(node) and not (node.dot or node.clitic or needs_gap(node)):
            yield move(Op.CLOSE, "VP end", f"{node.selector} alone", "close", node, cost + VERY_RARE)
    elif _satisfied(node) and node.outer_verb:
        if () not in node.unfilled:  # The verb has not been seen in this frame.
            cost += ORDINARY
        yield move(Op.CLOSE, "VP end", " ".join(node.complements), "close", node, cost)
