"""Suggesting a constraint for a project, which takes an edit to try each one."""

from collections.abc import Iterator

from workbench.core.ot.analysis import suggesting
from workbench.core.ot.analysis.limits import Progress
from workbench.core.ot.document import OtDocument
from workbench.project.ot_edits import with_definitions


def suggest(document: OtDocument) -> Iterator[Progress | suggesting.Advice]:
    return suggesting.suggest(document, with_definitions)
