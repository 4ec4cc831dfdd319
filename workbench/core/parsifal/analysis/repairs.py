"""The two steps that no schema allows, and that let any string of words have a derivation."""

from collections.abc import Iterator, Mapping

from msgspec.structs import replace

from workbench.core.parsifal.analysis.pricing import K
from workbench.core.parsifal.grammar.features import END, PAUSE, Cell
from workbench.core.parsifal.grammar.licences import packet_of
from workbench.core.parsifal.grammar.nodes import Move, Node, Op, attach, move

STRAY, ABANDON = "attach stray", "close unfinished"


def repairs(node: Node, first: Cell, costs: Mapping[str, float]) -> Iterator[Move]:
    """Attach the first cell although nothing licenses it, or close a phrase although it is unfinished."""
    if first.readings and (first.readings[0].null or not _begun(node)):
        return
    if first.readings:
        reading = first.readings[first.costs.index(min(first.costs)) if first.costs else 0]
        if reading.cat in ("V", "Aux") and node.result:  # A verb is never part of a small phrase.
            reading = None
        # A comma is at home anywhere but within a small phrase.
        cost = K("PA", 0.1) if first is PAUSE and node.result is None else K("RP", 3)
        if reading:
            yield replace(attach(packet_of(node), "stray", reading, reading.cat, node), cost=cost)
    if not first.readings or not (node.kind == "root" or node.just_opened):
        cell = Cell((node.result,)) if node.result else END
        closing = move(Op.CLOSE, f"{node.cat} end", "", ABANDON, replace(node, filler=None), cell=cell)
        yield replace(closing, cost=K("RP", 3))


def _begun(node: Node) -> bool:
    """Tell whether a node has a daughter or is the sentence itself. Any other was better not opened."""
    if node.cat == "S":
        return not node.just_opened
    return bool(node.head or node.dot or node.outer_verb)
