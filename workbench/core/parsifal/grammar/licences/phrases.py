"""What the actions do in NP, PP and AP. These are built on the stack and dropped back into the buffer."""

from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache, partial
from typing import NamedTuple

from msgspec.structs import replace

from workbench.core.parsifal.grammar.features import AGREEMENT, ANY_AGREEMENT, Cell, Reading, spaced
from workbench.core.parsifal.grammar.nodes import Move, Node, Op, Side, attach, drop_trace, move, phrase_item

_AFTER_NOUN = "NP after noun"  # the packet for what may follow a noun of any class

# A phrase or a clause stands on the same side of a noun that it modifies as an NP does of its adposition.
_PHRASE_BEFORE, _PHRASE_AFTER = (Side("adposition", before, doubtful=True) for before in (True, False))


class Lookahead(NamedTuple):
    """All that a schema can ask about the second cell."""

    nominal: bool = False  # it is a word that could begin an NP
    phrase: bool = False  # it is a finished NP
    adposition: bool = False
    verb: bool = False
    gradable: bool = False  # a degree word could modify it
    place: bool = False  # it is an adverb of place
    end: bool = False


# Each is given the open node and its packet. An attachment is then given the reading to attach. Any other
# action is given the first cell, the second, and the readings of the first that passed the schema's tests.
Attachment = Callable[[Node, str, Reading], Move | None]
Action = Callable[[Node, str, Cell, Lookahead, Sequence[Reading]], Iterator[Move]]


@lru_cache(maxsize=20_000)
def lookahead(cell: Cell) -> Lookahead:
    cats, nominal = {each.cat for each in cell.readings}, any(each.nominal for each in cell.readings)
    place = any(each.cls == "place" for each in cell.readings)
    return Lookahead(
        nominal, "NP" in cats, "P" in cats, "V" in cats, bool(cats & {"Adj", "Adv", "P"}), place, not cats
    )


def packet(node: Node) -> str:
    return spaced(node.cat, node.head, node.dot) if node.head or node.dot else f"{node.cat} start"


def due(node: Node) -> tuple[str, ...]:
    """After a coordinator comes the second conjunct, and after a noun and a degree word, an adjective."""
    if node.head and node.dot == "deg":
        return ("attach adj",)
    if node.dot != "conj":
        return ()
    return {"NP": ("attach conjunct",), "PP": ("attach conjunct", "open PP"), "AP": ("attach Adj",)}[node.cat]


def _noun_phrase(parent: Node) -> Node:
    """A clause may begin an NP and an NP a clause, so the NP must know if no word has been taken between."""
    return Node("NP", result=Reading("NP"), just_opened=parent.just_opened)


def open_noun_phrase(
    node: Node, packet: str, _: Cell, __: Lookahead, starters: Sequence[Reading]
) -> Iterator[Move]:
    """Open an NP at a word, or at a finished phrase that is to modify its noun."""
    item = starters[0].cat if not starters[0].nominal else "wh" if all(each.wh for each in starters) else ""
    side = _PHRASE_AFTER if node.cat == "NP" else None
    yield move(Op.OPEN, packet, item, "open NP", node, side, child=_noun_phrase(node))


def open_adpositional(node: Node, packet: str, first: Cell, second: Lookahead, *_: object) -> Iterator[Move]:
    """Open a PP at a preposition, or at an NP or a degree word that an adposition follows."""
    here = lookahead(first)
    if here.adposition:
        # After a noun, the rule goes by the class of the preposition.
        item = next(each.cls for each in first.readings if each.cat == "P") if node.cat == "NP" else ""
    elif second.adposition and (here.phrase or any(each.cls == "deg" for each in first.readings)):
        item = "NP" if here.phrase else "deg"
    else:
        return
    # Nothing is extracted from inside a noun phrase.
    filler = node.filler if node.cat == "VP" and node.gap else None
    child = Node("PP", filler=filler, inherits=filler is not None, result=Reading("PP"))
    yield move(Op.OPEN, packet, item, "open PP", node, child=child)


