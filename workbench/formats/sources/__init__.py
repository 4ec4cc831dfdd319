"""From a file or the clipboard to its text and its grids. What they mean is for others to say."""

import io
import re
import zipfile
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from workbench.core.errors import InputError
from workbench.formats.limits import MOST_PACKING, MOST_UNPACKED
from workbench.formats.tables.grid import Grid
from workbench.formats.text import decode, with_newlines

_ZIP, _OLD_OFFICE = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
_UNREADABLE = {
    b"ooBinaryFile": "this is one of Praat’s binary files; open it in Praat and choose Save as text file",
    b"%PDF-": "this is a PDF, whose tables cannot be read; use the file that it was made from",
    b"{\\rtf": "this is Rich Text; save it as .docx or plain text, or paste the table into the workbench",
}
_LATEX = re.compile(r"\\begin\s*\{(?:tabular[x*]?|longtable|tableau|array|tblr)\}")
_MARKDOWN = re.compile(r"^ *\|? *:?-+:? *\|[-|: ]*$", re.MULTILINE)
_HTML = re.compile(r"\s*<(?:!doctype html|html|table|meta)\b", re.IGNORECASE)
_SMALL_ARCHIVE = 2**24  # bytes when unpacked, up to which it does not matter how tightly it is packed
_LOOKED_AT = 1_000_000  # characters in which a document's first table must begin


class Pasted(NamedTuple):
    text: str
    html: str = ""  # which keeps the merged cells and paragraphs of a table that was copied in Word
    name: str = "the pasted text"

    def __str__(self) -> str:
        return self.name


Place = Path | Pasted


@dataclass(frozen=True)
class Source:
    text: str = ""
    encoding: str = ""  # empty if it did not come as bytes of text
    sheets: Mapping[str, Grid] = field(default_factory=dict)  # of a workbook, or the tables of a document

    @property
    def is_unicode(self) -> bool:
        return not self.encoding or self.encoding.casefold().startswith(("utf", "ascii"))

    @classmethod
    def of_bytes(cls, data: bytes, encoding: str = "") -> "Source":
        for start, cause in _UNREADABLE.items():
            if data.startswith(start):
                raise InputError(cause)
        if not data.startswith((_ZIP, _OLD_OFFICE)):
            return cls.of_text(*decode(data, encoding))
        if data.startswith(_ZIP) and "word/document.xml" in _parts(data):
            from workbench.formats.sources.documents import word_contents

            with damage_refused("Word document"):
                text, tables = word_contents(data)
            return cls(text, sheets=tables)
        from workbench.formats.sources.workbook import Workbook

        return cls(sheets=Workbook(data))

    @classmethod
    def of_text(cls, text: str, encoding: str = "") -> "Source":
        start = text[:_LOOKED_AT]
        if "\\begin" in start and _LATEX.search(start):
            from workbench.formats.sources.latex import latex_tables

            return cls(text, encoding, latex_tables(text))
        if _HTML.match(start) or ("-" in start and "|" in start and _MARKDOWN.search(start)):
            from workbench.formats.sources.documents import html_tables, markdown_tables

            return cls(text, encoding, html_tables(text) if _HTML.match(start) else markdown_tables(text))
        return cls(text, encoding)

    @classmethod
    def of_paste(cls, pasted: Pasted) -> "Source":
        """A spreadsheet's plain text is all that its cells hold, but that of a word processor is not."""
        from_document = "office:word" in pasted.html or "\t" not in pasted.text
        if from_document and "<table" in pasted.html:
            from workbench.formats.sources.documents import html_tables

            return cls(pasted.text, sheets=html_tables(pasted.html))
        return cls.of_text(with_newlines(pasted.text))


@contextmanager
def damage_refused(kind: str) -> Iterator[None]:
    """A damaged file can make the zip, XML and spreadsheet libraries raise almost anything."""
    try:
        yield
    except InputError:
        raise
    except Exception as error:
        raise InputError(
            f"this is not a {kind} that can be read, or it is damaged ({str(error)[:100]})"
        ) from None


def _parts(data: bytes) -> list[str]:
    """The names in a zip archive, which is refused if it would unpack to too much."""
    with damage_refused("workbook"), zipfile.ZipFile(io.BytesIO(data)) as archive:
        size, names = sum(each.file_size for each in archive.infolist()), archive.namelist()
    if any(name.startswith("Index/") for name in names):
        raise InputError("this is a Numbers or Pages file; export it as .xlsx or .docx")
    if size > (limit := min(MOST_UNPACKED, max(MOST_PACKING * len(data), _SMALL_ARCHIVE))):
        raise InputError(
            f"this file unpacks to {size // 2**20:,} MB, and the limit for one of its size is "
            f"{limit // 2**20:,} MB; save the table as CSV"
        )
    return names
