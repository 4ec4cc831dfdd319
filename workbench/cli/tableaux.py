"""Tableaux for a terminal, in plain text that also survives a pipe."""

import unicodedata
from collections.abc import Sequence

from workbench.render.tableau import Drawing


def _width(text: str) -> int:
    if text.isascii():
        return len(text)
    return sum(
        1 + (unicodedata.east_asian_width(each) in "WF") for each in text if not unicodedata.combining(each)
    )


def table_text(rows: Sequence[Sequence[str]], rules: Sequence[str] = ()) -> str:
    """Aligned columns under a header. `rules` holds the line before each later column, or it is blank."""
    widths = [max(map(_width, column)) for column in zip(*rows, strict=True)]
    rules = rules or ["  "] * (len(widths) - 1)
    lines = [
        "".join(
            rule + cell + " " * (width - _width(cell))
            for rule, cell, width in zip(["", *rules], row, widths, strict=True)
        )
        for row in rows
    ]
    lines.insert(1, "─" * _width(lines[0]))
    return "\n".join(line.rstrip() for line in lines)


def tableau_text(drawing: Drawing, most: int) -> str:
    """The most harmonic rows, and always the attested ones."""
    columns, tableau = drawing.columns, drawing.tableau
    shown = [row for place, row in enumerate(drawing.rows) if place < most or row in drawing.attested]
    head = ["   " + drawing.heading, *(f"{each.label} {each.weight}".strip() for each in columns)]
    rows = [[*head, *drawing.figure_names]]
    for row in shown:
        signs = ("☞" if row in drawing.optimal else " ") + ("✓" if row in drawing.attested else " ")
        cells = [drawing.cell(row, each.constraint).text for each in columns]
        rows.append([f"{signs} {tableau.forms[row]}", *cells, *drawing.figures(row)])
    rules = [" │ " if each.solid else " ┆ " for each in columns] + [" ║ "] * len(drawing.figure_names)
    rest = (
        f"\n   … and {len(tableau) - len(shown):,} less harmonic candidates"
        if len(shown) < len(tableau)
        else ""
    )
    remark = f"\n   {drawing.remark}" if drawing.remark else ""
    return table_text(rows, rules) + rest + remark + "\n"