def open_adjectival(node: Node, packet: str, *_: object) -> Iterator[Move]:
    yield move(Op.OPEN, packet, "", "open AP", node, child=Node("AP", result=Reading("AP")))


def open_adverbial(node: Node, packet: str, *_: object) -> Iterator[Move]:
    """An adverb with its degree word is built as an AP is, and then serves as an adverb."""
    yield move(Op.OPEN, packet, "", "open AdvP", node, child=Node("AP", "adverb", result=Reading("Adv")))


def shift_attention(node: Node, packet: str, item: str) -> Move:
    return move(Op.SHIFT, packet, item, "shift attention", node, child=_noun_phrase(node))


def _result(node: Node, reading: Reading) -> Reading:
    """Return the features of the phrase with one more daughter. Some percolate from any of them."""
    assert node.result is not None
    result = node.result
    if reading.wh or reading.topic:
        result = replace(result, wh=result.wh or reading.wh, topic=result.topic or reading.topic)
    if node.cat == "NP" and not node.head and (reading.wh or reading.expletive):
        result = replace(result, word=reading.word, expletive=reading.expletive)
    return result


def _agreeing(node: Node, reading: Reading) -> tuple[Reading, str]:
    """Give a phrase the agreement and case of one more word. The text is “clash” if the two do not agree."""
    result = _result(node, reading)
    shared = result.agr & reading.agr
    agreed = replace(result, agr=shared or reading.agr, case=reading.case or result.case)
    return agreed, "" if shared else "clash"


def _bare_noun(node: Node) -> str:
    """Describe a common noun that has no determiner, as “bare sg” or “bare mass”. Any other gives ""."""
    assert node.result is not None
    bare = not node.det and node.cls not in ("pro", "name")
    return spaced("bare", node.cls or node.result.number) if bare else ""


def _lacks_determiner(node: Node) -> str:
    """A possessor or a first conjunct is never closed, so the word after it must show what it lacks."""
    return "bare sg" if _bare_noun(node) == "bare sg" else ""


def _determiner(node: Node, packet: str, reading: Reading) -> Move:
    agreed, clash = _agreeing(node, reading)
    predeterminer = reading.cls == "pre" and not node.head  # all the boys
    after = replace(
        node,
        dot="pre" if predeterminer else "det",
        det=node.det or not predeterminer,
        result=agreed,
        clitic=reading.clitic and not node.head,
    )
    return attach(
        packet, "det", reading, spaced(reading.core, clash), after, Side("determiner", not node.head)
    )


def _adjective(node: Node, packet: str, reading: Reading) -> Move:
    after = replace(node, dot="adj", result=_result(node, reading))
    # An adjective may follow a pronoun whatever the usual order is, as in “something else”.
    side = None if node.cls in ("pro", "mass") else Side("adjective", not node.head)
    return attach(packet, "adj", reading, reading.core, after, side)


def _second_adjective(node: Node, packet: str, reading: Reading) -> Move:
    return attach(packet, "and", reading, "Conj", replace(node, dot="and" if node.cat == "NP" else "conj"))


def _degree(node: Node, packet: str, reading: Reading) -> Move:
    after = node if node.cat == "PP" else replace(node, dot="deg", result=_result(node, reading))
    packet = "NP before noun" if node.cat == "NP" and not node.head else packet
    return attach(packet, "deg", reading, spaced(reading.core, reading.word), after)


def _noun_class(reading: Reading) -> str:
    return "" if reading.cls == "mass" else reading.cls


def _noun_item(reading: Reading) -> str:
    return spaced("N", _noun_class(reading), reading.wh and "wh")


def _noun(node: Node, packet: str, reading: Reading) -> Move:
    agreed, clash = _agreeing(node, reading)
    head = f"N.{cls}" if (cls := _noun_class(reading)) else "N"
    after = replace(node, head=head, clitic=False, dot="", result=replace(agreed, cls=reading.cls))
    return attach(packet, "N", reading, spaced(_noun_item(reading), clash), after)


