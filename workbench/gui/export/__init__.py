"""Exports that need Qt. This module does not import it, so the command line pays only for a picture."""

from functools import partial
from pathlib import Path

from workbench import formats
from workbench.core.document import AnyDocument
from workbench.core.errors import InputError
from workbench.formats.catalogue import WRITERS
from workbench.formats.results import Exported
from workbench.formats.writers import LENT
from workbench.render.tableau import USUAL_VIEW, View


def lend_painters() -> None:
    """Let `formats.export` write pictures, PDF and reports."""
    LENT.update({each.name: partial(_paint, each.name) for each in WRITERS if not each.writer})


def export(document: AnyDocument, path: Path, format: str, view: View) -> tuple[str, ...]:
    """What the window runs in a worker process, which paints with a Qt of its own."""
    lend_painters()
    return formats.export(document, path, format, view)


def _paint(format: str, document: AnyDocument, view: View = USUAL_VIEW) -> Exported:
    try:
        from workbench.gui.export.painted import write
    except ImportError as error:
        if format == "report":
            from workbench.formats.writers import report

            return report.write(document)
        raise InputError(f"pictures and PDF need Qt, and a system library is missing ({error})") from None
    return write(document, format, view)
