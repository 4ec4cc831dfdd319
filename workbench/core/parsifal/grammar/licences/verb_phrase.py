"""What the actions do in VP: the auxiliary chain, the verb's frames, predicates and embedded clauses."""

from collections.abc import Iterator, Sequence
from functools import lru_cache, partial

from msgspec.structs import replace

from workbench.core.parsifal.grammar.features import ANY_AGREEMENT, Cell, Frame, Reading, spaced
from workbench.core.parsifal.grammar.licences import phrases
from workbench.core.parsifal.grammar.licences.phrases import Action, Attachment, Lookahead
from workbench.core.parsifal.grammar.nodes import (
    SATURATED,
    Move,
    Node,
    Op,
    Side,
    attach,
    drop_trace,
    move,
    phrase_item,
)

# Each kind of complement clause, with the name that a frame has for it.
CLAUSES = {"comp": "Sfin", "q": "Sq", "inf": "Sinf", "ing": "Sing", "bare": "Sbare"}
_MOST_COMPLEMENTS = 4
_COMPLEMENT_SLOTS = ("obj", "prt", "ap", "pred", "pp")


def packet(node: Node) -> str:
    if node.head:
        return spaced("VP", "V2" if node.head == "V2" else "V", node.dot)
    return spaced("VP", node.selector, node.dot)


def due(node: Node) -> tuple[str, ...]:
    """A passive's trace comes before any other object, and a conjunct is the last thing in its phrase."""
    if node.needs_trace:
        return "trace NP", "attach obj"
    return {"conj": ("open VP conjunct",), "conjunct": ("close",)}.get(node.dot, ())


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


def _object_side(node: Node) -> Side:
    # A finite verb before its object may have been raised.
    weak = node.outer_verb in ("V", "V fin") and node.head == "V"
    return Side("object", node.head in ("", "V2"), weak)


def _after_auxiliary(node: Node) -> bool:
    return not node.head and node.auxiliary_first


def _verbal(node: Node, reading: Reading) -> tuple[Node, str]:
    """Work out what attaching a verb and an auxiliary have in common: the new node, and the item."""
    shared = node.agr & reading.agr
    outer_verb = node.outer_verb if _after_auxiliary(node) else spaced(reading.cat, reading.form)
    after = replace(node, agr=shared or node.agr, outer_verb=outer_verb, progressive=False)
    again = node.progressive and reading.form == "ing"
    return after, spaced(reading.core, not shared and "clash", again and "again")


def _auxiliary(node: Node, packet: str, reading: Reading) -> Move:
    after, item = _verbal(node, reading)
    if node.head:
        item = spaced(item, "after", node.outer_verb or "predicate")
        return attach(packet, "aux", reading, item, replace(after, dot="aux"), Side("auxiliary", False))
    # A finite form that suits any subject can only be a tense: Don't go! but not Did go!
    tensed = node.selector == "imp" and reading.form == "fin" and reading.agr == ANY_AGREEMENT
    in_command = node.kind == "imp" and bool(node.outer_verb)  # Don't be sad! but not He doesn't be sad
    item = spaced(item, tensed and "tensed", in_command and "command")
    after = replace(
        after, selector=reading.cls or "Aux", clitic=reading.clitic, progressive=reading.form == "ing"
    )
    return attach(packet, "aux", reading, item, after, Side("auxiliary", True))


def _verb(slot: str, node: Node, packet: str, reading: Reading) -> Move | None:
    """Attach the main verb, if one of its frames has room for the complements that came before it."""
    after, item = _verbal(node, reading)
    item = spaced(item, node.subject == "expletive" and "expletive")
    unfilled = reading.frames & node.unfilled if node.dot == "and" else reading.frames
    for label in node.complements:
        unfilled = _unfilled_after(unfilled, label)
    passive = reading.form == "pass"
    if not (reading.open or (_unfilled_after(unfilled, "NP") if passive else unfilled)):
        return None
    after = replace(
        after,
        head=slot,
        dot="",
        unfilled=unfilled,
        open=reading.open,
        reopened=reading.reopened,
        needs_trace=passive,
        passive=passive,
        complements=tuple(label for label in map(_without_word, node.complements) if label != "PP"),
        clitic=False,
    )
    # Verb-second raises the verb from the end of a head-final VP.
    return attach(
        packet, slot, reading, item, after, Side("object", True, weak=True) if slot == "V2" else None
    )


