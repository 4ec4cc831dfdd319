"""X-bar licences for NP, PP and AP. These are built on the stack and dropped back into the buffer."""

from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from msgspec.structs import replace

from workbench.core.parsifal.grammar.features import AGREEMENT, ANYONE, Cell, Reading, spaced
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

_AFTER_NOUN = "NP after noun"  # for what may follow a noun of any class


class Next(NamedTuple):
    """All that the licences ask about the second cell."""

    nominal: bool = False  # a word that could begin an NP
    phrase: bool = False  # a finished NP
    adposition: bool = False
    end: bool = False


def _degree(reading: Reading) -> bool:
    """An adverb that could modify an adjective: very big, how big."""
    return reading.cat == "Adv" and (reading.cls == "deg" or (reading.wh and not reading.cls))


@lru_cache(maxsize=20_000)
def _nominal(cell: Cell) -> list[Reading]:
    return [each for each in cell.readings if each.cat in ("Det", "Adj", "N") or _degree(each)]


@lru_cache(maxsize=20_000)
def next_kind(cell: Cell) -> Next:
    cats = {each.cat for each in cell.readings}
    return Next(bool(_nominal(cell)), "NP" in cats, "P" in cats, not cats)


def packet(node: Node) -> str:
    return spaced(node.cat, node.head, node.dot) if node.head or node.dot else f"{node.cat} start"


def open_noun_phrase(node: Node, packet: str, first: Cell, cost: float = 0) -> Iterator[Move]:
    if starters := _nominal(first):
        item = "wh" if all(each.wh for each in starters) else ""
        yield move(Op.OPEN, packet, item, "open NP", node, cost, child=Node("NP", result=Reading("NP")))


def open_adpositional(
    node: Node, packet: str, first: Cell, second: Next, cost: float = 0, item: str = ""
) -> Iterator[Move]:
    here = next_kind(first)
    if here.adposition or (here.phrase and second.adposition):
        # Nothing is extracted from inside a noun phrase.
        filler = node.filler if node.cat == "VP" and gap_owed(node) else None
        child = Node("PP", filler=filler, inherits=filler is not None, result=Reading("PP"))
        yield move(Op.OPEN, packet, "NP" if here.phrase else item, "open PP", node, cost, child=child)


def open_adjectival(node: Node, packet: str) -> Move:
    return move(Op.OPEN, packet, "", "open AP", node, child=Node("AP", result=Reading("AP")))


def shift_attention(node: Node, packet: str, item: str) -> Move:
    child = Node("NP", result=Reading("NP"))
    return move(Op.SHIFT, packet, item, "shift attention", node, child=child)


def attachments(node: Node, packet: str, reading: Reading, second: Next) -> Iterator[Move]:
    assert node.result is not None
    result = node.result
    if reading.wh or reading.topic:
        result = replace(result, wh=result.wh or reading.wh, topic=result.topic or reading.topic)
    if node.cat == "NP" and not node.head and (reading.wh or reading.expletive):
        result = replace(result, word=reading.word, expletive=reading.expletive)
    if node.cat == "PP":
        yield from _in_adpositional(node, packet, reading, result)
    elif node.cat == "AP":
        yield from _in_adjectival(node, packet, reading, result)
    elif node.dot == "conj":
        if reading.cat == "NP":
            agr = reading.agr if result.agr == ANYONE else result.agr
            both = replace(result if result.case else reading, agr=agr, wh=result.wh)
            both = both if both.case else replace(both, cls="")
            item = spaced("NP", result.case and reading.case not in ("", result.case) and "clash")
            after = replace(node, head="N", dot="conjunct", result=both, det=True)
            yield attach(packet, "conjunct", reading, item, after)
    else:
        yield from _modifiers(node, packet, reading, result)
        yield from (_after_noun if node.head else _noun)(node, packet, reading, result, second)


def _agreeing(result: Reading, reading: Reading) -> tuple[Reading, str]:
    shared = result.agr & reading.agr
    return replace(
        result, agr=shared or reading.agr, case=reading.case or result.case
    ), "" if shared else "clash"


