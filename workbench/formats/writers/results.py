"""Tables of results and their figure, as files."""

from collections.abc import Sequence
from pathlib import Path

from workbench.core.errors import InputError
from workbench.core.ot.document import OtDocument
from workbench.formats.atomic import require_folder
from workbench.formats.catalogue import TABLE_WRITERS
from workbench.formats.results import Companion, Exported, Painter
from workbench.formats.spreadsheet import csv_of
from workbench.formats.writers import save, writer_of
from workbench.formats.writers.common import one_line
from workbench.formats.writers.plain_table import PlainTable
from workbench.render.scores import Scored
from workbench.render.tableau import USUAL_VIEW

_PICTURES = (".pdf", ".svg", ".png")


def check_name(path: Path) -> None:
    """Refuse a file that could not be written, before the work is done."""
    known = [*(suffix for each in TABLE_WRITERS for suffix in each.extensions), *_PICTURES]
    if path.suffix.casefold() not in known:
        raise InputError(f"{path}: the name must end in one of {', '.join(known)}")
    require_folder(path, path)


def _plain(table: Scored) -> PlainTable:
    lines = ["\t".join(map(one_line, row)) for row in table.rows]
    return PlainTable(table.title, list(map(one_line, table.headings)), lines)


def _slug(table: Scored) -> str:
    return table.title.lower().replace(" ", "-")


def write_results(tables: Sequence[Scored], path: Path, painter: Painter | None) -> tuple[str, ...]:
    """The first table goes into the file and any others beside it. A picture is of their figure."""
    check_name(path)
    if (suffix := path.suffix.casefold()) in _PICTURES:
        if not (plot := next(filter(None, (each.plot for each in tables)), None)):
            raise InputError(f"{path}: not written, since these results have no figure")
        if not painter:
            raise InputError("pictures need Qt; write them with the command's --export")
        return save(painter(plot, suffix[1:], USUAL_VIEW), path)
    write = writer_of(next(each for each in TABLE_WRITERS if suffix in each.extensions))
    first, *others = [each for each in tables if each.rows] or tables
    companions = [
        Companion(f"{{0}}-{_slug(each)}{path.suffix}", f"results “{each.title}”", write(_plain(each)).data)
        for each in others
    ]
    return save(write(_plain(first))._replace(companions=companions), path)


def write_predictions(document: OtDocument) -> Exported:
    from workbench.core.ot.statistics.predicting import predict
    from workbench.render.statistics.predictions import rows_of

    return Exported(csv_of(rows_of(predict(document, document.grammar))))
