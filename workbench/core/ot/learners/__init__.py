"""The table of Optimality Theory learners, from which menus, options and help are built."""

from collections.abc import Iterator, Mapping
from importlib import import_module

from workbench.core.ot.learners.base import Learner
from workbench.core.ot.problem import Problem

_NAMES = (
    *("cd", "edcd", "rcd", "mrcd", "bcd", "lfcd"),
    *("rip-cd", "idl", "best-fit"),
    *("gla", "hg", "noisy-hg", "maxent"),
)


class _Learners(Mapping[str, Learner]):
    """Each learner is the LEARNER of the module named after it, which is loaded when it is first wanted."""

    def __getitem__(self, name: str) -> Learner:
        if name not in _NAMES:
            raise KeyError(name)
        learner: Learner = import_module(f"{__name__}.{name.replace('-', '_')}").LEARNER
        return learner

    def __iter__(self) -> Iterator[str]:
        return iter(_NAMES)

    def __len__(self) -> int:
        return len(_NAMES)


def learners() -> Mapping[str, Learner]:
    return _Learners()


def suitable_learner(problem: Problem, *, overt: bool) -> str:
    """Name the learner that is used when the user has chosen none."""
    if overt:
        return "best-fit"
    return "maxent" if problem.varies else "edcd"
