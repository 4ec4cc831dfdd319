"""A form built from the options of a learner or a generator."""

from collections.abc import Iterable, Mapping

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QCheckBox, QComboBox, QFormLayout, QLineEdit, QWidget

from workbench.core.options import Option, Value, written
from workbench.gui.widgets.basic import Label, tooltip, unaccelerated


class OptionsForm(QWidget):
    changed = Signal()

    def __init__(
        self, options: Iterable[Option], values: Mapping[str, Value], *, explained: bool = True
    ) -> None:
        super().__init__()
        self._options = {option.name: option for option in options}
        self.fields: dict[str, QCheckBox | QComboBox | QLineEdit] = {}
        self.form = QFormLayout(self)
        self.form.setContentsMargins(0, 0, 0, 0)
        for name, option in self._options.items():
            field = self.fields[name] = self._field(option, values.get(name, option.default))
            field.setAccessibleName(option.label)
            field.setToolTip(tooltip(option.help))
            if isinstance(field, QCheckBox):
                self.form.addRow(field)
            else:
                self.form.addRow(unaccelerated(option.label), field)
            if explained and option.help:
                explanation = Label(option.help, faint=True)
                explanation.setContentsMargins(0, 0, 0, 6)
                self.form.addRow(explanation)

    def _field(self, option: Option, value: Value) -> QCheckBox | QComboBox | QLineEdit:
        if isinstance(option.default, bool):
            box = QCheckBox(unaccelerated(option.label))
            box.setChecked(value is True)
            box.clicked.connect(self.changed)
            return box
        if option.choices:
            menu = QComboBox()
            for choice, label in option.choices.items():
                menu.addItem(label, choice)
            menu.setCurrentIndex(max(0, menu.findData(value)))
            menu.activated.connect(self.changed)
            return menu
        line = QLineEdit(written(value))
        line.editingFinished.connect(self.changed)
        return line

    def values(self) -> dict[str, Value]:
        """Every option's value. Raises InputError for one that cannot be used."""
        values = {}
        for name, field in self.fields.items():
            option = self._options[name]
            if isinstance(field, QCheckBox):
                values[name] = option.read(field.isChecked())
            else:
                values[name] = option.read(
                    field.currentData() if isinstance(field, QComboBox) else field.text()
                )
        return values

    def merged_into(self, others: Mapping[str, Value]) -> dict[str, Value]:
        """`others` with this form's values. Defaults are left out: learners may share an option's name."""
        kept = {name: value for name, value in others.items() if name not in self._options}
        return kept | {
            name: value for name, value in self.values().items() if value != self._options[name].default
        }
