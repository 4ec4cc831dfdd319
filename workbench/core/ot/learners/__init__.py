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
# These are only for projects that start from words.
_FINDING = ("discover", "lexicon", "odl")


class _Learners(Mapping[str, Learner]):
    """Each learner is the LEARNER of the module named after it, which is loaded when it is first wanted."""

    def __init__(self, names: tuple[str, ...]) -> None:
        self._names = names

    def __getitem__(self, name: str) -> Learner:
        if name not in self._names:
            raise KeyError(name)
        package = "workbench.core.ot.finding" if name in _FINDING else __name__
        learner: Learner = import_module(f"{package}.{name.replace('-', '_')}").LEARNER
        return learner

    def __iter__(self) -> Iterator[str]:
        return iter(self._names)

    def __len__(self) -> int:
        return len(self._names)


def learners(*, words: bool = False) -> Mapping[str, Learner]:
    return _Learners(_FINDING * words + _NAMES)


def suitable_learner(problem: Problem, *, overt: bool) -> str:
    """Name the learner that is used when the user has chosen none."""
    if overt:
        return "best-fit"
    return "maxent" if problem.varies else "edcd"
