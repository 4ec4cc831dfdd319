"""Exports that need Qt. This module does not import it, so the command line pays only for a picture."""

from workbench.core.document import AnyDocument
from workbench.core.errors import InputError
from workbench.formats.results import Exported
from workbench.render.plot import Plot
from workbench.render.tableau import View


def paint(document: AnyDocument | Plot, format: str, view: View) -> Exported:
    """This is the painter that `formats.export` needs for pictures, PDF and reports."""
    try:
        from workbench.gui.export.painted import write
    except ImportError as error:
        if format == "report" and not isinstance(document, Plot):
            from workbench.formats.writers import report

            return report.write(document)
        raise InputError(f"pictures and PDF need Qt, and a system library is missing ({error})") from None
    return write(document, format, view)
