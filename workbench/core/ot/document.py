"""An Optimality Theory project."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import count
from typing import Any, NamedTuple

from workbench.core.document import Document
from workbench.core.errors import Fault, InputError
from workbench.core.options import Value, resolve
from workbench.core.ot.constraint import Constraint, Fixed
from workbench.core.ot.faults import constraint_faults, left_out_faults, tableau_faults, unmarked_faults
from workbench.core.ot.generators import generators
from workbench.core.ot.generators.base import Generator
from workbench.core.ot.generators.entries import Entry, generate
from workbench.core.ot.hierarchy import Hierarchy
from workbench.core.ot.learners import learners, suitable_learner
from workbench.core.ot.learners.base import Job, Learner
from workbench.core.ot.problem import Pair, Problem
from workbench.core.ot.steps import Grammar, Step
from workbench.core.ot.tableau import Tableau
from workbench.core.ot.weights import Weights


class NamedPair(NamedTuple):
    """A pair known by its text, so that it outlives edits to other rows."""

    input: str
    winner: str
    loser: str


class SwitchedOff(NamedTuple):
    """A constraint that is kept in the project, but that no grammar, learner or analysis sees."""

    constraint: Constraint
    row: int  # its place in the editor's list, which holds those that are on as well
    fixed: tuple[tuple[str, str], ...] = ()  # its fixed rankings, by name; they come back with it


def _told_apart(names: Sequence[str]) -> list[str]:
    """Keys for constraints that share a name: Max, Max (2)."""
    keys: dict[str, None] = {}
    for name in names:
        numbered = (f"{name} ({number})" for number in count(2))
        keys[
            next(key for key in numbered if key not in keys and key not in names) if name in keys else name
        ] = None
    return list(keys)


@dataclass(frozen=True, kw_only=True)
class OtDocument(Document[Grammar, Step]):
    """Either an explicit table (`tableaux`) or a generated system (`system` and `entries`)."""

    constraints: tuple[Constraint, ...] = ()
    fixed: Fixed = ()
    tableaux: tuple[Tableau, ...] = ()
    system: str = ""  # the name of a generator
    system_options: Mapping[str, Value] = field(default_factory=dict)
    entries: tuple[Entry, ...] = ()
    # Whether the learner hears overt forms only. An overt form's frequency is the sum over its parses.
    hidden: bool = False
    # Named classes of segments, for constraints defined by a pattern.
    classes: tuple[tuple[str, str], ...] = ()
    lesson: tuple[NamedPair, ...] = ()
    switched_off: tuple[SwitchedOff, ...] = ()
    # Rows of a data file that fit no candidate. They are kept so that no verdict overlooks them.
    left_out: tuple[Entry, ...] = ()
    # How a Praat file spelled some texts, such as p\sw for pə. Praat compares them letter by letter.
    spellings: Mapping[str, str] = field(default_factory=dict)

    @classmethod
    def generated(cls, system: str, options: Mapping[str, Value] | None = None, **more: Any) -> "OtDocument":
        if system not in generators():
            raise InputError(f"there is no system “{system}”; choose from {', '.join(generators())}")
        constraints = generators()[system](options or {}).constraints
        return cls(constraints=constraints, system=system, system_options=options or {}, **more)

    @cached_property
    def generator(self) -> Generator | None:
        if not self.system:
            return None
        return generators()[self.system](self.system_options, self.constraints, self.classes)

    @cached_property
    def _generated(self) -> tuple[Sequence[Tableau], list[Fault]]:
        return generate(self.generator, self.entries, self.hidden) if self.generator else (self.tableaux, [])

    @cached_property
    def problem(self) -> Problem:
        tableaux, faults = self._generated
        unread = [self.entries[fault.row] for fault in faults]
        left_out = sum(bool(each.frequency) for each in (*self.left_out, *unread))
        return Problem(self.constraints, tuple(tableaux), self.fixed, self.hidden, left_out)

    @cached_property
    def label_names(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys(name for each in self.tableaux for name in each.labels))

    def named_weights(self, weights: Weights) -> dict[str, float]:
        return dict(zip(_told_apart([each.name for each in self.constraints]), weights.values, strict=True))

    @property
    def pools(self) -> bool:
        """Whether the chosen learner adds up the marks within a stratum."""
        return learners()[self.learner_name].pools(self.settings.options)

    def initial_grammar(self) -> Grammar:
        if isinstance(self.start, Weights):
            return self.start
        start = self.start or Hierarchy.flat(len(self.constraints))
        try:
            return start.respecting(self.fixed)
        except InputError:  # `faults` reports the circle, and `job` refuses it.
            return start

    def with_fixed(self, fixed: Fixed) -> "OtDocument":
        """A learned hierarchy gives way to the fixed rankings. Learned numbers that break one are dropped."""
        learned = self.learned
        if isinstance(learned, Hierarchy):
            with suppress(InputError):  # The problems list reports a circle.
                learned = learned.respecting(fixed)
        elif learned and any(learned.values[high] < learned.values[low] for high, low in fixed):
            learned = None
        return replace(self, fixed=fixed, learned=learned)

    def learners(self) -> Mapping[str, Learner]:
        return learners()

    def suitable_learner(self) -> str:
        return suitable_learner(self.problem)

    def job(self) -> Job:
        if not self.constraints:
            raise InputError("there are no constraints to rank")
        if not self.problem.data:
            raise InputError("there is nothing to learn from: no candidate is marked as a winner")
        Hierarchy.flat(len(self.constraints)).respecting(self.fixed)
        options = resolve(learners()[self.learner_name].options, self.settings.options)
        lesson = tuple(filter(None, map(self._find, self.lesson)))
        return Job(
            self.problem, self.initial_grammar(), options, self.settings.seed, self.settings.trials, lesson
        )

    def _find(self, named: NamedPair) -> Pair | None:
        for index, form, parses, _ in self.problem.winners:
            tableau = self.problem.tableaux[index]
            if (tableau.input, form) == named[:2] and named.loser in tableau.forms:
                return Pair(index, parses[0], tableau.forms.index(named.loser))
        return None

    def learn(self) -> Iterator[Step]:
        return learners()[self.learner_name].run(self.job())

    def grammar_at(self, steps: Sequence[Step], position: int) -> Grammar:
        return steps[position - 1].grammar if position else self.initial_grammar()

    def report(self, steps: Sequence[Step]) -> dict[str, Any]:
        last, problem, names = steps[-1], self.problem, [each.name for each in self.constraints]
        assert last.outcome
        report: dict[str, Any] = {
            "converged": last.outcome.converged,
            "updates": last.updates,
            "trials": last.trial,
        }
        if isinstance(last.grammar, Weights):
            report["weights"] = self.named_weights(last.grammar)
        else:
            report["strata"] = [[names[each] for each in stratum] for stratum in last.grammar.strata]
            if not last.outcome.conflict and (wrong := problem.wrong(last.grammar)):
                report["exceptions"] = problem.describe_data(wrong)
        if last.outcome.conflict:
            report["conflict"] = list(map(problem.describe, last.outcome.conflict))
        if not problem.ambiguous and problem.ties:
            report["ties"] = list(map(problem.describe, problem.ties))
        if problem.unrivalled:
            report["unrivalled"] = problem.describe_data(problem.unrivalled)
        if problem.left_out:
            report["left_out"] = problem.left_out
        return {**report, **last.outcome.details, "message": last.note}

    def faults(self) -> list[Fault]:
        rows = self._generated[1] if self.generator else tableau_faults(self.problem)
        unmarked = unmarked_faults(self.generator, self._rows) if self.generator else ()
        return [
            *constraint_faults(self.problem, self._rows),
            *unmarked,
            *rows,
            *left_out_faults(self.left_out),
        ]

    @cached_property
    def listed_constraints(self) -> list[tuple[Constraint, bool]]:
        """Every constraint in the editor's order, and whether it is on."""
        listed = [(each, True) for each in self.constraints]
        for off in sorted(self.switched_off, key=lambda each: each.row):
            listed.insert(off.row, (off.constraint, False))
        return listed

    @property
    def _rows(self) -> list[int]:
        """The editor's row for each of `constraints`."""
        return [row for row, (_, on) in enumerate(self.listed_constraints) if on]
