"""One report of a project: what goes into it, and the report as a web page."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from html import escape
from importlib import import_module
from itertools import islice
from typing import Any, NamedTuple

from workbench.core.document import AnyDocument
from workbench.core.errors import InputError
from workbench.core.options import Option, resolve, written
from workbench.formats.results import Exported
from workbench.formats.writers import html
from workbench.formats.writers.printed import printed
from workbench.render.charts import charts
from workbench.render.tableau import Drawing

MOST_LISTED = 200


class Title(NamedTuple):
    text: str


class Table(NamedTuple):
    headings: Sequence[str]
    rows: Sequence[Sequence[str]]


class Figure(NamedTuple):
    caption: str
    subject: Any  # a Chart, a Plot, a Tree, or the skeletal basis of a Hasse diagram


Block = str | Title | Table | Drawing | Figure


def blocks(document: AnyDocument) -> Iterator[Block]:
    """Give the whole report. The module `report_<kind>` beside this one supplies `data` and `findings`."""
    about, part = document.about, import_module(f"{__name__}_{document.kind}")
    yield from filter(None, (about.summary, about.source and f"Source: {about.source}"))
    yield Title("Data")
    yield from part.data(document)
    yield Title("Settings")
    yield from _settings(document)
    steps = _replayed(document)
    yield Title("What was learned" if document.learned is not None else "Starting grammar")
    if steps:
        yield f"Step {len(steps):,}. {steps[-1].note}"
    elif document.learned is None:
        yield "Nothing has been learned yet."
    else:
        yield "The present data and settings do not lead to this grammar, so there are no plots."
    yield from part.findings(document)
    if steps:
        yield Title("Plots")
        yield from (Figure(chart.title, chart) for chart in charts(document, steps))


def listing(
    headings: Sequence[str], rows: Iterable[Sequence[str]], total: int, most: int = MOST_LISTED
) -> Iterator[Block]:
    """A table of the first rows, without the columns that are empty in all of them."""
    if not (shown := list(islice(rows, most))):
        return
    filled = [column for column in range(len(headings)) if any(row[column] for row in shown)]
    yield Table([headings[at] for at in filled], [[row[at] for at in filled] for row in shown])
    if total > len(shown):
        yield f"These are the first {len(shown):,} of {total:,}."


def option_rows(options: Sequence[Option], given: Any) -> Iterator[tuple[str, str]]:
    for option, value in zip(options, resolve(options, given).values(), strict=True):
        shown = ("yes" if value else "no") if isinstance(value, bool) else option.choices.get(value, value)
        yield option.label, written(shown)


def as_html(block: str | Title | Table) -> str:
    if isinstance(block, str):
        return html.paragraph(block)
    if isinstance(block, Title):
        return f"<h2>{escape(block.text)}</h2>"
    ruled = 'align="left" valign="top" style="border-bottom:1px solid #bbb;padding-right:16px"'
    rows = [("th", block.headings), *(("td", row) for row in block.rows)]
    lines = ["".join(f"<{tag} {ruled}>{escape(cell)}</{tag}>" for cell in row) for tag, row in rows]
    body = "".join(f"<tr>{line}</tr>\n" for line in lines)
    style = "border-collapse:collapse;margin-bottom:12px"
    return f'<table cellspacing="0" cellpadding="2" style="{style}">\n{body}</table>'


def write(document: AnyDocument, image: Callable[[Figure], str] | None = None) -> Exported:
    """`image` turns a figure into an <img>. Without it the report has no pictures."""
    parts, notes = list[str](), []
    for block in blocks(document):
        if isinstance(block, Drawing):
            parts += map(html.table, printed(block))
        elif not isinstance(block, Figure):
            parts.append(as_html(block))
        elif image:
            parts.append(f"<figure><figcaption>{escape(block.caption)}</figcaption>{image(block)}</figure>")
        else:
            notes = ["The report has no pictures, because Qt could not be loaded."]
    return Exported(html.page(title_of(document), parts).encode(), notes)


def title_of(document: AnyDocument) -> str:
    return document.about.title or "Report"


def _settings(document: AnyDocument) -> Iterator[Block]:
    settings, learner = document.settings, document.learners()[document.learner_name]
    rows = [("Learner", f"{learner.title} ({learner.name})"), ("Seed", str(settings.seed))]
    if settings.trials is not None:
        rows.append(("Data presented", f"{settings.trials:,}"))
    yield Table(["Setting", "Value"], [*rows, *option_rows(learner.options, settings.options)])


def _replayed(document: AnyDocument) -> list[Any]:
    """A project keeps no steps, but the same seed and settings give the same ones again."""
    if document.learned is None or not document.position:
        return []
    try:
        steps = list(islice(document.learn(), document.position))
    except InputError:
        return []
    return steps if steps and document.grammar_at(steps, len(steps)) == document.learned else []
