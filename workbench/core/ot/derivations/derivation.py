"""Following a derivation: the one that a grammar gives, or all that some rankings could."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from itertools import count, islice
from typing import TypeVar

from workbench.core.errors import InputError
from workbench.core.ot.derivations.stage import Optima, Stage
from workbench.core.ot.erc import Ercs
from workbench.core.ot.hierarchy import Hierarchy
from workbench.core.ot.probing import conditions_of
from workbench.core.ot.tableau import Candidate

MOST_STAGES = 400  # in one derivation, with all its branches
MOST_TRIED = 2000  # stages, in finding whether the order within some stratum matters
_WRITTEN_BRANCHES = 3

Known = TypeVar("Known")  # of the rankings


class TooLong(InputError):
    def __init__(self) -> None:
        super().__init__(
            f"the derivation passes the limit of {MOST_STAGES} tableaux, as it does if some change is free "
            "and ties go on for ever; add a faithfulness constraint against that change"
        )


@dataclass(frozen=True, eq=False)
class Derivation:
    """The optima of each stage, from the first on. Tied optima each continue, and branches may meet again."""

    stages: Mapping[Stage, Optima]
    stopped: str = ""  # why it has no output, if it has none

    @cached_property
    def outputs(self) -> list[Candidate]:
        return [] if self.stopped else list({each.form: each for *_, each in self._endings()}.values())

    @property
    def changes(self) -> int:
        """This counts the stages whose optimum is not their input."""
        return sum(stage.changes(optima[0]) for stage, optima in self.stages.items())

    def _endings(self) -> Iterator[tuple[Stage, Candidate]]:
        for stage, optima in self.stages.items():
            yield from ((stage, each) for each in optima if stage.following(each) is None)

    @cached_property
    def arrivals(self) -> dict[Stage, list[tuple[Stage, Candidate]]]:
        """This gives, for each stage, a shortest way to it, as earlier stages with their optima."""
        ways: dict[Stage, list[tuple[Stage, Candidate]]] = {}
        for stage, optima in self.stages.items():
            way = ways.setdefault(stage, [])
            for optimum in optima:
                if following := stage.following(optimum):
                    ways.setdefault(following, [*way, (stage, optimum)])
        return ways

    def branches(self) -> Iterator[list[tuple[Stage, Candidate]]]:
        """Yield each way from the input to an output, as its stages with their optima. None goes round."""
        waiting: list[tuple[Stage | None, list[tuple[Stage, Candidate]]]] = [
            (each, []) for each in islice(self.stages, 0 if self.stopped else 1)
        ]
        for _ in range(MOST_STAGES**2):  # Ties can make the ways without end.
            if not waiting:
                return
            stage, way = waiting.pop()
            if stage is None:
                yield way
            elif all(stage != earlier for earlier, _ in way):
                waiting += (
                    (stage.following(each), [*way, (stage, each)]) for each in self.stages[stage][::-1]
                )


def forms_along(input: str, branch: Sequence[tuple[Stage, Candidate]]) -> list[str]:
    """List the forms from an input to its output. A stage that changes nothing adds none."""
    changed = [stage.result(optimum) for stage, optimum in branch if stage.changes(optimum)]
    output = branch[-1][1].form
    return [input, *changed[:-1], output] if changed or output != input else [input]


def written(input: str, derivation: Derivation) -> str:
    """Write a derivation on one line, with ~ between its branches."""
    ways = [
        " → ".join(forms_along(input, each)) for each in islice(derivation.branches(), _WRITTEN_BRANCHES + 1)
    ]
    return " ~ ".join(dict.fromkeys(ways[:_WRITTEN_BRANCHES])) + " ~ …" * (len(ways) > _WRITTEN_BRANCHES)


def walks(
    first: Stage,
    known: Known,
    choose: Callable[[Stage, Known], Iterable[tuple[Optima, Known]]],
    skipping: Callable[[], None] | None = None,
) -> Iterator[tuple[Derivation, Known]]:
    """Yield every derivation that can be put together, depth first, with what it shows of the rankings.

    Given a stage and what is known so far, `choose` gives its possible optima, with what each makes known.
    One that is too long raises TooLong, unless there is a `skipping` to be told that it is passed over.
    """
    taken: dict[Stage, Optima] = {}
    # For each stage on the way, these are the choices that are left, and the stages that wait their turn.
    stack: list[tuple[Stage, Iterator[tuple[Optima, Known]], tuple[Stage, ...]]] = [
        (first, iter(choose(first, known)), ())
    ]
    while stack:
        stage, choices, waiting = stack[-1]
        if (choice := next(choices, None)) is None:
            taken.pop(stack.pop()[0], None)
            continue
        taken[stage], known = choice
        reached = (each for each in map(stage.following, taken[stage]) if each and each not in taken)
        if not (waiting := tuple(dict.fromkeys([*waiting, *reached]))):
            yield Derivation(dict(taken)), known
        elif len(taken) + len(waiting) > MOST_STAGES:
            if not skipping:
                raise TooLong
            skipping()
        else:
            stack.append((waiting[0], iter(choose(waiting[0], known)), waiting[1:]))


def derive(first: Stage, hierarchies: Sequence[Hierarchy]) -> Derivation:
    """Follow the derivation under a hierarchy for each level, with each stratum in its declared order."""
    so_far: dict[Stage, Optima] = {}

    def choose(stage: Stage, _: None) -> list[tuple[Optima, None]]:
        so_far[stage] = stage.optima(hierarchies[stage.level])
        return [(so_far[stage], None)]

    try:
        return next(walks(first, None, choose))[0]
    except InputError as error:
        return Derivation(so_far, str(error))


def with_ercs_at(ercs: tuple[Ercs, ...], level: int, new: Ercs) -> tuple[Ercs, ...]:
    """Return the ERCs of all the levels, with those of one level replaced."""
    return (*ercs[:level], new, *ercs[level + 1 :])


def every_derivation(
    first: Stage, ercs: tuple[Ercs, ...], visit: Callable[[Stage], None]
) -> Iterator[tuple[Derivation, tuple[Ercs, ...]]]:
    """Yield what any rankings give that satisfy the ERCs of their levels. Each stage costs a `visit`."""

    def choose(stage: Stage, known: tuple[Ercs, ...]) -> Iterator[tuple[Optima, tuple[Ercs, ...]]]:
        visit(stage)
        for optima, more in stage.choices(known[stage.level]):
            yield optima, with_ercs_at(known, stage.level, more)

    return walks(first, ercs, choose)


def other_outcomes(
    derivation: Derivation, hierarchies: Sequence[Hierarchy], most: int
) -> tuple[list[Candidate], bool]:
    """Find some outputs that other orderings of the strata give, and say whether it is undecided.

    Two changes that could come in either order do not make it so, if the output is the same.
    """
    stages = derivation.stages.items()
    if not any(stage.source.rival(optima[0], hierarchies[stage.level]) for stage, optima in stages):
        return [], False
    own = {each.form for each in derivation.outputs}
    others: dict[str, Candidate] = {}
    tries = count(1)

    def visit(_: Stage) -> None:
        if next(tries) > MOST_TRIED:
            raise TooLong

    differs = False
    with suppress(InputError):
        for other, _ in every_derivation(
            next(iter(stages))[0], tuple(map(conditions_of, hierarchies)), visit
        ):
            differs |= {each.form for each in other.outputs} != own
            others |= {each.form: each for each in other.outputs if each.form not in own}
            if differs and len(others) + 1 >= most:
                break
        return list(others.values()), differs
    return list(others.values()), True  # The search was cut short, so the output is not known to be decided.
