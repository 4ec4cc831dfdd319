"""Where a tableau's rows and columns stand."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from itertools import accumulate
from string import ascii_lowercase

from PySide6.QtGui import QFont, QFontMetricsF

from workbench.gui import theme
from workbench.gui.panels.tableau.forms import drawn
from workbench.gui.widgets import small_capitals
from workbench.render.tableau import MOST_ASTERISKS, USUAL_VIEW, Drawing, View


class Metrics:
    """Sizes that hold under every ranking of one tableau. Columns are as wide as their text needs.

    In a `narrow` tableau the headings are turned on end and the marks set closer, so that more columns fit.
    """

    def __init__(
        self,
        drawing: Drawing,
        font: QFont,
        scale: float = 1.0,
        *,
        narrow: bool = False,
        view: View = USUAL_VIEW,
    ) -> None:
        self.narrow, self.view = narrow, view
        self.form_font = theme.form_font(font, scale)
        self.label_font = theme.label_font(font, scale)
        self.heading_font = theme.label_font(font, scale, bold=not narrow)
        self.bold_font = theme.label_font(font, scale, bold=True)
        self.mark_font = theme.symbol_font(font, scale * 1.1)
        self.fatal_font = theme.symbol_font(font, scale * 1.1, bold=True)
        label = QFontMetricsF(self.heading_font).horizontalAdvance
        form = QFontMetricsF(self.form_font).horizontalAdvance
        self.em = em = QFontMetricsF(self.label_font).height()
        self.mark_width = 0.95 * em
        self.row_height = round((1.6 if narrow else 1.85) * em)
        tableau, labels = (
            drawing.tableau,
            [
                small_capitals.width(each.label, self.heading_font)
                if view.small_capitals
                else label(each.label)
                for each in drawing.constraints
            ],
        )
        self.verdict_width = 1.2 * em if view.combination else 0  # for a W or an L beside the marks
        self.letters_width = (
            round(form("mm." if len(tableau) > len(ascii_lowercase) else "m.") + 0.4 * em)
            if view.lettered
            else 0
        )
        self.label_height = (
            max([em, *(labels[each.constraint] for each in drawing.columns)]) + 0.7 * em if narrow else 2 * em
        )
        self.header_height = round(self.label_height + (em if drawing.weighted else 0))
        marks = abs(tableau.violations).max(axis=0, initial=0).clip(2, MOST_ASTERISKS).tolist()
        least = label("−000.0" if narrow else "−000.00") if drawing.weighted else 0
        self.widths = [
            round(
                max(0.5 * em * most + 1.1 * em, least + 0.3 * em)
                if narrow
                else max(width, max((most + 0.6) * self.mark_width, least) + self.verdict_width) + 0.8 * em
            )
            for width, most in zip(labels, marks, strict=True)
        ]
        # Measuring every form would be slow, and the widest is likely to be among those with most letters.
        longest = sorted(
            [*tableau.forms, *("".join(drawn(each)) for each in drawing.accounts if each)], key=len
        )[-12:]
        self.signs_width = self.letters_width + round(3 * em)
        text_width = max(map(form, [drawing.heading, *drawing.beside, *longest]))
        self.forms_width = round(self.signs_width + max(text_width, 4 * em) + 0.8 * em)
        self.figure_width = round(label("Predicted") + 0.6 * em)
        self.stub_width = self.forms_width + self.figure_width * len(drawing.figure_names)
        self.width = self.stub_width + sum(self.widths[each.constraint] for each in drawing.columns)

    def lefts(self, order: Sequence[int]) -> list[float]:
        """The left edge of each constraint's column, in declaration order."""
        lefts = [0.0] * len(self.widths)
        edges = accumulate((self.widths[each] for each in order), initial=self.stub_width)
        for constraint, left in zip(order, edges, strict=False):
            lefts[constraint] = left
        return lefts


@dataclass
class Pose:
    """One frame of a tableau: still, or part way through a scene."""

    drawing: Drawing
    lefts: list[float]
    rows: list[tuple[int, float]]  # the rows in view, each with its distance below the header
    height: float  # of all the rows, in view or not
    sliding: tuple[int, ...] = ()  # constraints on the move, drawn over the others
    settled: bool = True  # False while things move, when shading and fatal marks would mislead
    winner: int | None = None
    loser: int | None = None
    struck: float = 0  # how far the pair's shared marks have been struck out, from 0 to 1
    circled: float = 0
    lit: frozenset[int] = frozenset()
    spotlit: tuple[int, int] | None = None  # a row and a constraint, whose marks are shown in the form
    divider: float | None = None  # a line under the rows that were brought to the top
    compared: int | None = None  # in the comparative view, the winner
    letters: Mapping[int, str] = field(default_factory=dict)  # of the rows, in an export

    @classmethod
    def still(cls, drawing: Drawing, metrics: Metrics, rows: Sequence[int]) -> "Pose":
        lefts = metrics.lefts([each.constraint for each in drawing.columns])
        placed = [(row, float(place * metrics.row_height)) for place, row in enumerate(rows)]
        return cls(drawing, lefts, placed, len(rows) * metrics.row_height)
