"""X-bar licences for NP, PP and AP. These are built on the stack and dropped back into the buffer."""

from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from msgspec.structs import replace

from workbench.core.parsifal.grammar.features import AGREEMENT, ANY_AGREEMENT, Cell, Reading, spaced
from workbench.core.parsifal.grammar.markedness import (
    CLASH,
    COMMON,
    DEVIANT,
    HIGHLY_MARKED,
    MARGINAL,
    MARKED,
    OCCASIONAL,
    ORDINARY,
    RARE,
    ROUTINE,
    TIE_BREAK,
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

_AFTER_NOUN = "NP after noun"  # the packet for what may follow a noun of any class


class Lookahead(NamedTuple):
    """All that the licences ask about the second cell."""

    nominal: bool = False  # it is a word that could begin an NP
    phrase: bool = False  # it is a finished NP
    adposition: bool = False
    end: bool = False


def _is_degree_word(reading: Reading) -> bool:
    """Tell whether an adverb could modify an adjective, as in “very big” and “how big”."""
    return reading.cat == "Adv" and (reading.cls == "deg" or (reading.wh and not reading.cls))


@lru_cache(maxsize=20_000)
def _nominal_readings(cell: Cell) -> list[Reading]:
    return [each for each in cell.readings if each.cat in ("Det", "Adj", "N") or _is_degree_word(each)]


@lru_cache(maxsize=20_000)
def lookahead(cell: Cell) -> Lookahead:
    cats = {each.cat for each in cell.readings}
    return Lookahead(bool(_nominal_readings(cell)), "NP" in cats, "P" in cats, not cats)


def packet(node: Node) -> str:
    return spaced(node.cat, node.head, node.dot) if node.head or node.dot else f"{node.cat} start"


def open_noun_phrase(node: Node, packet: str, first: Cell, cost: float = 0) -> Iterator[Move]:
    if starters := _nominal_readings(first):
        item = "wh" if all(each.wh for each in starters) else ""
        yield move(Op.OPEN, packet, item, "open NP", node, cost, child=Node("NP", result=Reading("NP")))


def open_adpositional(
    node: Node, packet: str, first: Cell, second: Lookahead, cost: float = 0, item: str = ""
) -> Iterator[Move]:
    """Open a PP at a preposition, or at an NP that a postposition follows."""
    here = lookahead(first)
    if here.adposition or (here.phrase and second.adposition):
        # Nothing is extracted from inside a noun phrase.
        filler = node.filler if node.cat == "VP" and needs_gap(node) else None
        child = Node("PP", filler=filler, inherits=filler is not None, result=Reading("PP"))
        yield move(Op.OPEN, packet, "NP" if here.phrase else item, "open PP", node, cost, child=child)


def open_adjectival(node: Node, packet: str) -> Move:
    return move(Op.OPEN, packet, "", "open AP", node, child=Node("AP", result=Reading("AP")))


def shift_attention(node: Node, packet: str, item: str) -> Move:
    child = Node("NP", result=Reading("NP"))
    return move(Op.SHIFT, packet, item, "shift attention", node, child=child)


def attachments(node: Node, packet: str, reading: Reading, second: Lookahead) -> Iterator[Move]:
    assert node.result is not None
    result = node.result
    if reading.wh or reading.topic:  # These features percolate from any daughter to the phrase.
        result = replace(result, wh=result.wh or reading.wh, topic=result.topic or reading.topic)
    if node.cat == "NP" and not node.head and (reading.wh or reading.expletive):
        result = replace(result, word=reading.word, expletive=reading.expletive)
    if node.cat == "PP":
        yield from _in_adpositional(node, packet, reading, result)
    elif node.cat == "AP":
        yield from _in_adjectival(node, packet, reading, result)
    elif node.dot == "conj":
        if reading.cat == "NP":
            yield _second_conjunct(node, packet, reading, result)
    else:
        yield from _modifiers(node, packet, reading, result)
        if node.head:
            yield from _after_noun(node, packet, reading, result, second)
        else:
            yield from _noun(node, packet, reading, result)


def _second_conjunct(node: Node, packet: str, reading: Reading, result: Reading) -> Move:
    agr = reading.agr if result.agr == ANY_AGREEMENT else result.agr
    both = replace(result if result.case else reading, agr=agr, wh=result.wh)
    both = both if both.case else replace(both, cls="")
    item = spaced("NP", result.case and reading.case not in ("", result.case) and "clash")
    after = replace(node, head="N", dot="conjunct", result=both, det=True)
    return attach(packet, "conjunct", reading, item, after)


def _agreeing(result: Reading, reading: Reading) -> tuple[Reading, bool]:
    """Give a phrase the agreement and case of one more word, and tell whether the two clash."""
    shared = result.agr & reading.agr
    return replace(result, agr=shared or reading.agr, case=reading.case or result.case), not shared


def _modifiers(node: Node, packet: str, reading: Reading, result: Reading) -> Iterator[Move]:
    """Attach a determiner, an adjective or a degree word, on either side of the noun."""
    if node.dot in ("pp", "rel", "conjunct"):
        return
    before = not node.head
    cost = HIGHLY_MARKED if result.cls in ("pro", "name") else 0
    leftmost = node.dot in ("", "det", "pre") or (node.dot == "deg" and bool(reading.cls))  # how many
    if reading.cat == "Det" and (leftmost or not before):
        agreed, clash = _agreeing(result, reading)
        predeterminer = reading.cls == "pre" and before  # all the boys
        after = replace(
            node, dot="pre" if predeterminer else "det", det=node.det or not predeterminer, result=agreed
        )
        if node.det:
            cost += VERY_MARGINAL
        if clash:
            cost += CLASH
        item = spaced(reading.core, clash and "clash")
        yield attach(packet, "det", reading, item, after, cost, Side("determiner", before))
    elif reading.cat == "Adj":
        after = replace(node, dot="adj", result=result)
        yield attach(packet, "adj", reading, reading.core, after, cost + TIE_BREAK, Side("adjective", before))
    elif reading.cat == "Conj" and before and node.dot == "adj":
        yield attach(packet, "and", reading, "Conj", replace(node, dot="and"), OCCASIONAL)
    elif _is_degree_word(reading) and before:
        item, after = spaced(reading.core, reading.word), replace(node, dot="deg", result=result)
        yield attach(
            "NP before noun", "deg", reading, item, after, ORDINARY if reading.cls == "deg" else RARE
        )


def _noun(node: Node, packet: str, reading: Reading, result: Reading) -> Iterator[Move]:
    """Attach a noun as the head, or as a numeral or the first part of a compound."""
    if reading.cat != "N" or node.dot in ("deg", "and"):
        return
    agreed, clash = _agreeing(result, reading)
    cls = "" if reading.cls == "mass" else reading.cls
    item = spaced("N", cls, reading.wh and "wh")
    clash_cost = CLASH if clash else 0
    # Pronouns and names take no modifiers, though one name may follow another.
    modified_cost = 0.0
    if cls == "pro" and node.dot:
        modified_cost = DEVIANT
    elif cls == "name" and node.dot not in ("", "name"):
        modified_cost = HIGHLY_MARKED
    after = replace(node, head=f"N.{cls}" if cls else "N", dot="", result=replace(agreed, cls=reading.cls))
    yield attach(packet, "N", reading, spaced(item, clash and "clash"), after, modified_cost + clash_cost)

    if cls == "pro" or reading.case not in ("", "gen"):
        return
    if cls == "num":
        after = replace(node, dot="num", det=True, result=agreed)
        yield attach(packet, "num", reading, spaced(item, clash and "clash"), after, ROUTINE + clash_cost)
    else:
        item, cost = spaced(item, reading.number == "pl" and "pl"), MARKED + modified_cost
        if item == "N pl":  # The first noun of a compound is seldom plural.
            cost += OCCASIONAL
        yield attach(
            packet, "noun", reading, item, replace(node, dot="name" if cls == "name" else "noun"), cost
        )


def _after_noun(
    node: Node, packet: str, reading: Reading, result: Reading, second: Lookahead
) -> Iterator[Move]:
    """Attach a possessive marker, a PP or a coordinator."""
    # A possessor or first conjunct is never closed, so here is where a missing determiner shows.
    bare_singular = _bare_noun(node, result) == "bare sg"
    if reading.cat == "Poss" and node.dot not in ("pp", "rel"):
        possessed = Node("NP", dot="poss", det=True, result=Reading("NP", wh=result.wh))
        item = spaced(reading.core, bare_singular and "bare sg")
        if result.cls == "pro":
            yield attach("NP N.pro", "poss", reading, item, possessed, MARKED)
        else:
            yield attach(_AFTER_NOUN, "poss", reading, item, possessed)
    elif reading.cat == "PP":
        yield attach(packet, "pp", reading, phrase_item(reading, ""), replace(node, dot="pp"))
    elif reading.cat == "Conj" and second.phrase:
        # Alternatives agree as the last of them does, so their number is left open until then.
        conjoined = replace(result, agr=ANY_AGREEMENT if reading.cls == "or" else AGREEMENT["pl"])
        item = spaced("Conj", reading.cls == "but" and "but", bare_singular and "bare sg")
        after = replace(node, head="N", dot="conj", result=conjoined)
        yield attach(_AFTER_NOUN, "conj", reading, item, after, ROUTINE)


def _bare_noun(node: Node, result: Reading) -> str:
    """Describe a common noun that has no determiner, as “bare sg” or “bare mass”. Any other gives ""."""
    bare = not node.det and result.cls not in ("pro", "name")
    return spaced("bare", result.cls or result.number) if bare else ""


def _in_adpositional(node: Node, packet: str, reading: Reading, result: Reading) -> Iterator[Move]:
    if node.dot == "conj":
        if reading.cat == "PP" and not reading.wh:
            yield attach(packet, "conjunct", reading, "PP", replace(node, dot="obj"))
    elif reading.cat == "Conj" and node.head and node.dot and not node.inherits:
        yield attach(packet, "conj", reading, "Conj", replace(node, dot="conj"), COMMON)
    elif reading.cat == "P" and not node.head:
        result = replace(result, cls=reading.cls, word=reading.word)
        yield attach(packet, "P", reading, "P", replace(node, head="P", result=result))
    elif reading.cat == "NP" and node.dot != "obj":
        after = replace(node, dot="obj", result=result)
        cost = DEVIANT if reading.case == "nom" else 0
        side = Side("adposition", not node.head)
        yield attach(packet, "obj", reading, phrase_item(reading, "acc"), after, cost, side)
    elif reading.cat == "Adv" and node.head and not node.dot:  # in here
        after = replace(node, dot="obj", result=result)
        yield attach(
            packet, "obj", reading, reading.core, after, OCCASIONAL if reading.cls == "place" else RARE
        )


def _in_adjectival(node: Node, packet: str, reading: Reading, result: Reading) -> Iterator[Move]:
    if reading.cat == "Adj" and (not node.head or node.dot == "conj"):
        after = replace(node, head="Adj", dot="", result=replace(result, frames=reading.frames))
        yield attach(packet, "Adj", reading, reading.core, after)
    elif _is_degree_word(reading) and not node.head:
        after = replace(node, dot="deg", result=result)
        yield attach(packet, "deg", reading, spaced(reading.core, reading.word), after)
    elif reading.cat == "Conj" and node.head and not node.dot:
        yield attach(packet, "and", reading, "Conj", replace(node, dot="conj"), ROUTINE)


def other_moves(node: Node, packet: str, first: Cell, second: Lookahead) -> Iterator[Move]:
    assert node.result is not None
    finished = Cell((node.result,))
    if node.cat == "NP":
        if not node.head:
            yield from _close_without_noun(node, node.result)
        elif node.dot != "conj":
            yield from _extend_or_close(node, packet, first, second, node.result)
    elif node.cat == "AP":
        if node.head and not node.dot:
            yield move(Op.CLOSE, "AP end", "", "close", node, cell=finished)
    elif node.dot == "conj":
        yield from open_adpositional(node, packet, first, second)
    elif node.dot != "obj":
        yield from open_noun_phrase(node, packet, first)
        if node.filler and node.head:  # a stranded preposition
            yield drop_trace(packet, node, COMMON)
    elif node.head:
        yield move(Op.CLOSE, "PP end", "", "close", node, cell=finished)


def _close_without_noun(node: Node, result: Reading) -> Iterator[Move]:
    """Close an NP such as “Daddy's”, “any” or “how many”."""
    if node.dot in ("poss", "det", "pre", "adj"):
        item = spaced(node.dot, "alone", result.wh and "wh")
        cost = VERY_RARE if result.wh or node.dot == "poss" else MARGINAL
        yield move(Op.CLOSE, "NP end", item, "close", node, cost, cell=Cell((result,)))


def _extend_or_close(
    node: Node, packet: str, first: Cell, second: Lookahead, result: Reading
) -> Iterator[Move]:
    """After the noun, open a PP, a relative clause or a second conjunct, or close the NP."""
    # Pronouns, names and wh-phrases are seldom modified.
    modified_cost = {"pro": MARKED, "name": OCCASIONAL}.get(result.cls, 0)
    if result.wh:
        modified_cost += MARKED
    if lookahead(first).adposition:
        cls = next(each.cls for each in first.readings if each.cat == "P")
        cost = 0 if cls == "of" else ORDINARY + modified_cost
        if cls in ("goal", "agent"):  # These belong to the verb.
            cost += MARKED
        yield from open_adpositional(node, packet, first, second, cost, cls)
    if first.readings and node.dot != "rel":
        relative = Node("S", "rel", filler=Reading("NP", agr=result.agr), just_opened=True)
        after = replace(node, dot="rel")
        yield move(Op.OPEN, packet, "", "open S rel", after, ORDINARY + modified_cost, child=relative)

    item = _bare_noun(node, result)
    cost = OCCASIONAL if item == "bare sg" else 0
    if second.nominal and any(each.cat == "Conj" for each in first.readings):
        # What follows “and” is built first, so that the cell after it can show whether it is a subject.
        yield shift_attention(node, _AFTER_NOUN, "Conj")
        cost += COMMON
    if result.agr == AGREEMENT["sg"] | AGREEMENT["pl"]:
        result = replace(result, agr=ANY_AGREEMENT)
    yield move(Op.CLOSE, "NP end", item, "close", node, cost, cell=Cell((result,)))
