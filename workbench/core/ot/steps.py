"""What an Optimality Theory learner yields."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from workbench.core.ot.findings import Findings
from workbench.core.ot.grammars.base import Grammar
from workbench.core.ot.hierarchy import Hierarchy
from workbench.core.ot.pairs import Pair


@dataclass(frozen=True)
class Outcome:
    """How a run ended."""

    converged: bool  # the grammar gets all the data right, a hierarchy under every total refinement
    conflict: tuple[Pair, ...] = ()  # pairs that no ranking satisfies together
    details: Mapping[str, Any] = field(default_factory=dict)  # further keys for the report, as plain data


@dataclass(frozen=True)
class Step:
    grammar: Grammar  # after the step
    note: str
    trial: int
    updates: int  # informative pairs or errors so far
    right: float  # the share of the data that the grammar gets right
    informative: bool = False
    tableau: int | None = None  # the one to look at
    pair: Pair | None = None  # with overt data: the parse the learner chose, and what it would have said
    heard: str = ""  # the overt form, when that was all the learner had
    hypotheses: tuple[Hierarchy, ...] = ()  # for a learner that keeps several alive
    findings: Findings | None = None  # for a learner that finds more than a ranking
    outcome: Outcome | None = None  # on the last step only
