"""Notes in Markdown. A project may come from anyone, so showing them fetches nothing and runs no HTML."""

import re

from PySide6.QtCore import QEvent, QUrl
from PySide6.QtGui import QDesktopServices, QTextDocument
from PySide6.QtWidgets import QFrame, QTextBrowser

_Feature = QTextDocument.MarkdownFeature
_FEATURES = _Feature.MarkdownDialectGitHub | _Feature.MarkdownNoHTML
_FOLLOWED = ("http", "https", "mailto")
_SINGLE_LINE_BREAK = re.compile(r"(?<=[^\n])\n(?=[^\n])")
_IMAGE_MARK = re.compile(r"!(?=\[[^\[\]]*\]\()")


class Markdown(QTextBrowser):
    def __init__(self, name: str) -> None:
        super().__init__(openLinks=False)
        self.setAccessibleName(name)
        self.setTabChangesFocus(True)
        self._text = ""
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.document().setDocumentMargin(8)
        self.anchorClicked.connect(self._follow)

    def show_text(self, text: str) -> None:
        if text != self._text:
            self._text = text
            self._render()

    def _render(self) -> None:
        # People expect a line to end where they ended it. An image becomes a link, which waits for a click.
        text = _SINGLE_LINE_BREAK.sub("  \n", self._text)
        text = _IMAGE_MARK.sub("", text)
        # Any other such pair, as in *![+nasal], is kept apart by a sign that has no width.
        self.document().setMarkdown(text.replace("![", "!\N{WORD JOINER}["), _FEATURES)

    def loadResource(self, kind: int, name: QUrl | str) -> object:
        return b""  # Given nothing at all, Qt would look for the file itself.

    def _follow(self, url: QUrl) -> None:
        if url.scheme() in _FOLLOWED:
            QDesktopServices.openUrl(url)

    def changeEvent(self, event: QEvent) -> None:
        super().changeEvent(event)
        if event.type() in (QEvent.Type.PaletteChange, QEvent.Type.FontChange):
            self._render()
