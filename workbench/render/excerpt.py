"""The part of a tableau that is printed. Whatever is left out, the rest stays true of the whole tableau."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import count, product
from string import ascii_lowercase
from typing import NamedTuple

from workbench.core.ot.bits import members
from workbench.core.wording import counted, listed
from workbench.render.tableau import USUAL_VIEW, Drawing, View

CONTINUED = "Continued below."
_ROWS_ON_A_PAGE = 45


class Excerpt(NamedTuple):
    drawing: Drawing  # with only the columns that are shown
    rows: Sequence[int]
    letters: Mapping[int, str]  # for each row, if they are lettered
    view: View
    remark: str

    def pages(self) -> list["Excerpt"]:
        """Divide the rows into as many parts as it takes for each to fit a page."""
        parts = [
            self._replace(rows=self.rows[first : first + _ROWS_ON_A_PAGE], remark=CONTINUED)
            for first in range(0, len(self.rows), _ROWS_ON_A_PAGE)
        ]
        return [*parts[:-1], parts[-1]._replace(remark=self.remark)]


def excerpt(drawing: Drawing, view: View = USUAL_VIEW, most_columns: int | None = None) -> Excerpt:
    """Past `most_columns`, the constraints that mark none of the rows are left out as well."""
    rows = shown_rows(drawing, view)
    chosen = [
        each.constraint for each in drawing.columns if view.columns is None or each.constraint in view.columns
    ]
    columns = chosen
    if most_columns and len(chosen) > most_columns:
        marked = _marking(drawing, rows)
        columns = [each for each in chosen if each in marked] or chosen[:1]
    letters = dict(zip(rows, _letters(), strict=False)) if view.lettered else {}
    by_harmony = not view.contenders and drawing.index not in view.rows and drawing.optimal.issubset(rows)
    unticked, unmarked = len(drawing.columns) - len(chosen), len(chosen) - len(columns)
    unshown = [
        counted(number, what) + why
        for number, what, why in (
            (
                len(drawing.rows) - len(rows),
                "less harmonic candidate" if by_harmony else "other candidate",
                "",
            ),
            (unmarked, "constraint", " with no marks here"),
            (unticked, "other constraint" if unmarked else "constraint", ""),
        )
        if number
    ]
    remarks = [
        drawing.remark,
        f"Not shown: {listed(unshown)}." if unshown else "",
        *_unshown_optima(drawing, rows),
        *_unshown_marks(drawing, rows, set(columns), letters),
    ]
    return Excerpt(drawing.with_columns(set(columns)), rows, letters, view, " ".join(filter(None, remarks)))


def shown_rows(drawing: Drawing, view: View = USUAL_VIEW) -> list[int]:
    """Return the rows that were picked for this tableau, or else the attested and the most harmonic.

    W and L mean nothing without the winner, so it leads every tableau that has them.
    """
    if picked := view.rows.get(drawing.index):
        rows = [row for row in drawing.rows if drawing.first_row + row in picked]
    else:
        places = {row: place for place, row in enumerate(drawing.rows)}
        wanted = {min(datum.parses, key=places.__getitem__) for datum in drawing.data[: view.most_rows]}
        eligible = _contenders(drawing) if view.contenders else drawing.rows
        others = [row for row in eligible[: view.most_rows] if row not in wanted]
        # An optimum is shown even if what is attested takes up all the room.
        room = max(view.most_rows - len(wanted), 1 if wanted.isdisjoint(drawing.optimal) else 0)
        rows = sorted([*wanted, *others[:room]], key=places.__getitem__)
    if view.compares:
        winner = drawing.winner
        return [winner, *(row for row in rows if row != winner)]
    return rows


def _contenders(drawing: Drawing) -> list[int]:
    from workbench.core.ot.analysis.bounding import winning_sets

    winning = drawing.optimal.union(*map(members, winning_sets(drawing.tableau, drawing.fixed)))
    return [row for row in drawing.rows if row in winning]


def _marking(drawing: Drawing, rows: Sequence[int]) -> set[int]:
    return set(drawing.tableau.violations[rows].nonzero()[1].tolist())


def _letters() -> Iterator[str]:
    """After z. comes aa."""
    return (f"{''.join(each)}." for size in count(1) for each in product(ascii_lowercase, repeat=size))


def _unshown_optima(drawing: Drawing, rows: Sequence[int]) -> Iterator[str]:
    if optima := sorted(drawing.optimal.difference(rows)):
        forms = listed([drawing.tableau.forms[row] for row in optima])
        yield f"☞ belongs to {forms}{' as well' if len(optima) < len(drawing.optimal) else ''}."


def _unshown_marks(
    drawing: Drawing, rows: Sequence[int], shown: set[int], letters: Mapping[int, str]
) -> Iterator[str]:
    """Without these sentences a candidate would seem to lose, or to have its harmony, for no reason."""
    unshown = {each.constraint for each in drawing.columns} - shown
    if drawing.figure_names and unshown & _marking(drawing, rows):
        yield "The figures count every constraint."
    if unshown and (losers := [row for row in rows if unshown.intersection(drawing.fatal(row))]):
        fatal = unshown.intersection(each for row in losers for each in drawing.fatal(row))
        forms = [f"({letters[row].rstrip('.')})" if letters else drawing.tableau.forms[row] for row in losers]
        labels = [each.label for each in drawing.columns if each.constraint in fatal]
        yield f"The columns left out hold fatal marks of {listed(forms)}, under {listed(labels)}."
