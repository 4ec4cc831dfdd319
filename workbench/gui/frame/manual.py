"""The manual's pages, as the Help menu shows them."""

from PySide6.QtCore import Qt, QUrl
from PySide6.QtGui import QImage, QTextDocument
from PySide6.QtWidgets import QListWidget, QSplitter, QTextBrowser, QWidget

from workbench.bundled import DOCS
from workbench.gui.widgets.basic import named

# The pages are in the order of the README's table, and a test checks that none is missing.
_PAGES = """
    guide install tutorial-ot tutorial-parsifal window
    paradigms words analysis derivations hidden-structure weighted models phonotactics inspector parsifal
    teaching experiments formats project-file commands api algorithms results architecture licences
"""


class _Browser(QTextBrowser):
    def loadResource(self, kind: int, name: QUrl | str) -> object:
        """Screenshots are wider than the page, and Markdown cannot say how wide to draw them."""
        resource = super().loadResource(kind, name)
        if kind == QTextDocument.ResourceType.ImageResource.value:
            image, ratio = QImage.fromData(resource), self.devicePixelRatio()
            width = min(image.width(), self.viewport().width() - 60)
            image = image.scaledToWidth(round(width * ratio), Qt.TransformationMode.SmoothTransformation)
            image.setDevicePixelRatio(ratio)
            return image
        return resource


class Manual(QSplitter):
    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self.setWindowFlag(Qt.WindowType.Window)
        self.setWindowTitle("Grammar Workbench Manual")
        self._pages = [DOCS / f"{each}.md" for each in _PAGES.split()]
        self.contents = named(QListWidget(), "Contents")
        self.contents.setWordWrap(True)
        self.contents.addItems(
            [page.read_text("utf-8").partition("\n")[0].lstrip("# ") for page in self._pages]
        )
        self.page = named(_Browser(openExternalLinks=True), "Page")
        self.page.document().setDocumentMargin(18)
        self.addWidget(self.contents)
        self.addWidget(self.page)
        self.resize(parent.size() * 0.85)
        self.setSizes([self.width() // 4, 3 * self.width() // 4])
        self.contents.currentRowChanged.connect(self._show_page)
        self.page.sourceChanged.connect(self._follow_link)
        self.show()
        self.contents.setCurrentRow(0)

    def _show_page(self, row: int) -> None:
        if self.page.source().fileName() != self._pages[row].name:
            self.page.setSource(QUrl.fromLocalFile(self._pages[row]))

    def _follow_link(self, url: QUrl) -> None:
        names = [page.name for page in self._pages]
        if url.fileName() in names:
            self.contents.setCurrentRow(names.index(url.fileName()))