def _modifiers(node: Node, packet: str, reading: Reading, result: Reading) -> Iterator[Move]:
    if node.dot in ("pp", "rel", "conjunct"):
        return
    before = not node.head
    odd = 1.5 * (result.cls in ("pro", "name"))
    if reading.cat == "Det" and (not before or node.dot in ("", "det", "pre", reading.cls and "deg")):
        agreed, clash = _agreeing(result, reading)
        early = reading.cls == "pre" and before  # all the boys
        after = replace(node, dot="pre" if early else "det", det=node.det or not early, result=agreed)
        cost = odd + 2.5 * node.det + 4 * bool(clash)
        yield attach(
            packet, "det", reading, spaced(reading.core, clash), after, cost, Side("determiner", before)
        )
    elif reading.cat == "Adj":
        after = replace(node, dot="adj", result=result)
        yield attach(packet, "adj", reading, reading.core, after, odd + 0.1, Side("adjective", before))
    elif reading.cat == "Conj" and before and node.dot == "adj":
        yield attach(packet, "and", reading, "Conj", replace(node, dot="and"), 0.5)
    elif _degree(reading) and before:
        cost = 0.4 if reading.cls == "deg" else 1.2
        yield attach(
            "NP before noun",
            "deg",
            reading,
            spaced(reading.core, reading.word),
            replace(node, dot="deg", result=result),
            cost,
        )


def _noun(node: Node, packet: str, reading: Reading, result: Reading, _: Next) -> Iterator[Move]:
    if reading.cat != "N" or node.dot in ("deg", "and"):
        return
    agreed, clash = _agreeing(result, reading)
    cls = "" if reading.cls == "mass" else reading.cls
    item = spaced("N", cls, reading.wh and "wh")
    head = f"N.{cls}" if cls else "N"
    after = replace(node, head=head, dot="", result=replace(agreed, cls=reading.cls))
    odd = {"pro": 3, "name": 0 if node.dot == "name" else 1.5}.get(cls, 0)
    yield attach(packet, "N", reading, spaced(item, clash), after, odd * bool(node.dot) + 4 * bool(clash))
    if cls != "pro" and reading.case in ("", "gen"):
        item = spaced(item, reading.number == "pl" and cls != "num" and "pl")
        after = replace(node, dot=cls if cls in ("num", "name") else "noun", det=node.det or cls == "num")
        if cls == "num":
            yield attach(
                packet,
                "num",
                reading,
                spaced(item, clash),
                replace(after, result=agreed),
                0.2 + 4 * bool(clash),
            )
        else:
            yield attach(
                packet, "noun", reading, item, after, 1 + odd * bool(node.dot) + 0.5 * (item == "N pl")
            )


def _after_noun(node: Node, packet: str, reading: Reading, result: Reading, second: Next) -> Iterator[Move]:
    pronoun = 1.0 * (result.cls == "pro")
    # A possessor or first conjunct is never closed, so here is where a missing determiner shows.
    bare = _bareness(node, result) == "bare sg" and "bare sg"
    if reading.cat == "Poss" and node.dot not in ("pp", "rel"):
        owned = Node("NP", dot="poss", det=True, result=Reading("NP", wh=result.wh))
        item = spaced(reading.core, bare)
        yield attach("NP N.pro" if pronoun else _AFTER_NOUN, "poss", reading, item, owned, pronoun)
    elif reading.cat == "PP":
        after = replace(node, dot="pp")
        yield attach(packet, "pp", reading, phrase_item(reading, ""), after)
    elif reading.cat == "Conj" and second.phrase:
        # Alternatives agree as the last of them does, so their number is left open until then.
        joined = replace(result, agr=ANYONE if reading.cls == "or" else AGREEMENT["pl"])
        item = spaced("Conj", reading.cls == "but" and "but", bare)
        yield attach(
            _AFTER_NOUN, "conj", reading, item, replace(node, head="N", dot="conj", result=joined), 0.2
        )


def _bareness(node: Node, result: Reading) -> str:
    """Which kind of noun stands without a determiner, if one does."""
    bare = not node.det and result.cls not in ("pro", "name")
    return spaced("bare", result.cls or result.number) if bare else ""


