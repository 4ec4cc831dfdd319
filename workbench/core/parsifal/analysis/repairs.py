"""The two steps that no schema allows, and that let any string of words have a derivation."""

from collections.abc import Iterator, Mapping

from msgspec.structs import replace

from workbench.core.parsifal.grammar.features import END, PAUSE, Cell
from workbench.core.parsifal.grammar.licences import packet_of
from workbench.core.parsifal.grammar.nodes import Move, Node, Op, attach, move

STRAY, ABANDON = "attach stray", "close unfinished"
_REPAIRING, _PAUSING = -1, -2  # their kinds, which no licensed move has


def repairs(node: Node, first: Cell, costs: Mapping[str, float]) -> Iterator[Move]:
    """Attach the first cell although nothing licenses it, or close a phrase although it is unfinished."""
    if first.readings and (first.readings[0].null or not _begun(node)):
        return
    if first.readings:
        reading = first.readings[first.costs.index(min(first.costs)) if first.costs else 0]
        stray = attach(packet_of(node), "stray", reading, reading.cat, node)
        if node.result is None and first is PAUSE:  # A comma is at home in a clause or a VP.
            yield replace(stray, kind=_PAUSING, cost=costs["adjunction"])
        elif node.result is None or reading.cat not in ("V", "Aux"):  # No NP, PP or AP takes a stray verb.
            yield replace(stray, kind=_REPAIRING, cost=costs["repair"])
    if not first.readings or not (node.kind == "root" or node.just_opened):
        cell = Cell((node.result,)) if node.result else END
        closing = move(Op.CLOSE, f"{node.cat} end", "", ABANDON, replace(node, filler=None), cell=cell)
        yield replace(closing, kind=_REPAIRING, cost=costs["repair"])


def _begun(node: Node) -> bool:
    """Tell whether a node has a daughter or is the sentence itself. Any other was better not opened."""
    if node.cat == "S":
        return not node.just_opened
    return bool(node.head or node.dot or node.outer_verb)
