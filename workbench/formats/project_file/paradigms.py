"""A table of paradigms and its lexicon, as a project file holds them."""

from workbench.core.errors import InputError
from workbench.core.ot.paradigms.table import Morpheme, Paradigm, Paradigms
from workbench.formats.project_file.common import read_rows, write_rows

_GLOSS, _PINNED = "gloss", "pinned"
_STEM, _AFFIX = "stem", "affix"


def dump(table: Paradigms) -> dict[str, str]:
    """A row that is wholly blank is written with a space, so that it is still a row."""
    rows = [(each.stem.name or " " * (not any(each.cells)), *each.cells) for each in table.rows]
    lexicon = [
        (kind, place, each.underlying, _PINNED * each.pinned)
        for kind, morphemes in ((_AFFIX, table.affixes), (_STEM, table.stems))
        for place, each in enumerate(morphemes, 1)
        if each.underlying or each.pinned
    ]
    headings = (_GLOSS, *(each.name or " " for each in table.affixes))
    return {"paradigms": write_rows([headings, *rows]), "lexicon": write_rows(lexicon)}


def load(paradigms: str, lexicon: str) -> Paradigms:
    """Text editors strip trailing tabs, so a short row is padded."""
    (_, *headings), *rows = [[cell.strip() for cell in row] for row in read_rows(paradigms) if row] or [[""]]
    for number, row in enumerate(rows, 2):
        if len(row) > 1 + len(headings):
            raise InputError(f"paradigms, row {number}: there are more cells than headings")
    morphemes = {_AFFIX: list(map(Morpheme, headings)), _STEM: [Morpheme(row[0]) for row in rows]}
    for number, row in enumerate(filter(None, read_rows(lexicon)), 1):
        kind, place, underlying, pinned, *_ = *row, "", "", ""
        if not place.isdecimal() or not 0 < int(place) <= len(morphemes.get(kind, ())):
            raise InputError(f"lexicon, row {number}: there is no such {_STEM} or {_AFFIX}")
        own = morphemes[kind][int(place) - 1]
        morphemes[kind][int(place) - 1] = Morpheme(own.name, underlying, pinned == _PINNED)
    cells = (tuple(row[1:] + [""] * (1 + len(headings) - len(row))) for row in rows)
    return Paradigms(tuple(morphemes[_AFFIX]), tuple(map(Paradigm, morphemes[_STEM], cells)))
