"""The inspector's words for the parser's states and actions."""

from typing import NamedTuple

from workbench.core.parsifal.explanation.checks import Check
from workbench.core.parsifal.explanation.story import Scene, by_place
from workbench.core.parsifal.grammar.features import Cell, spaced
from workbench.core.parsifal.grammar.rules import in_order
from workbench.core.parsifal.learning.steps import LEARNED, PARSED, TOO_HARD, WAITED
from workbench.core.parsifal.parser.rejection import spoken
from workbench.render.tree import dotted


class Verdict(NamedTuple):
    text: str
    good: bool | None


OUTCOMES = {
    PARSED: Verdict("✓ Parsed", True),
    LEARNED: Verdict("+ Learned", None),
    WAITED: Verdict("… Waited", None),
    TOO_HARD: Verdict("✗ Too hard", False),
}
ACCEPTED, REJECTED = Verdict("✓ Accepted", True), Verdict("✗ Rejected", False)
PLACES = {"1": "cell 1", "2": "cell 2", "3": "cell 3", "node": "node", "above": "above"}


def cell_features(cell: Cell) -> str:
    """`Aux modal fin`; for an ambiguous word, only what tells its readings apart."""
    readings = cell.readings
    if len(readings) == 1:
        return spaced(readings[0].cat, readings[0].features, readings[0].null.endswith("trace") and "trace")
    if len(cats := dict.fromkeys(each.cat for each in readings)) == 1:
        return spaced(
            *cats, "/".join(dict.fromkeys(filter(None, (each.form or each.cls for each in readings))))
        )
    return " or ".join(cats)


def five_cells(scene: Scene) -> list[str]:
    """The three cells of the buffer, the current node and the one above it, each in a word or two."""
    texts = [*map(spoken, scene.buffer), "", "", ""][:3]
    above = scene.stack[-2].label if len(scene.stack) > 1 else ""
    return [
        text[:11] + "…" if len(text) > 12 else text or "–" for text in (*texts, scene.stack[-1].label, above)
    ]


def why_not(check: Check) -> str:
    """Why a rule does not fire, with the features that its pattern misses gathered by cell."""
    if check.fires:
        return "it would fire, and would be wrong"
    needs = "; ".join(
        f"{' '.join(names)} in {PLACES[place]}" for place, names in by_place(check.missing).items() if names
    )
    return check.why.replace(", ".join(in_order(check.missing)), needs)


def state_in_words(scene: Scene) -> str:
    """What the stage shows, for a screen reader."""
    cells = "; ".join(
        f"{spoken(item)} ({cell_features(cell)})"
        for item, cell in zip(scene.buffer, scene.cells, strict=False)
    )
    parts = [f"Buffer: {cells or 'empty'}."]
    if scene.upcoming:
        parts.append(f"To come: {' '.join(scene.upcoming)}.")
    if scene.packet:
        parts.append(f"Stack: {'; '.join(map(dotted, scene.stack))}. Packet: {scene.packet}.")
    return " ".join([*parts, f"Tree: {scene.tree.bracketing()}"])
