"""Tableaux as a table of text: OTSoft's layout, and CSV."""

import math
import re
from collections.abc import Iterable, Iterator, Sequence

from workbench.core.options import resolve
from workbench.core.ot.document import OtDocument
from workbench.core.ot.notation import spelled_marks, write_number
from workbench.core.wording import counted
from workbench.formats.catalogue import APRIORI_FILE
from workbench.formats.results import Companion, Exported
from workbench.formats.spreadsheet import encoded, guarded
from workbench.formats.writers.common import (
    filled,
    has_overts,
    losses,
    names_of,
    one_line,
    tableaux_of,
    with_every_candidate,
)
from workbench.formats.writers.plain_table import PlainTable

_HEADING_ROWS, _TEXT_COLUMNS = 2, 3
_NO_PRIOR = 1e9  # a σ so large that it stands for none, in files that need a number for every constraint


def table_rows(document: OtDocument, overts: bool, labels: Sequence[str] = ()) -> Iterator[list[str]]:
    """Two rows of headings, then the candidates. With overt forms or labels, every column is named."""
    tableaux, hidden = tableaux_of(document), document.hidden and overts
    forms_headed = ["output", "hidden"] if hidden else ["candidate", "overt"] if overts else ["candidate"]
    headings = ["input", *map(one_line, labels), *forms_headed, "frequency"]
    names, shorts = names_of(document)
    yield [*(headings if overts or labels else [""] * len(headings)), *names]
    yield [*[""] * len(headings), *shorts]
    for index, tableau in enumerate(tableaux):
        forms, heard = list(map(filled, tableau.forms)), list(map(filled, tableau.overts))
        columns = [heard, forms] if hidden else [forms, heard] if overts else [forms]
        columns = [*(list(map(one_line, tableau.label(name))) for name in labels), *columns]
        frequencies = [0.0] * len(tableau)
        for datum in document.problem.attested(index):
            # With no column for the overt form, a number on any one of its parses would invent a winner.
            for row in datum.parses if hidden or len(datum.parses) == 1 else ():
                frequencies[row] = datum.frequency
        inputs = [filled(tableau.input), *[""] * (len(tableau) - 1)]
        for *lead, marks in zip(
            inputs, *columns, map(_frequency, frequencies), spelled_marks(tableau.violations, ""), strict=True
        ):
            yield lead + marks


def needs_overts(document: OtDocument) -> bool:
    return has_overts(document) or (document.hidden and document.problem.ambiguous)


def apriori_rows(document: OtDocument) -> list[list[str]]:
    shorts, fixed = names_of(document)[1], set(document.fixed)
    rows = [
        [name, *("1" * ((high, low) in fixed) for low in range(len(shorts)))]
        for high, name in enumerate(shorts)
    ]
    return [["", *shorts], *rows]


def write_table(table: PlainTable) -> Exported:
    return Exported(encoded(map(guarded, row) for row in table.headed_rows()))


def write_otsoft(document: OtDocument) -> Exported:
    document, notes = with_every_candidate(document)
    rows = list(table_rows(document, overts=False))
    notes += [*losses(document, "OTSoft’s layout", {"short names", "priors"}), *_guard(rows)]
    data = _tabbed(rows)
    if unparsed := sum(len(datum.parses) > 1 for datum in document.problem.data):
        notes.append(
            f"No winner is marked for {counted(unparsed, 'overt form')} with several parses. "
            "CSV and .xlsx keep them."
        )
    if any(each.violations.dtype.kind == "f" for each in document.problem.tableaux):
        notes.append("Some marks are fractions. The MaxEnt Grammar Tool reads them, but OTSoft rounds them.")
    if not data.isascii():
        notes.append("The file is in UTF-8. OTSoft reads it, but shows letters beyond ASCII wrongly.")
    return Exported(data, notes, [_apriori(document), _grammar_tool_priors(document), _bias(document)])


def write_csv(document: OtDocument) -> Exported:
    document, notes = with_every_candidate(document)
    rows = list(table_rows(document, needs_overts(document), document.label_names))
    notes += [
        *losses(document, "CSV", {"short names", "priors", "overt forms", "labels"}),
        *_guard(rows, len(document.label_names)),
    ]
    return Exported(encoded(rows), notes, [_apriori(document), _bias(document)])


def _guard(rows: list[list[str]], labels: int = 0) -> list[str]:
    """Keep a spreadsheet from taking names and forms for formulas, and say so if any had to be changed."""
    spaced = False
    for number, row in enumerate(rows):
        texts = row if number < _HEADING_ROWS else row[: _TEXT_COLUMNS + labels]
        safe = list(map(guarded, texts))
        spaced |= safe != texts
        row[: len(safe)] = safe
    return (
        ["Text that begins with =, +, - or @ has a space in front, so that it stays text."] if spaced else []
    )


def _frequency(number: float) -> str:
    """1.234 could be read as 1234, so it gets a fourth decimal."""
    return re.sub(r"^([1-9]\d{0,2}\.\d{3})$", r"\g<1>0", write_number(number)) if number else ""


def _tabbed(rows: Iterable[Sequence[str]]) -> bytes:
    """OTSoft needs Windows line ends. It knows no quoting, which is kept for a cell that looks quoted."""
    text = "".join(["\t".join(row) + "\n" for row in rows])
    if '"' in text:
        text = re.sub(
            r'(?<![^\t\n])"[^\t\n]*"(?![^\t\n])', lambda cell: '"' + cell[0].replace('"', '""') + '"', text
        )
    return text.replace("\n", "\r\n").encode()


def _companion(name: str, what: str, rows: Sequence[Sequence[str]]) -> Companion:
    return Companion(name, what, _tabbed([list(map(guarded, row)) for row in rows]) if rows else None)


def _apriori(document: OtDocument) -> Companion:
    return _companion(APRIORI_FILE, "fixed rankings", apriori_rows(document) if document.fixed else [])


def _grammar_tool_priors(document: OtDocument) -> Companion:
    """That tool divides by its third column where others divide by 2σ²."""
    rows = [[name, f"{mu:.12g}", f"{2 * sigma**2:.12g}"] for name, mu, sigma in _priors(document)]
    return _companion("{0}Priors.txt", "priors for the MaxEnt Grammar Tool", rows)


def _bias(document: OtDocument) -> Companion:
    rows = [[name, f"{mu:.12g}", f"{sigma:.12g}"] for name, mu, sigma in _priors(document)]
    return _companion("{0}Bias.txt", "priors for maxent.ot", rows)


def _priors(document: OtDocument) -> list[tuple[str, float, float]]:
    """The short name, μ and σ of every constraint, as MaxEnt would use them; nothing if none has a prior."""
    from workbench.core.ot.learners.maxent import MU, SIGMA, prior_of

    prior = prior_of(document.problem, resolve([MU, SIGMA], document.settings.options))
    if prior.sigma.min() == math.inf:
        return []
    return list(
        zip(names_of(document)[1], prior.mu.tolist(), prior.sigma.clip(0, _NO_PRIOR).tolist(), strict=True)
    )
