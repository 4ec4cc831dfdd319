"""Gen for Basic CV Syllable Theory: every way to syllabify an input, a position or a segment at a time."""

from collections.abc import Iterator
from itertools import combinations
from typing import Literal, NamedTuple

from workbench.core.ot.evaluation.lattice import Gen, Move, State

_CONSTRAINTS = ("Onset", "NoCoda", "Parse", "FillNuc", "FillOns")

_Expected = Literal["syllable", "nucleus", "coda"]


class _Place(NamedTuple):
    """How far a candidate has got."""

    taken: int = 0  # segments of the input
    built: int = 0  # positions of the overt form, if one is given
    expected: _Expected = "syllable"
    last: Literal["nothing", "position", "unparsed"] = "nothing"  # what was written last


class _Position(NamedTuple):
    kind: str  # O, N or D, as in the parser's codes
    segment: str  # what fills it; empty if nothing does
    closes: bool  # the syllable ends with it
    violated: tuple[str, ...] = ()


_NUCLEI = [
    _Position("N", segment, closes, () if segment else ("FillNuc",))
    for segment in ("V", "")
    for closes in (True, False)
]
_POSITIONS: dict[_Expected, list[_Position]] = {
    "syllable": [
        _Position("O", "C", False),
        _Position("O", "", False, ("FillOns",)),
        *(each._replace(violated=("Onset", *each.violated)) for each in _NUCLEI),
    ],
    "nucleus": _NUCLEI,
    "coda": [_Position("D", "C", True, ("NoCoda",))],
}


def _marks(*violated: str) -> list[int]:
    return [violated.count(name) for name in _CONSTRAINTS]


def syllable_gen(input: str, heard: str | None) -> Gen:
    """Build every parse of the input, or only those whose positions are `heard`, as ONOND is for .CV.CVC."""

    def moves(state: State) -> Iterator[Move]:
        at = _Place(*state)
        segment, closing = input[at.taken : at.taken + 1], "⟩" if at.last == "unparsed" else ""
        if not segment and at.expected == "syllable" and at.built == len(heard or ""):
            yield Move(closing, _marks(), None)
        if segment:
            opening = "" if at.last == "unparsed" else "⟨"
            yield Move(opening + segment, _marks("Parse"), at._replace(taken=at.taken + 1, last="unparsed"))
        # Two syllables in a row share the full stop between them.
        before = closing + ("." if at.expected == "syllable" and at.last != "position" else "")
        for each in _POSITIONS[at.expected]:
            if each.segment in ("", segment) and (heard is None or heard.startswith(each.kind, at.built)):
                expected: _Expected = "syllable" if each.closes else "nucleus" if each.kind == "O" else "coda"
                yield Move(
                    before + (each.segment or "□") + ("." if each.closes else ""),
                    _marks(*each.violated),
                    _Place(at.taken + len(each.segment), at.built + 1 if heard else 0, expected, "position"),
                )

    return Gen(_Place(), moves, list(combinations(range(len(_CONSTRAINTS)), 2)))
