"""The settings of the chosen learner."""

from PySide6.QtWidgets import QDialog, QDialogButtonBox, QFrame, QScrollArea, QSpinBox, QVBoxLayout, QWidget

from workbench.core.errors import InputError
from workbench.gui.controller import AnyController
from workbench.gui.widgets.basic import Banner, Heading, Label
from workbench.gui.widgets.options_form import OptionsForm


class SettingsDialog(QDialog):
    def __init__(self, controller: AnyController, parent: QWidget) -> None:
        super().__init__(parent)
        self.setWindowTitle("Learner Settings")
        self._controller, document = controller, controller.document
        learner = document.learners()[document.learner_name]
        self.options = OptionsForm(learner.options, document.settings.options)
        self.trials = QSpinBox(maximum=2_000_000_000)
        self.trials.setSpecialValueText("As many as the learner needs")
        self.trials.setGroupSeparatorShown(True)
        self.trials.setValue(min(document.settings.trials or 0, self.trials.maximum()))
        self.options.form.insertRow(0, "&Data to present", self.trials)
        scroller = QScrollArea(widgetResizable=True)
        scroller.setFrameShape(QFrame.Shape.NoFrame)
        scroller.setWidget(self.options)
        self.banner = Banner()
        self.buttons = QDialogButtonBox(
            QDialogButtonBox.StandardButton.Ok | QDialogButtonBox.StandardButton.Cancel
        )
        self.buttons.accepted.connect(self.accept)
        self.buttons.rejected.connect(self.reject)
        layout = QVBoxLayout(self)
        for widget in (
            Heading(learner.title, 1.2),
            Label(learner.summary),
            scroller,
            self.banner,
            self.buttons,
        ):
            layout.addWidget(widget)
        width = max(self.fontMetrics().averageCharWidth() * 80, self.options.minimumSizeHint().width() + 50)
        wanted = max(self.options.heightForWidth(width - 50), self.options.minimumSizeHint().height())
        self.resize(width, min(wanted + 10 * self.fontMetrics().height(), parent.window().height() - 40))

    def accept(self) -> None:
        try:
            options = self.options.merged_into(self._controller.document.settings.options)
        except InputError as error:
            self.banner.say(str(error), error=True)
            return
        self._controller.change_settings(
            "Change Settings", options=options, trials=self.trials.value() or None
        )
        super().accept()
