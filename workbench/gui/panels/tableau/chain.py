"""The live tableaux of a derivation, one under another."""

from functools import partial

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QPalette
from PySide6.QtWidgets import QFrame, QScrollArea, QVBoxLayout, QWidget

from workbench.core.ot.grammars.base import Grammar
from workbench.core.ot.grammars.ranking import Ranking
from workbench.core.ot.tableau import Candidate
from workbench.gui import theme
from workbench.gui.panels.tableau.scene import Scene
from workbench.gui.panels.tableau.view import TableauView
from workbench.gui.widgets.basic import Gloss, Label, named
from workbench.render.derivation import Chain, Link
from workbench.render.tableau import Drawing


class ChainView(QWidget):
    """Each signal is that of a `TableauView`, with the link that it came from in front."""

    column_moved = Signal(object, int, int, bool)
    row_chosen = Signal(object, int)
    cell_chosen = Signal(object, int, int)
    copy_wanted = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.links: list[Link] = []
        self.views: list[TableauView] = []
        self.remarks: list[Label] = []
        self.line = named(Gloss(scale=1.15), "Derivation")
        self.line.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        self.scroller = QScrollArea(widgetResizable=True)
        self.scroller.setFrameShape(QFrame.Shape.NoFrame)
        self.scroller.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.scroller.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        # A bar that came and went would change the width, and so the height of what it scrolls.
        self.scroller.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOn)
        self.scroller.setWidget(page := QWidget())
        page.setBackgroundRole(QPalette.ColorRole.Base)
        self._column = QVBoxLayout(page)
        self._column.addStretch()
        layout = QVBoxLayout(self)
        layout.addWidget(self.line)
        layout.addWidget(self.scroller, 1)
        for each in (layout, self._column):
            each.setContentsMargins(0, 0, 0, 0)
            each.setSpacing(6)

    def _add_view(self) -> None:
        view, remark, place = TableauView(), Label(faint=True), len(self.views)
        view.chained = True
        for name in ("column_moved", "row_chosen", "cell_chosen"):
            getattr(view, name).connect(partial(self._pass_on, name, place))
        view.copy_wanted.connect(self.copy_wanted)
        self.views.append(view)
        self.remarks.append(remark)
        for widget in (view, remark):
            self._column.insertWidget(self._column.count() - 1, widget)

    def _pass_on(self, name: str, place: int, *arguments: object) -> None:
        getattr(self, name).emit(self.links[place], *arguments)

    def show_chain(self, chain: Chain, model: TableauView, before: Grammar | None, milliseconds: int) -> None:
        """The tableaux look as the `model` does. Their columns slide from where they were `before`."""
        if not chain.links or not self.links or chain.links[0].stage != self.links[0].stage:
            self.scroller.verticalScrollBar().setValue(0)
        self.links = chain.links
        self.line.setText(chain.line)
        self.line.setFont(theme.form_font(theme.base_font(), 2 if model.fills else 1.15))
        while len(self.views) < len(self.links):
            self._add_view()
        for place, (view, remark) in enumerate(zip(self.views, self.remarks, strict=True)):
            view.setVisible(place < len(self.links))
            remark.setText(self.links[place].drawing.remark if place < len(self.links) else "")
            remark.setVisible(bool(remark.text()))
            if place < len(self.links):
                view.comparative, view.fills = model.comparative, model.fills
                view.show_scene(*_scene(self.links[place], before, milliseconds))

    def scroll_on(self, steps: int) -> bool:
        """Bring the next tableau to the top, or the one before, and say whether there was any way to go."""
        bar = self.scroller.verticalScrollBar()
        before, tops = bar.value(), [each.y() for each in self.views[: len(self.links)]]
        if steps > 0:
            bar.setValue(min((each for each in tops if each > before), default=bar.maximum()))
        else:
            bar.setValue(max((each for each in tops if each < before), default=0))
        return bar.value() != before

    def light(self, link: Link, candidate: Candidate) -> None:
        view = self.views[self.links.index(link)]
        view.show_scene(
            Scene(link.drawing, link.drawing, lit=frozenset([link.drawing.tableau.row(candidate)]))
        )
        self._column.activate()
        self.scroller.ensureWidgetVisible(view)


def _scene(link: Link, before: Grammar | None, milliseconds: int) -> tuple[Scene, int]:
    stage, problem, after = link
    earlier = before.hierarchies(stage.level + 1)[stage.level] if before and milliseconds else None
    if earlier in (None, after.evaluation.hierarchy):
        return Scene(after, after), 0
    assert earlier
    start = Drawing(problem, 0, Ranking(earlier), rows_of=after)
    start.heading = after.heading
    return Scene(start, after), milliseconds