def _numeral(node: Node, packet: str, reading: Reading) -> Move:
    agreed, clash = _agreeing(node, reading)
    after = replace(node, dot="num", det=True, result=agreed)
    return attach(packet, "num", reading, spaced(_noun_item(reading), clash), after)


def _compound(node: Node, packet: str, reading: Reading) -> Move:
    item = spaced(
        _noun_item(reading), reading.number == "pl" and "pl", reading.case != "gen" and reading.case
    )
    if reading.cls == "name":
        return attach(packet, "noun", reading, item, replace(node, dot="name"))
    return attach(
        packet, "noun", reading, item, replace(node, dot="noun"), Side("adjective", True, doubtful=True)
    )


def _possessive(node: Node, _: str, reading: Reading) -> Move:
    possessed = Node("NP", dot="poss", det=True, result=Reading("NP", wh=_result(node, reading).wh))
    packet = "NP N.pro" if node.cls == "pro" else _AFTER_NOUN
    return attach(packet, "poss", reading, spaced(reading.core, _lacks_determiner(node)), possessed)


def _case_marker(node: Node, _: str, reading: Reading) -> Move:
    after = replace(node, head="N", dot="case", result=replace(_result(node, reading), case=reading.case))
    return attach(_AFTER_NOUN, "case", reading, spaced("P", reading.case), after, Side("adposition", True))


def _pp_after_noun(node: Node, packet: str, reading: Reading) -> Move:
    return attach(packet, "pp", reading, phrase_item(reading, ""), replace(node, dot="pp"))


def _modifier(node: Node, packet: str, reading: Reading) -> Move:
    """A common noun after a noun, with nothing to mark it, needs a language whose adjectives go there."""
    clash = bool(node.head and node.case) and reading.case not in ("", "gen", node.case)  # of an apposition
    item = spaced(phrase_item(reading, ""), reading.cat == "NP" and reading.cls, clash and "clash")
    bare = node.head and reading.cat == "NP" and reading.cls not in ("name", "num") and reading.case != "gen"
    side = Side("adjective", False, doubtful=True) if bare else None if node.head else _PHRASE_BEFORE
    return attach(packet, "mod", reading, item, replace(node, dot="mod"), side)


def _coordinator(node: Node, packet: str, reading: Reading) -> Move:
    if node.cat == "PP":
        return attach(packet, "conj", reading, "Conj", replace(node, dot="conj"))
    # Alternatives agree as the last of them does, so their number is left open until then.
    conjoined = replace(_result(node, reading), agr=ANY_AGREEMENT if reading.cls == "or" else AGREEMENT["pl"])
    item = spaced("Conj", reading.cls == "but" and "but", _lacks_determiner(node))
    return attach(_AFTER_NOUN, "conj", reading, item, replace(node, head="N", dot="conj", result=conjoined))


def _second_conjunct(node: Node, packet: str, reading: Reading) -> Move:
    if node.cat == "PP":
        return attach(packet, "conjunct", reading, "PP", replace(node, dot="obj"))
    result = _result(node, reading)
    agr = reading.agr if result.agr == ANY_AGREEMENT else result.agr
    both = replace(result if result.case else reading, agr=agr, wh=result.wh)
    both = both if both.case else replace(both, cls="")
    item = spaced("NP", result.case and reading.case not in ("", result.case) and "clash")
    after = replace(node, head="N", dot="conjunct", result=both, det=True)
    return attach(packet, "conjunct", reading, item, after)


def _adposition(node: Node, packet: str, reading: Reading) -> Move:
    result = replace(_result(node, reading), cls=reading.cls, word=reading.word)
    side = (
        _PHRASE_BEFORE
        if node.head
        else None
        if node.dot
        else Side("adposition", False, weak=True, doubtful=True)
    )
    return attach(packet, "P", reading, "P", replace(node, head="P", result=result), side)


