"""The tables in a Word document, a web page or Markdown."""

import io
import re
from collections.abc import Iterable, Iterator
from typing import Any

from workbench.formats.cells import is_text
from workbench.formats.tables.grid import Grid

Table = list[list[str]]

_BAR = re.compile(r"(?<!\\)\|")
_RULE = re.compile(r"[-|: ]*-[-|: ]*")
_EMPHASIS = re.compile(r"(?<![\w*\\])(\*\*?|__?|`)(?=[^\s*!])(.{0,200}?[^\s*\\!])\1(?![\w*])")
_ESCAPED = re.compile(r"\\([^\w\s]|_)")
_CONTROL = re.compile(r"[\x01-\x08\x0b\x0c\x0e-\x1f]")  # lxml reads these, but refuses to edit text with them
_WEIGHT_BENEATH = re.compile(r"(?<=\S)\s*\n\s*([-−]?\d+(?:\.\d+)?)\s*$")  # a name, in the same cell
_WORD = "{http://schemas.openxmlformats.org/wordprocessingml/2006/main}"
_WORD_SIGNS = {"p": "\n", "br": "\n", "tab": " ", "noBreakHyphen": "-"}
_WIDEST_SPAN = 100  # columns; only a title is wider, and nothing follows it
_SYMBOL_AREA = 0xF000  # Word files the letters of fonts such as Wingdings here.


def as_sheets(tables: Iterable[Table]) -> dict[str, Grid]:
    """Tableaux with the same constraints are one sheet. Rows are numbered as if it held only those."""
    alike: dict[frozenset[str], dict[int, Table]] = {}
    for number, table in enumerate(tables, 1):
        if rows := [row for row in table if any(map(str.strip, row))]:
            header = max(rows[:2], key=lambda row: sum(is_text(cell.strip()) for cell in row))
            names = [cell.strip() for cell in header]
            first_filled = next(place for place, name in enumerate(names) if name)
            alike.setdefault(frozenset(names[first_filled + 1 :]), {})[number] = table
    return {
        f"Table{'s' if len(group) > 1 else ''} {_span(list(group))}": Grid.of_rows(
            (_WEIGHT_BENEATH.sub(r" (w=\1)", cell) for cell in row)
            for table in group.values()
            for row in table
        )
        for group in alike.values()
    }


def _span(numbers: list[int]) -> str:
    unbroken = len(numbers) > 2 and numbers[-1] - numbers[0] == len(numbers) - 1
    return f"{numbers[0]}-{numbers[-1]}" if unbroken else ", ".join(map(str, numbers))


def spanning(text: str, columns: str | None) -> list[str]:
    """A merged cell, as its text and then an empty cell for each further column."""
    count = int(columns) if columns and columns.isdecimal() and len(columns) < 10 else 1
    return [text, *[""] * (min(count, _WIDEST_SPAN) - 1)]


def markdown_tables(text: str) -> dict[str, Grid]:
    """A Markdown library would take the stars of *!* for emphasis, so the cells are split here."""
    blocks = (block.splitlines() for block in re.findall(r"(?:^.*\|.*\n?)+", text, re.MULTILINE))
    return as_sheets(
        [_markdown_cells(line) for line in lines if not _RULE.fullmatch(line)]
        for lines in blocks
        if any(map(_RULE.fullmatch, lines))
    )


def _markdown_cells(line: str) -> list[str]:
    from html import unescape

    cells = _BAR.split(line.strip().removeprefix("|"))
    plain = (
        _EMPHASIS.sub(r"\2", re.sub(r"</?(?:b|i|br|sub|sup|em|strong|span)\b[^>]*>", "", cell))
        for cell in cells
    )
    return [unescape(_ESCAPED.sub(r"\1", cell.strip().strip("`"))) for cell in plain]


def html_tables(text: str) -> dict[str, Grid]:
    from lxml import html

    page = html.document_fromstring(f"<html>{_CONTROL.sub(' ', text)}</html>")
    return as_sheets(
        [
            [text for cell in row.xpath("td|th") for text in spanning(_html_text(cell), cell.get("colspan"))]
            for row in table.xpath("tr|*/tr")
        ]
        for table in page.xpath("//table[not(.//table)]")
    )


def _html_text(cell: Any) -> str:
    for symbol in cell.xpath(".//*[contains(@style, 'Wingdings') and not(*)]"):
        symbol.text = _as_symbols(symbol.text or "")
    for end in cell.xpath(".//br|.//p"):
        end.tail = f"\n{end.tail or ''}"
    return str(cell.text_content())


def _as_symbols(text: str) -> str:
    return "".join(each if each.isspace() else chr(_SYMBOL_AREA | ord(each) & 0xFF) for each in text)


def word_contents(data: bytes) -> tuple[str, dict[str, Grid]]:
    """Its paragraphs, which may be sentences, and its tables."""
    from docx import Document

    document = Document(io.BytesIO(data))
    tables = (
        [
            [text for cell in row.tc_lst for text in spanning("".join(_word_text(cell)), str(cell.grid_span))]
            for row in table.tr_lst
        ]
        for table in document.element.body.xpath(".//w:tbl[not(.//w:tbl)]")
    )
    return "\n".join(each.text for each in document.paragraphs), as_sheets(tables)


def _word_text(cell: Any) -> Iterator[str]:
    """The library's own text leaves out inserted symbols, and the pointing hand is usually one."""
    for part in cell.iter(f"{_WORD}t", f"{_WORD}sym", *(_WORD + name for name in _WORD_SIGNS)):
        if part.tag == f"{_WORD}sym":
            yield chr(int(part.get(f"{_WORD}char"), 16))
        elif part.tag == f"{_WORD}t":
            fonts = part.getparent().xpath("w:rPr/w:rFonts/@w:ascii")
            yield _as_symbols(part.text or "") if "Wingdings" in fonts else part.text or ""
        else:
            yield _WORD_SIGNS[part.tag.removeprefix(_WORD)]
