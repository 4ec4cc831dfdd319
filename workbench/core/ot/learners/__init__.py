"""The table of Optimality Theory learners, from which menus, options and help are built."""

from collections.abc import Mapping

from workbench.core.ot.lazy_table import LazyTable
from workbench.core.ot.learners.base import Learner
from workbench.core.ot.problem import Problem

_NAMES = (
    *("cd", "edcd", "rcd", "mrcd", "bcd", "lfcd"),
    *("rip-cd", "idl", "best-fit"),
    *("gla", "hg", "noisy-hg", "maxent"),
)
_MODULES = {name: f"{__name__}.{name.replace('-', '_')}" for name in _NAMES}
# These are only for projects that start from words.
_FINDING = {name: f"workbench.core.ot.finding.{name}" for name in ("discover", "lexicon", "odl")}


def learners(*, words: bool = False) -> Mapping[str, Learner]:
    """Each learner is the LEARNER of the module that is named after it."""
    return LazyTable(_FINDING | _MODULES if words else _MODULES, "LEARNER")


def suitable_learner(problem: Problem, *, overt: bool) -> str:
    """Name the learner that is used when the user has chosen none."""
    if overt:
        return "best-fit"
    return "maxent" if problem.varies else "edcd"