def _object(node: Node, packet: str, reading: Reading) -> Move:
    after = replace(node, dot="obj", result=_result(node, reading))
    if reading.cat != "NP":
        return attach(packet, "obj", reading, reading.core, after)
    return attach(
        packet, "obj", reading, phrase_item(reading, "acc"), after, Side("adposition", not node.head)
    )


def _head_adjective(node: Node, packet: str, reading: Reading) -> Move:
    after = replace(node, head="Adj", dot="", result=replace(_result(node, reading), frames=reading.frames))
    return attach(packet, "Adj", reading, reading.core, after)


def _head_adverb(node: Node, packet: str, reading: Reading) -> Move:
    result = replace(reading, cls="" if reading.degree else reading.cls, wh=node.wh or reading.wh)
    after = replace(node, head="Adv", dot="", result=result)
    return attach(packet, "Adv", reading, reading.core, after)


def _open_relative(node: Node, packet: str, first: Cell, *_: object) -> Iterator[Move]:
    assert node.result is not None
    side = None if any(each.cat == "C" or each.wh for each in first.readings) else _PHRASE_AFTER
    relative = Node("S", "rel", filler=Reading("NP", agr=node.result.agr), just_opened=True)
    yield move(Op.OPEN, packet, "", "open S rel", replace(node, dot="rel"), side, child=relative)


def open_noun_phrase_at_clause(node: Node, packet: str, *_: object) -> Iterator[Move]:
    yield move(Op.OPEN, packet, "S", "open NP", node, _PHRASE_BEFORE, child=_noun_phrase(node))


def _open_prenominal(node: Node, packet: str, *_: object) -> Iterator[Move]:
    child = Node("S", "mod", just_opened=True)
    yield move(Op.OPEN, packet, "", "open S mod", replace(node, dot="mod"), _PHRASE_BEFORE, child=child)


def _open_nonfinite(kind: str, node: Node, packet: str, *_: object) -> Iterator[Move]:
    after = replace(node, dot="rel" if node.cat == "NP" else "obj")
    yield move(Op.OPEN, packet, "", f"open S {kind}", after, child=Node("S", kind, just_opened=True))


def _shift_past_coordinator(node: Node, *_: object) -> Iterator[Move]:
    """What follows “and” is built first, so that the cell after it can show whether it is a subject."""
    yield shift_attention(node, _AFTER_NOUN, "Conj")


def _close(node: Node, *_: object) -> Iterator[Move]:
    assert node.result is not None
    item, result = "", node.result
    if node.cat == "NP" and not node.head:
        item = spaced(node.dot, "alone", result.wh and "wh")
    elif node.cat == "NP":
        item = _bare_noun(node)
        if result.agr == AGREEMENT["sg"] | AGREEMENT["pl"]:
            result = replace(result, agr=ANY_AGREEMENT)
    yield move(Op.CLOSE, f"{node.cat} end", item, "close", node, cell=Cell((result,)))


ATTACHMENTS: dict[str, Attachment] = {
    "attach det": _determiner,
    "attach adj": _adjective,
    "attach and": _second_adjective,
    "attach deg": _degree,
    "attach N": _noun,
    "attach num": _numeral,
    "attach noun": _compound,
    "attach poss": _possessive,
    "attach case": _case_marker,
    "attach pp": _pp_after_noun,
    "attach mod": _modifier,
    "attach conj": _coordinator,
    "attach conjunct": _second_conjunct,
    "attach P": _adposition,
    "attach P (second)": _adposition,
    "attach obj": _object,
    "attach Adj": _head_adjective,
    "attach Adv": _head_adverb,
}
OTHER_ACTIONS: dict[str, Action] = {
    "open NP": open_noun_phrase,
    "open PP": open_adpositional,
    "open S rel": _open_relative,
    "open S mod": _open_prenominal,
    **{f"open S {kind}": partial(_open_nonfinite, kind) for kind in ("inf", "ing", "bare", "pass")},
    "shift attention": _shift_past_coordinator,
    "trace wh": drop_trace,
    "close": _close,
}
