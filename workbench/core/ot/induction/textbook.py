"""The constraints of the library, as proposals."""

import numpy as np

from workbench.core.errors import InputError
from workbench.core.ot.induction.mappings import EDGE
from workbench.core.ot.induction.pool import ANY_CONSTRAINT, FOR_PLACES
from workbench.core.ot.induction.shapes import ANYTHING, Proposal, View, mask_of
from workbench.core.phonology import patterns
from workbench.core.phonology.features import MINUS, PLUS
from workbench.core.phonology.inventory import Class
from workbench.core.phonology.library import library
from workbench.core.phonology.likeness import Likeness
from workbench.core.phonology.notation import read_definition

_LIBRARY_SHARE, _MOST_IN_LIBRARY = 0.55, 2.6  # A textbook constraint counts for much less than its length.


def from_library(likeness: Likeness) -> list[Proposal]:
    """List the library's markedness constraints that are runs of classes, and need no syllables."""
    proposals = []
    for entry in library():
        try:
            definition = read_definition(entry.definition, likeness.inventory, {})
        except InputError:  # The user's own table lacks some feature.
            continue
        if definition.kind != "markedness" or not (pattern := definition.pattern) or pattern.needs_syllables:
            continue
        runs = _runs_of(pattern.body)
        if not runs or len(lengths := set(map(len, runs))) > 1 or (runs[1:] and lengths != {2}):
            continue
        masks = [list(map(mask_of, run)) for run in runs]
        relation = np.logical_or.reduce([np.outer(*each) for each in masks]) if runs[1:] else None
        view = View(len(runs[0]), pattern.tier.segments if pattern.tier else None)
        features = entry.definition.count(PLUS) + entry.definition.count(MINUS) + (relation is not None)
        complexity = min(
            ANY_CONSTRAINT + _LIBRARY_SHARE * (features + FOR_PLACES[view.length]), _MOST_IN_LIBRARY
        )
        own = masks[0] if relation is None else [ANYTHING] * 2
        proposals.append(Proposal(entry.definition, complexity, view, own, relation, entry.name))
    return proposals


def _runs_of(expression: patterns.Expression) -> list[tuple[Class, ...]]:
    """List the runs of classes that an expression stands for. If it has a repeat, there are none."""
    if isinstance(expression, patterns.Choice):
        return [run for each in expression.options for run in _runs_of(each)]
    if isinstance(expression, patterns.Row):
        runs: list[tuple[Class, ...]] = [()]
        for part in expression.parts:
            runs = [run + more for run in runs for more in _runs_of(part)]
        return runs
    if isinstance(expression, patterns.Repeat):
        return []
    return [(frozenset({EDGE}) if isinstance(expression, str) else expression.segments,)]