def _in_adpositional(node: Node, packet: str, reading: Reading, result: Reading) -> Iterator[Move]:
    if node.dot == "conj":
        if reading.cat == "PP" and not reading.wh:
            yield attach(packet, "conjunct", reading, "PP", replace(node, dot="obj"))
    elif reading.cat == "Conj" and node.head and node.dot and not node.inherits:
        yield attach(packet, "conj", reading, "Conj", replace(node, dot="conj"), 0.3)
    elif reading.cat == "P" and not node.head:
        result = replace(result, cls=reading.cls, word=reading.word)
        yield attach(packet, "P", reading, "P", replace(node, head="P", result=result))
    elif reading.cat == "NP" and node.dot != "obj":
        after = replace(node, dot="obj", result=result)
        side = Side("adposition", not node.head)
        yield attach(
            packet, "obj", reading, phrase_item(reading, "acc"), after, 3 * (reading.case == "nom"), side
        )
    elif reading.cat == "Adv" and node.head and not node.dot:  # in here
        after = replace(node, dot="obj", result=result)
        yield attach(packet, "obj", reading, reading.core, after, 0.5 if reading.cls == "place" else 1.2)


def _in_adjectival(node: Node, packet: str, reading: Reading, result: Reading) -> Iterator[Move]:
    if reading.cat == "Adj" and (not node.head or node.dot == "conj"):
        after = replace(node, head="Adj", dot="", result=replace(result, frames=reading.frames))
        yield attach(packet, "Adj", reading, reading.core, after)
    elif _degree(reading) and not node.head:
        yield attach(
            packet,
            "deg",
            reading,
            spaced(reading.core, reading.word),
            replace(node, dot="deg", result=result),
        )
    elif reading.cat == "Conj" and node.head and not node.dot:
        yield attach(packet, "and", reading, "Conj", replace(node, dot="conj"), 0.2)


def other_moves(node: Node, packet: str, first: Cell, second: Next) -> Iterator[Move]:
    assert node.result is not None
    finished = Cell((node.result,))
    if node.cat == "NP":
        yield from _around_noun(node, packet, first, second, node.result)
    elif node.cat == "AP":
        if node.head and not node.dot:
            yield move(Op.CLOSE, "AP end", "", "close", node, cell=finished)
    elif node.dot == "conj":
        yield from open_adpositional(node, packet, first, second)
    elif node.dot != "obj":
        yield from open_noun_phrase(node, packet, first)
        if node.filler and node.head:
            yield drop_trace(packet, node, 0.3)
    elif node.head:
        yield move(Op.CLOSE, "PP end", "", "close", node, cell=finished)


def _around_noun(node: Node, packet: str, first: Cell, second: Next, result: Reading) -> Iterator[Move]:
    if node.dot in ("poss", "det", "pre", "adj") and not node.head:  # Daddy's, any, how many
        item = spaced(node.dot, "alone", result.wh and "wh")
        yield move(
            Op.CLOSE,
            "NP end",
            item,
            "close",
            node,
            1.4 if result.wh or node.dot == "poss" else 2,
            cell=Cell((result,)),
        )
    if not node.head or node.dot == "conj":
        return
    odd = {"pro": 1.0, "name": 0.5}.get(result.cls, 0) + result.wh
    if next_kind(first).adposition:
        cls = next(each.cls for each in first.readings if each.cat == "P")
        cost = 0 if cls == "of" else 0.4 + odd + (cls in ("goal", "agent"))
        yield from open_adpositional(node, packet, first, second, cost, cls)
    if first.readings and node.dot != "rel":
        relative = Node("S", "rel", filler=Reading("NP", agr=result.agr), fresh=True)
        yield move(Op.OPEN, packet, "", "open S rel", replace(node, dot="rel"), 0.4 + odd, child=relative)
    # What follows “and” is built first, so that the cell after it can show whether it is a subject.
    if undecided := second.nominal and any(each.cat == "Conj" for each in first.readings):
        yield shift_attention(node, _AFTER_NOUN, "Conj")
    item = _bareness(node, result)
    if result.agr == AGREEMENT["sg"] | AGREEMENT["pl"]:
        result = replace(result, agr=ANYONE)
    yield move(
        Op.CLOSE,
        "NP end",
        item,
        "close",
        node,
        0.5 * (item == "bare sg") + 0.3 * undecided,
        cell=Cell((result,)),
    )