def _adverb(slot: str, node: Node, packet: str, reading: Reading) -> Move:
    """Attach an adverb or negation.

    Before the verb it leaves the dot alone, so that an auxiliary still selects the verb form across it.
    """
    negative = slot == "neg" or reading.cls == "neg"
    after = replace(node, dot=slot if node.head else node.dot, negated=node.negated or negative)
    if reading.cls == "place" and "PP" in node.wants:  # put it here
        after = replace(after, unfilled=_unfilled_after(node.unfilled, "PP"))
    if node.head and slot == "adv" and reading.cls in ("time", "place", "freq", "final"):
        item = replace(reading, cls="").core
    else:
        # Saved rules name the verb that negation follows by three letters: “Aux”, or “V f” for “V fin”.
        follows = slot == "neg" and node.head and node.outer_verb[: len("Aux")].strip()
        item = spaced(reading.core, negative and node.negated and "again", follows)
    if _after_auxiliary(node) and not node.dot and node.outer_verb in ("Aux", "Aux fin"):
        packet = "VP Aux"
    return attach(_adjunct_packet(node, packet) if slot == "adv" else packet, slot, reading, item, after)


def _coordinator(node: Node, packet: str, reading: Reading) -> Move:
    return attach(_adjunct_packet(node, packet), "conj", reading, "Conj", replace(node, dot="conj"))


def _second_verb(node: Node, packet: str, reading: Reading) -> Move:
    outer_verb = node.outer_verb if node.auxiliary_first else ""
    return attach(packet, "and", reading, "Conj", replace(node, head="", dot="and", outer_verb=outer_verb))


def _clitic(node: Node, packet: str, reading: Reading) -> Move:
    return attach(packet, "clitic", reading, reading.cat, node)


def _light_verb(node: Node, packet: str, reading: Reading) -> Move:
    return attach(
        packet,
        "light",
        reading,
        reading.cat,
        replace(node, dot="aux"),
        Side("auxiliary", False, doubtful=True),
    )


def _particle(node: Node, packet: str, reading: Reading) -> Move | None:
    after = _with_complement(node, f"Prt.{reading.word}", "prt")
    return attach(packet, "prt", reading, reading.core, after, _object_side(node)) if after else None


def _adjectival(node: Node, packet: str, reading: Reading) -> Move | None:
    after = _with_complement(node, "AP", "ap")
    return (
        attach(packet, "ap", reading, phrase_item(reading, ""), after, _object_side(node)) if after else None
    )


def _object(node: Node, packet: str, reading: Reading) -> Move | None:
    case = "" if reading.case == "acc" or reading.null == "NP-trace" else reading.case
    # Case gives a trace its function, so its place is no evidence of the order of objects.
    case_marked_trace = bool(reading.null and reading.case) and reading.cls != "pro"
    dot = "obj.trace" if case_marked_trace else f"obj.{case}" if case else "obj"
    after = _with_complement(node, f"NP.{case}" if case else "NP", dot)
    if after is None or (node.needs_trace and reading.null != "NP-trace"):
        return None
    late_pronoun = bool(reading.cls == "pro" and node.head and node.dot and not reading.null)
    new_frame = bool(node.reopened and node.complements and node.unfilled and "NP" not in node.wants)
    item = spaced(
        "NP" if node.needs_trace else phrase_item(reading, "acc"),
        late_pronoun and "pro",
        new_frame and "new",
        case_marked_trace and "trace",
    )
    side = None if node.needs_trace else _object_side(node)
    return attach(packet, "obj", reading, item, replace(after, needs_trace=False), side)


def _adpositional(node: Node, packet: str, reading: Reading) -> Move | None:
    selected = reading.word in node.wants or ("PP" in node.wants and reading.cls != "of")
    after = _with_complement(node, f"PP.{reading.word}", "pp")
    if after is None or (reading.null and not selected):
        return None
    if selected:
        # Where the object is still due, the word is likelier to be a particle: woke up the baby.
        early = any(reading.word in frame and "NP" in frame for frame in node.unfilled)
        item = spaced("PP selected", reading.wh and "wh", early and "early")
    else:
        item = spaced(phrase_item(reading, ""), reading.cls == "agent" and node.passive and "passive")
    return attach(_adjunct_packet(node, packet), "pp", reading, item, after, _object_side(node))


def _predicate(node: Node, packet: str, reading: Reading) -> Move:
    after = replace(node, head="pred", dot="pred", unfilled=reading.frames | SATURATED)
    # With no auxiliary so far, any copula must follow its predicate.
    side = None if node.auxiliary_first else Side("auxiliary", False, doubtful=True)
    nominative = reading.case == "nom" and not reading.null
    stranded = node.clitic and bool(reading.null) and not node.inverted  # I know where he's
    # After an expletive, the verb agrees with the NP that follows.
    unmatched = node.subject == "expletive" and not (reading.cat == "NP" and reading.agr & node.agr)
    item = reading.core if reading.cat == "Adv" else spaced(reading.cat, reading.wh and "wh")
    item = spaced(item, nominative and "nom", stranded and "clitic", unmatched and "expletive")
    return attach(packet, "pred", reading, item, after, side)


