"""What the two panels run in a worker process. Nothing here imports Qt."""

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from workbench.core.ot.analysis import wording
from workbench.core.ot.analysis.bases import bases
from workbench.core.ot.analysis.explanation import Analysis, analysing
from workbench.core.ot.analysis.limits import Progress, TooLarge
from workbench.core.ot.analysis.sampling import surveying
from workbench.core.ot.analysis.t_order import NO_IMPLICATIONS, t_order
from workbench.core.ot.analysis.target import rich_base
from workbench.core.ot.analysis.typology import Typology
from workbench.core.ot.document import OtDocument
from workbench.core.ot.erc import Erc, Ercs
from workbench.core.ot.grammars.base import Grammar
from workbench.render.hasse import Hasse, hasse, line_count

MOST_LINES = 500


class Lettering(NamedTuple):
    """The constraints' labels, and the width in ems of each text of a diagram, as the window measured it."""

    labels: Sequence[str]
    widths: Mapping[str, float]


class Drawn(NamedTuple):
    skeletal: tuple[Erc, ...]
    diagram: Hasse | None  # None if it would have more than MOST_LINES lines


class Explained(NamedTuple):
    analysis: Analysis
    drawn: Drawn
    caveats: list[str]


class Explored(NamedTuple):
    typology: Typology
    overview: str
    implications: NDArray[np.intp]
    about_implications: str


def _drawn(skeletal: tuple[Erc, ...], lettering: Lettering) -> Drawn:
    if line_count(skeletal) > MOST_LINES:
        return Drawn(skeletal, None)
    return Drawn(skeletal, hasse(skeletal, lettering.labels, lettering.widths.__getitem__))


def explain(document: OtDocument, current: Grammar, lettering: Lettering) -> Iterator[Progress | Explained]:
    for item in analysing(document.problem, current):
        if isinstance(item, Progress):
            yield item
        else:
            yield Explained(item, _drawn(item.bases.skeletal, lettering), wording.caveats(item))


def explore(document: OtDocument, longest: int, memory: int, theory: str) -> Iterator[Progress | Explored]:
    problem = rich_base(document, longest) if longest else document.problem
    for item in surveying(problem, memory, theory, seed=document.settings.seed):
        if isinstance(item, Progress):
            yield item
            continue
        yield Progress(1, "Finding the t-order")
        try:
            lines = t_order(item)
            about = wording.t_order(len(lines))
        except TooLarge as error:
            lines, about = NO_IMPLICATIONS, f"Not listed: {error}."
        yield Explored(item, wording.overview(item), lines, about)


def draw_language(ercs: Ercs, lettering: Lettering) -> Drawn:
    return _drawn(bases(ercs).skeletal, lettering)
