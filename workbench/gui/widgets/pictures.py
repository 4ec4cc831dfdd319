"""Anything that can paint itself, as SVG, PDF or PNG."""

import math
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from PySide6.QtCore import QBuffer, QMarginsF, QRectF, QSizeF, Qt
from PySide6.QtGui import QGuiApplication, QImage, QPageSize, QPainter, QPdfWriter
from PySide6.QtSvg import QSvgGenerator
from PySide6.QtWidgets import QWidget

from workbench.core.errors import InputError
from workbench.formats.atomic import write_file
from workbench.gui.widgets.dialogs import ask_save_path, show_error

FILTERS = ["PDF picture (*.pdf)", "SVG picture (*.svg)", "PNG picture (*.png)"]
_SCALE, _MOST_PIXELS = 3, 60_000_000
_PIXELS_OF_A_PAGE = 9_000_000  # at 300 dots an inch


class Picture(NamedTuple):
    """`paint` draws for paper, with `theme.LIGHT`, inside `size`, in the screen's units."""

    size: QSizeF
    paint: Callable[[QPainter], None]

    def image(self, scale: float = _SCALE) -> QImage:
        scale = min(scale, self._scale_for(_MOST_PIXELS))
        image = QImage((self.size * scale).toSize(), QImage.Format.Format_RGB32)
        image.setDevicePixelRatio(scale)
        image.fill(Qt.GlobalColor.white)
        self._paint_on(image)
        for set_resolution in (image.setDotsPerMeterX, image.setDotsPerMeterY):
            set_resolution(round(_dots_per_inch() * scale / 0.0254))
        return image

    def _scale_for(self, pixels: int) -> float:
        return math.sqrt(pixels / max(1, self.size.width() * self.size.height()))

    def encoded(self, suffix: str) -> bytes:
        buffer = QBuffer()
        buffer.open(QBuffer.OpenModeFlag.WriteOnly)
        if suffix == ".png":
            self.image().save(buffer, "PNG")  # type: ignore[call-overload]
        elif suffix == ".svg":
            svg = QSvgGenerator()
            svg.setOutputDevice(buffer)
            svg.setResolution(_dots_per_inch())
            svg.setSize(self.size.toSize())
            svg.setViewBox(QRectF(0, 0, self.size.width(), self.size.height()))
            self._paint_on(svg)
        elif suffix == ".pdf":
            pdf = QPdfWriter(buffer)
            pdf.setResolution(_dots_per_inch())
            exact = QPageSize.SizeMatchPolicy.ExactMatch
            pdf.setPageSize(QPageSize(self.size / _dots_per_inch(), QPageSize.Unit.Inch, "", exact))
            pdf.setPageMargins(QMarginsF())
            self._paint_on(pdf)
        else:
            raise InputError(f"a picture is saved as .pdf, .svg or .png, not as “{suffix}”")
        return bytes(buffer.data().data())

    def _paint_on(self, device: QImage | QSvgGenerator | QPdfWriter) -> None:
        with QPainter(device) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            self.paint(painter)

    def write(self, path: Path) -> None:
        write_file(path, self.encoded(path.suffix.lower()))

    def copy(self) -> None:
        """More pixels than a page has would only hold the window, but it is never coarser than the screen."""
        scale = max(1, min(_SCALE, self._scale_for(_PIXELS_OF_A_PAGE)))
        QGuiApplication.clipboard().setImage(self.image(scale))


def _dots_per_inch() -> int:
    """That of the screen, on which the picture's text was measured."""
    return round(QGuiApplication.primaryScreen().logicalDotsPerInch())


def save_as(parent: QWidget, name: str, filters: list[str], write: Callable[[Path], object]) -> None:
    """Ask where to export something, write it, and report a failure."""
    if path := ask_save_path(parent, "Export", name, filters):
        try:
            write(path)
        except InputError as error:
            show_error(parent, "Nothing was exported.", str(error))


def save_picture(parent: QWidget, name: str, picture: Picture) -> None:
    save_as(parent, name, FILTERS, picture.write)
