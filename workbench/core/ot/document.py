"""An Optimality Theory project."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import TYPE_CHECKING, Any, NamedTuple, cast

from workbench.core.document import Document
from workbench.core.errors import Fault, InputError
from workbench.core.options import Value, resolve
from workbench.core.ot.constraint import Constraint, Fixed
from workbench.core.ot.faults import constraint_faults, left_out_faults, tableau_faults, unmarked_faults
from workbench.core.ot.generators import WORDS, generators
from workbench.core.ot.generators.base import Entry, Generator, Material
from workbench.core.ot.generators.entries import Generated, generate
from workbench.core.ot.grammars.base import Grammar
from workbench.core.ot.grammars.ranking import Ranking
from workbench.core.ot.hierarchy import Hierarchy
from workbench.core.ot.learners import learners, suitable_learner
from workbench.core.ot.learners.base import Job, Learner
from workbench.core.ot.pairs import Pair
from workbench.core.ot.problem import Problem
from workbench.core.ot.steps import Step
from workbench.core.ot.tableau import TypedTableau

if TYPE_CHECKING:
    from workbench.core.ot.generators.lexicon import Lexicon
    from workbench.core.ot.generators.words import Words
    from workbench.core.phonology.alphabet import Definitions
    from workbench.core.phonology.features import FeatureTable
    from workbench.core.phonology.inventory import Inventory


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


@dataclass(frozen=True, kw_only=True)
class OtDocument(Document[Grammar, Step]):
    """A project is either a typed table (`tableaux`) or a generated system (`system` and `entries`)."""

    kind = "ot"

    constraints: tuple[Constraint, ...] = ()
    fixed: Fixed = ()
    tableaux: tuple[TypedTableau, ...] = ()
    system: str = ""  # the name of a generator
    system_options: Mapping[str, Value] = field(default_factory=dict)
    entries: tuple[Entry, ...] = ()
    # Whether the learner hears overt forms only. An overt form's frequency is the sum over its parses.
    hidden: bool = False
    # Named classes of segments, for constraints defined by a pattern.
    classes: tuple[tuple[str, str], ...] = ()
    # The user's own feature table, in place of IPA, and the segments that were added or redefined.
    feature_table: "FeatureTable | None" = None
    segments: "Definitions" = ()
    lesson: tuple[NamedPair, ...] = ()
    switched_off: tuple[SwitchedOff, ...] = ()
    # Rows of a data file that fit no candidate. They are kept so that no verdict overlooks them.
    left_out: tuple[Entry, ...] = ()
    # How a Praat file spelled some texts, such as p\sw for pə. Praat compares them letter by letter.
    spellings: Mapping[str, str] = field(default_factory=dict)

    def __post_init__(self) -> None:
        if self.system == WORDS:  # How an output lines up with its input is never given.
            object.__setattr__(self, "hidden", True)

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
        return generators()[self.system](self.system_options, self.constraints, self.material)

    @property
    def material(self) -> Material:
        return Material(self.classes, self.entries, self.feature_table, self.segments)

    @cached_property
    def lexicon(self) -> "Lexicon":
        """This holds the inputs and the forms, read as segments."""
        from workbench.core.ot.generators.lexicon import lexicon_of

        if self.words:
            return self.words.lexicon
        rows = tuple(Entry(each.input, form) for each in self.tableaux for form in each.forms)
        return lexicon_of(rows, self.feature_table, self.segments, ())

    @property
    def inventory(self) -> "Inventory":
        return self.lexicon.inventory

    @property
    def words(self) -> "Words | None":
        """This is the generator, if the project starts from words."""
        return cast("Words", self.generator) if self.system == WORDS else None

    def with_entries(self, entries: Iterable[Entry]) -> "OtDocument":
        """Return the project with other data. Where Gen follows from the data, it is kept as it is."""
        if not self.words:
            return replace(self, entries=tuple(entries))
        defined = {symbol for symbol, _ in self.segments}
        kept = (
            []
            if self.feature_table
            else [(each, "") for each in self.words.inventory.spellings if each not in defined]
        )
        options = self.words.pinned_options()
        return replace(self, entries=tuple(entries), segments=(*self.segments, *kept), system_options=options)

    @cached_property
    def _generated(self) -> Generated:
        assert self.generator
        return self.words.generated() if self.words else generate(self.generator, self.entries, self.hidden)

    @cached_property
    def problem(self) -> Problem:
        unread = [self.entries[fault.row] for fault in self._generated.faults] if self.system else []
        left_out = len([each for each in (*self.left_out, *unread) if each.frequency])
        if not self.system:
            return Problem.typed(self.constraints, self.tableaux, self.fixed, self.hidden, left_out)
        sources, data, _, beyond_gen = self._generated
        return Problem(self.constraints, sources, data, self.fixed, self.hidden, left_out, beyond_gen)

    @property
    def table(self) -> Sequence[TypedTableau]:
        """These are the typed tableaux, or else those that a generator lists, with their frequencies."""
        if not self.system:
            return self.tableaux
        problem = self.problem
        return [each.attested(problem.row_frequencies(index)) for index, each in enumerate(problem.tableaux)]

    @cached_property
    def label_names(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys(name for each in self.tableaux for name in each.labels))

    @property
    def pools(self) -> bool:
        """This is true if the chosen learner adds up the marks within a stratum."""
        return learners()[self.learner_name].pools(self.settings.options)

    def initial_grammar(self) -> Grammar:
        """Numbers set by hand are kept even if they break a fixed ranking, for a learner to mend."""
        start = self.start or Ranking(Hierarchy.flat(len(self.constraints)))
        return start.respecting(self.fixed) or start

    def with_fixed(self, fixed: Fixed) -> "OtDocument":
        return replace(self, fixed=fixed, learned=self.learned and self.learned.respecting(fixed))

    def learners(self) -> Mapping[str, Learner]:
        return learners()

    def suitable_learner(self) -> str:
        # Words are overt forms too, but their parses are chosen for a learner that needs them.
        return suitable_learner(self.problem, overt=self.hidden and not self.words)

    def job(self) -> Job:
        if not self.constraints:
            raise InputError("there are no constraints to rank")
        self.require_definitions()
        if not self.problem.data and self.words and (faults := self._generated.faults):
            raise InputError(f"there is nothing to learn from. {faults[0].message.rstrip('.')}")
        if not self.problem.data:
            raise InputError("there is nothing to learn from: no candidate is marked as a winner")
        Hierarchy.flat(len(self.constraints)).respecting(self.fixed)  # This refuses a circle.
        options = resolve(learners()[self.learner_name].options, self.settings.options)
        lesson = tuple(filter(None, map(self._find, self.lesson)))
        return Job(
            self.problem, self.initial_grammar(), options, self.settings.seed, self.settings.trials, lesson
        )

    def require_definitions(self) -> None:
        """Refuse to go on with a constraint that cannot be counted, since the result would mislead."""
        if self.words:
            self.words.check_options()
            for place, mistake in self.words.mistakes.items():
                raise mistake.at(f"the constraint {self.constraints[place].name or place + 1}")

    def _find(self, named: NamedPair) -> Pair | None:
        for index, form, parses, _ in self.problem.winners:
            tableau = self.problem.tableaux[index]
            if (tableau.input, form) != named[:2]:
                continue
            if self.generator and named.loser not in tableau.forms:  # Another parse may stand for it.
                with suppress(InputError):
                    loser = self.generator.read_parse(named.input, named.loser)
                    tableau = self.generator.source(named.input, (loser,)).tableau
            if named.loser in tableau.forms:
                winner = self.problem.tableaux[index].candidate(parses[0])
                return Pair(index, winner, tableau.candidate(tableau.forms.index(named.loser)))
        return None

    def learn(self, *, plotted: bool = True) -> Iterator[Step]:
        return learners()[self.learner_name].learn(replace(self.job(), plotted=plotted))

    def grammar_at(self, steps: Sequence[Step], position: int) -> Grammar:
        return steps[position - 1].grammar if position else self.initial_grammar()

    def report(self, steps: Sequence[Step]) -> dict[str, Any]:
        last, problem, names = steps[-1], self.problem, [each.name for each in self.constraints]
        assert last.outcome
        report: dict[str, Any] = {
            "converged": last.outcome.converged,
            "updates": last.updates,
            "trials": last.trial,
            **last.grammar.record(names),
        }
        # The learners of numbers list their own exceptions, with the frequencies that they predict.
        ranked = last.grammar.scale.ordinal
        if ranked and not last.outcome.conflict and (wrong := problem.wrong(last.grammar.hierarchy)):
            report["exceptions"] = problem.describe_data(wrong)
        if last.outcome.conflict:
            report["conflict"] = list(map(problem.describe, last.outcome.conflict))
        if self.words:
            report["constraints"] = [
                {"name": each.name, "definition": each.pattern or each.name} for each in self.constraints
            ]
        if not problem.ambiguous and problem.ties:
            report["ties"] = list(map(problem.describe, problem.ties))
        if problem.unrivalled:
            report["unrivalled"] = problem.describe_data(problem.unrivalled)
        if problem.left_out:
            report["left_out"] = problem.left_out
        return {**report, **last.outcome.details, "message": last.note}

    def faults(self) -> list[Fault]:
        rows = self._generated.faults if self.generator else tableau_faults(self.problem)
        if self.words:
            from workbench.core.ot.word_faults import word_faults

            unmarked = word_faults(self.words, self.rows_on)
        elif self.generator:
            unmarked = unmarked_faults(self.generator, self.rows_on)
        else:
            unmarked = iter(())
        return [
            *constraint_faults(self.problem, self.rows_on),
            *unmarked,
            *rows,
            *left_out_faults(self.left_out),
        ]

    @cached_property
    def listed_constraints(self) -> list[tuple[Constraint, bool]]:
        """This lists every constraint in the editor's order, with whether it is on."""
        listed = [(each, True) for each in self.constraints]
        for off in sorted(self.switched_off, key=lambda each: each.row):
            listed.insert(off.row, (off.constraint, False))
        return listed

    @property
    def rows_on(self) -> list[int]:
        """This gives the editor's row for each of `constraints`."""
        return [row for row, (_, on) in enumerate(self.listed_constraints) if on]
