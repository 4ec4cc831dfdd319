"""The table of Optimality Theory learners, from which menus, options and help are built."""

from collections.abc import Mapping

from workbench.core.ot.lazy_table import LazyTable
from workbench.core.ot.learners.base import Learner
from workbench.core.ot.problem import Problem
from workbench.core.ot.theories import PARALLEL, SERIAL, STRATAL

_NAMES = (
    *("cd", "edcd", "rcd", "mrcd", "bcd", "lfcd"),
    *("rip-cd", "idl", "best-fit"),
    *("gla", "hg", "noisy-hg", "maxent"),
)
_MODULES = {name: f"{__name__}.{name.replace('-', '_')}" for name in _NAMES}
# These are only for projects that start from words.
_FINDING = {name: f"workbench.core.ot.finding.{name}" for name in ("discover", "lexicon", "odl")}
_FINDING_UNDER = {PARALLEL: tuple(_FINDING), STRATAL.name: ("discover", "lexicon"), SERIAL.name: ()}

DERIVE = "derive"  # It alone can rank where there are derivations.


def learners(*, words: bool = False, theory: str = PARALLEL) -> Mapping[str, Learner]:
    """Each learner is the LEARNER of the module that is named after it."""
    ranking = _MODULES if theory == PARALLEL else {DERIVE: f"{__name__}.{DERIVE}"}
    finding = {name: _FINDING[name] for name in _FINDING_UNDER[theory]} if words else {}
    return LazyTable(finding | ranking, "LEARNER")


def suitable_learner(problem: Problem, *, overt: bool) -> str:
    """Name the learner that is used when the user has chosen none."""
    if overt:
        return "best-fit"
    return "maxent" if problem.varies else "edcd"