def _passive_trace(node: Node, packet: str, *_: object) -> Iterator[Move]:
    yield move(Op.TRACE, packet, "", "trace NP", node, cell=Cell((Reading("NP", null="NP-trace"),)))


def _open_conjunct(node: Node, packet: str, *_: object) -> Iterator[Move]:
    """Open a second verb phrase, which may share the auxiliaries or have its own."""
    gap = Reading("NP") if node.extracted else None
    own = Node("VP", node.kind, selector=node.kind, agr=node.agr, subject=node.subject, filler=gap)
    after, item = replace(node, dot="conjunct"), "inverted" if node.inverted else ""
    if node.auxiliary_first:
        shared = replace(own, selector=node.selector, outer_verb=node.outer_verb)
        yield move(Op.OPEN, packet, "same auxiliary", "open VP conjunct", after, child=shared)
    yield move(Op.OPEN, packet, item, "open VP conjunct", after, child=own)


def _open_noun_phrase(
    node: Node, packet: str, first: Cell, second: Lookahead, passed: Sequence[Reading]
) -> Iterator[Move]:
    full = node.head and not node.open and node.unfilled == SATURATED
    return phrases.open_noun_phrase(node, "VP V full" if full else packet, first, second, passed)


def _open_adpositional(node: Node, packet: str, first: Cell, second: Lookahead, _: object) -> Iterator[Move]:
    return phrases.open_adpositional(node, _adjunct_packet(node, packet), first, second)


def _open_adverb_phrase(node: Node, packet: str, *_: object) -> Iterator[Move]:
    return phrases.open_adverbial(node, _adjunct_packet(node, packet))


def _open_complement(kind: str, node: Node, packet: str, *_: object) -> Iterator[Move]:
    if after := _with_complement(node, CLAUSES[kind], "clause"):
        filler = node.filler if kind != "q" and node.head else None  # A question is an island.
        child = Node("S", kind, filler=filler, inherits=filler is not None, just_opened=True)
        item = "new" if node.reopened and node.unfilled and CLAUSES[kind] not in node.wants else ""
        item = spaced(item, kind == "bare" and node.passive and "passive")  # she was made cry
        yield move(Op.OPEN, packet, item, f"open S {kind}", after, Side("clause", not node.head), child=child)


def _open_adjunct(kind: str, item: str, node: Node, packet: str, *_: object) -> Iterator[Move]:
    after, child = replace(node, dot="clause"), Node("S", kind, just_opened=True)
    side = None if node.head else Side("clause", True, doubtful=True)
    yield move(Op.OPEN, _adjunct_packet(node, packet), item, f"open S {kind}", after, side, child=child)


def _open_predicate(node: Node, packet: str, *_: object) -> Iterator[Move]:
    headed = replace(node, head="pred", dot="clause", unfilled=SATURATED)
    yield move(Op.OPEN, packet, "predicate", "open S q", headed, child=Node("S", "q", just_opened=True))


def _close(node: Node, *_: object) -> Iterator[Move]:
    item = spaced(*node.complements, not node.outer_verb and "verbless")
    yield move(Op.CLOSE, "VP end", item if node.head else f"{node.selector} alone", "close", node)


ATTACHMENTS: dict[str, Attachment] = {
    "attach aux": _auxiliary,
    "attach V": partial(_verb, "V"),
    "attach V2": partial(_verb, "V2"),
    "attach neg": partial(_adverb, "neg"),
    "attach adv": partial(_adverb, "adv"),
    "attach obj": _object,
    "attach pp": _adpositional,
    "attach clitic": _clitic,
    "attach light": _light_verb,
    "attach prt": _particle,
    "attach ap": _adjectival,
    "attach pred": _predicate,
    "attach conj": _coordinator,
    "attach and": _second_verb,
}
OTHER_ACTIONS: dict[str, Action] = {
    "open NP": _open_noun_phrase,
    "open NP (clause)": phrases.open_noun_phrase_at_clause,
    "open PP": _open_adpositional,
    "open AP": phrases.open_adjectival,
    "open AdvP": _open_adverb_phrase,
    "open VP conjunct": _open_conjunct,
    **{f"open S {kind}": partial(_open_complement, kind) for kind in CLAUSES},
    "open S adv": partial(_open_adjunct, "adv", ""),
    "open S inf (purpose)": partial(_open_adjunct, "inf", "purpose"),
    "open S q (predicate)": _open_predicate,
    "trace NP": _passive_trace,
    "trace wh": drop_trace,
    "close": _close,
}
