"""Colours and fonts. Painted views ask for them each time they paint, and so follow a change of theme."""

import os
import sys
from dataclasses import dataclass, fields
from functools import cache
from pathlib import Path
from string import Template
from typing import Any

from PySide6.QtCore import QEvent, QSize, QStandardPaths, Qt
from PySide6.QtGui import QColor, QFont, QFontDatabase, QFontMetrics, QPalette
from PySide6.QtWidgets import QApplication

from workbench.bundled import RESOURCES

USUAL_SIZE = QSize(1500, 920)
_LINES_ON_A_SLIDE = 24


@dataclass(frozen=True)
class Colours:
    window: QColor
    paper: QColor
    ink: QColor
    faint: QColor  # secondary text
    rule: QColor  # light lines
    shade: QColor
    accent: QColor
    accent_wash: QColor
    good: QColor
    good_wash: QColor
    bad: QColor
    bad_wash: QColor
    note_wash: QColor
    series: tuple[QColor, ...]  # for curves; distinct to colour-blind readers


def _colours(named: str, series: str) -> Colours:
    values: list[Any] = [*map(QColor, named.split()), tuple(map(QColor, series.split()))]
    return Colours(*values)


LIGHT = _colours(
    "#f1f2f5 #ffffff #1b1e24 #5d6572 #c9cdd6 #e3e5ea #1f5fbf #e2ecfb #16733a #dff3e4 #b3261e #fbe6e3 #fff6d9",
    "#0072b2 #d55e00 #009e73 #b5558c #b8860b #3d3d3d #6f4ad1",
)
DARK = _colours(
    "#24272d #181a1f #e8eaee #a2a9b5 #464b55 #30343c #7fb0ff #24344f #6fd391 #1d3a28 #ff968c #472725 #3d3720",
    "#56b4e9 #ff8c42 #3fd0a2 #e79ac5 #f0e442 #d0d0d0 #a98cff",
)


def colours() -> Colours:
    return DARK if QApplication.palette().base().color().lightness() < 128 else LIGHT


@cache
def load_fonts() -> None:
    folders = [str(RESOURCES / "fonts")]
    # Pictures are painted with no screen. On Windows Qt then knows none of the system's fonts, and complains
    # unless it is given a folder to look in.
    if sys.platform == "win32" and QApplication.platformName() == "offscreen":
        os.environ.setdefault("QT_QPA_FONTDIR", folders[0])
        folders += QStandardPaths.standardLocations(QStandardPaths.StandardLocation.FontsLocation)
    for folder in folders:
        for path in Path(folder).glob("*.[ot]t[fc]"):
            QFontDatabase.addApplicationFont(str(path))


def form_font(base: QFont, scale: float = 1.0) -> QFont:
    """For linguistic forms. Charis places stacked accents well, and DejaVu has the symbols that it lacks."""
    font = QFont(base)
    font.setFamilies(["Charis SIL", "DejaVu Sans"])
    font.setPointSizeF(base.pointSizeF() * 1.2 * scale)
    return font


def label_font(base: QFont, scale: float = 1.0, *, bold: bool = False) -> QFont:
    font = QFont(base)
    font.setPointSizeF(base.pointSizeF() * scale)
    font.setBold(bold)
    return font


def symbol_font(base: QFont, scale: float = 1.0, *, bold: bool = False) -> QFont:
    font = label_font(base, scale, bold=bold)
    font.setFamilies(["DejaVu Sans"])
    return font


@cache
def _system_font() -> QFont:
    font = QApplication.font()
    font.setFamilies([font.family(), "DejaVu Sans", "Charis SIL"])
    font.setPointSizeF(max(font.pointSizeF(), 9.5))
    return font


def apply(appearance: str = "system", zoom: float = 1.0) -> None:
    """`appearance` is light, dark or system."""
    application = QApplication.instance()
    assert isinstance(application, QApplication)
    load_fonts()
    if not application.styleSheet():  # Nothing has been applied yet.
        application.setStyle("Fusion")
        # Without this, a widget under a style sheet keeps the font and the palette that it was made with.
        application.setAttribute(Qt.ApplicationAttribute.AA_UseStyleSheetPropagationInWidgetStyles)
    system_dark = application.styleHints().colorScheme() == Qt.ColorScheme.Dark
    application.setPalette(
        palette(DARK if appearance == "dark" or (appearance == "system" and system_dark) else LIGHT)
    )
    if application.styleSheet() != (sheet := _style_sheet(colours())):
        application.setStyleSheet(sheet)
    application.setFont(label_font(_system_font(), zoom))
    for widget in application.allWidgets():
        # Qt does not tell those with a font of their own.
        if widget.testAttribute(Qt.WidgetAttribute.WA_SetFont):
            application.sendEvent(widget, QEvent(QEvent.Type.ApplicationFontChange))


def _style_sheet(chosen: Colours) -> str:
    named = {each.name: getattr(chosen, each.name).name() for each in fields(chosen) if each.name != "series"}
    # The tick is white, so in either theme it stands on the light theme's deeper blue.
    named |= {"tick": (RESOURCES / "icons" / "tick.svg").as_posix(), "ticked": LIGHT.accent.name()}
    return Template((RESOURCES / "style.qss").read_text("utf-8")).substitute(named)


def palette(chosen: Colours) -> QPalette:
    result, role = QPalette(chosen.window, chosen.window), QPalette.ColorRole
    for colour, roles in (
        (chosen.paper, (role.Base, role.ToolTipBase, role.HighlightedText)),
        (chosen.window, (role.AlternateBase,)),
        (chosen.ink, (role.Text, role.WindowText, role.ButtonText, role.ToolTipText)),
        (chosen.faint, (role.PlaceholderText,)),
        (chosen.accent, (role.Highlight, role.Link, role.Accent)),
        (chosen.rule, (role.Mid,)),
    ):
        for each in roles:
            result.setColor(each, colour)
    dimmed = QColor(chosen.faint)
    dimmed.setAlpha(150)
    for each in (role.Text, role.WindowText, role.ButtonText):
        result.setColor(QPalette.ColorGroup.Disabled, each, dimmed)
    return result


def base_metrics() -> QFontMetrics:
    return QFontMetrics(base_font())


def presented_font(height: int) -> QFont:
    """Return a font that can be read from the back of a room, on a screen of this height."""
    return label_font(base_font(), max(1.0, height / _LINES_ON_A_SLIDE / base_metrics().height()))


def base_font() -> QFont:
    return QApplication.font()
