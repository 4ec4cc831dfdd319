"""Controls that sit in a row over a view."""

from collections.abc import Mapping
from typing import Any

from PySide6.QtWidgets import QComboBox, QHBoxLayout, QWidget

from workbench.gui.widgets.basic import Label

_WIDEST = 16  # letters


class Choice(QComboBox):
    """A menu of values with their titles, which may be users' text and are cut short if they are long."""

    def __init__(self, name: str) -> None:
        super().__init__(maxVisibleItems=20)
        self.setAccessibleName(name)
        self.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        self._titles: dict[Any, str] = {}

    def offer(self, titles: Mapping[Any, str], chosen: Any) -> None:
        """If `chosen` is not among them, the first is shown."""
        if list(titles.items()) != list(self._titles.items()):
            self._titles = dict(titles)
            self.clear()
            for value, title in titles.items():
                self.addItem(title, value)
            self.setMinimumContentsLength(min(_WIDEST, max(map(len, titles.values()), default=0)))
            self.view().setMinimumWidth(self.view().sizeHintForColumn(0) + self.fontMetrics().height())
        self.setCurrentIndex(max(0, self.findData(chosen)))


def control_row(*items: QWidget | str | None) -> QHBoxLayout:
    """A text labels the control after it, and None stands for the room that is left."""
    row = QHBoxLayout()
    for each in items:
        if each is None:
            row.addStretch(1)
        else:
            row.addWidget(Label(each, wrap=False) if isinstance(each, str) else each)
    return row
