"""The plots of a run, for any kind of project. Each theory's module is loaded when it is first needed."""

from collections.abc import Sequence
from typing import Any, cast

from workbench.core.document import AnyDocument
from workbench.render.chart import Chart


def charts(document: AnyDocument, steps: Sequence[Any]) -> list[Chart]:
    if document.kind == "ot":
        from workbench.core.ot.document import OtDocument
        from workbench.render import ot_charts

        return ot_charts.charts(cast(OtDocument, document), steps)
    if document.kind == "phonotactics":
        from workbench.core.ot.phonotactics.document import PhonotacticDocument
        from workbench.render.phonotactics import charts as word_list_charts

        return word_list_charts.charts(cast(PhonotacticDocument, document), steps)
    from workbench.core.parsifal.document import ParsifalDocument
    from workbench.render import parsifal_charts

    return parsifal_charts.charts(cast(ParsifalDocument, document), steps)
