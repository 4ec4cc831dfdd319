"""An Optimality Theory project."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import TYPE_CHECKING, Any, ClassVar, NamedTuple, cast

from workbench.core.document import Document, Kind
from workbench.core.errors import Fault, InputError
from workbench.core.options import Option, Value, resolve
from workbench.core.ot.constraint import Constraint, Fixed
from workbench.core.ot.derivations.stage import ONLY_PARALLEL
from workbench.core.ot.faults import constraint_faults, left_out_faults, tableau_faults, unmarked_faults
from workbench.core.ot.findings import Findings
from workbench.core.ot.fixed import refuse_circle
from workbench.core.ot.generators import WORDS, generators
from workbench.core.ot.generators.base import Entry, Generator, Material
from workbench.core.ot.generators.entries import Generated, generate
from workbench.core.ot.grammars.base import Grammar
from workbench.core.ot.grammars.ranking import Ranking
from workbench.core.ot.hierarchy import Hierarchy
from workbench.core.ot.learners import DERIVE, learners, suitable_learner
from workbench.core.ot.learners.base import Job, Learner
from workbench.core.ot.pairs import Pair
from workbench.core.ot.problem import Problem
from workbench.core.ot.reporting import report_of
from workbench.core.ot.steps import Step
from workbench.core.ot.study_plan import NO_STUDY, StudyPlan
from workbench.core.ot.tableau import TypedTableau
from workbench.core.ot.theories import PARALLEL, SERIAL, STRATAL, TITLES, theory_of, under

if TYPE_CHECKING:
    from workbench.core.ot.generators.lexicon import Lexicon
    from workbench.core.ot.generators.words import Words
    from workbench.core.ot.paradigms.table import Paradigms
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

    kind: ClassVar[Kind] = "ot"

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
    # A table of stems by inflections. The entries are then its words, with the underlying forms so far.
    paradigms: "Paradigms | None" = None
    # The options that a learner chose for Gen. Where the user has given one too, that prevails.
    found_options: Mapping[str, Value] = field(default_factory=dict)
    lesson: tuple[NamedPair, ...] = ()
    switched_off: tuple[SwitchedOff, ...] = ()
    # Rows of a data file that fit no candidate. They are kept so that no verdict overlooks them.
    left_out: tuple[Entry, ...] = ()
    # How a Praat file spelled some texts, such as p\sw for pə. Praat compares them letter by letter.
    spellings: Mapping[str, str] = field(default_factory=dict)

    study: StudyPlan = NO_STUDY

    def __post_init__(self) -> None:
        if self.system == WORDS:  # How an output lines up with its input is never given.
            object.__setattr__(self, "hidden", True)
        else:
            object.__setattr__(self, "paradigms", None)
        if self.paradigms:
            object.__setattr__(self, "entries", self.paradigms.entries)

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
        kind, options = generators()[self.system], dict(self.found_options)
        defaults = resolve(kind.options, {})
        options |= {name: value for name, value in self.system_options.items() if value != defaults.get(name)}
        options = under(self.theory, options)
        if self.paradigms:  # The table's inputs mark any root that is not first.
            options["root"] = defaults["root"]
        return kind(options, self.constraints, self.material)

    @property
    def theory(self) -> str:
        """The user's choice prevails over a learner's."""
        chosen = theory_of(self.system_options)
        return theory_of(self.found_options) if chosen == PARALLEL else chosen

    @property
    def theories(self) -> list[str]:
        """These are the theories under which the project can run."""
        options = generators()[self.system].options if self.system else ()
        return [PARALLEL, *(each.name for each in options if each.name in TITLES)]

    @property
    def options_in_force(self) -> list[Option]:
        """These are the generator's options that matter under the project's theory, apart from its choice."""
        options = generators()[self.system].options if self.system else ()
        return [each for each in options if each.name not in TITLES and each.needs in ("", self.theory)]

    @property
    def levels(self) -> tuple[str, ...]:
        """These are the names of the levels, if each has a ranking of its own."""
        return self.generator.levels if self.generator and self.theory == STRATAL.name else ()

    def under(self, theory: str) -> "OtDocument":
        """Return the project with the same data, Con and grammar, under one of its theories."""
        if theory == self.theory:
            return self
        changed = replace(
            self,
            system_options=under(theory, self.system_options),
            found_options=under(PARALLEL, self.found_options),
        )
        if theory != PARALLEL:  # Derivations have no use for weights, so only their order is kept.
            start, learned = (
                each and (each if each.scale.ordinal else Ranking(each.hierarchy))
                for each in (self.start, self.learned)
            )
            changed = replace(changed, start=start, learned=learned)
        return changed if self.settings.learner in changed.learners() else changed.with_settings(learner="")

    @property
    def material(self) -> Material:
        further = self.paradigms.texts if self.paradigms else ()
        if self.paradigms and not self.feature_table:
            further += self.paradigms.plainer_vowels
        return Material(self.classes, self.entries, self.feature_table, self.segments, further)

    @property
    def forms(self) -> list[str]:
        """These are the attested forms of a generated system, as they were typed."""
        if self.paradigms:
            return [text for _, text in self.paradigms.cells() if text]
        return [each.form for each in self.entries if each.form and each.frequency]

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
    def unknown_symbols(self) -> list[str]:
        return self.lexicon.unknown_symbols

    @property
    def over_segments(self) -> bool:
        """This is true if every constraint is a definition over segments, and no marks are typed or kept."""
        return self.system == WORDS

    @property
    def mistakes(self) -> dict[int, InputError]:
        """This says, by its place, what is wrong with each such definition that cannot be read."""
        return self.words.mistakes if self.words else {}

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
        return replace(
            self,
            entries=tuple(entries),
            segments=(*self.segments, *kept),
            system_options=options,
            paradigms=None,
        )

    @cached_property
    def _generated(self) -> Generated:
        assert self.generator
        return self.words.generated() if self.words else generate(self.generator, self.entries, self.hidden)

    @cached_property
    def problem(self) -> Problem:
        unread = [self.entries[fault.row] for fault in self._generated.faults] if self.system else []
        left_out = len([each for each in (*self.left_out, *unread) if each.frequency])
        if self.paradigms:  # A row that was added since the last run has no underlying form.
            left_out += len(self.forms) - sum(bool(each.form) for each in self.entries)
        if not self.system:
            return Problem.typed(self.constraints, self.tableaux, self.fixed, self.hidden, left_out)
        sources, data, _, beyond_gen = self._generated
        return Problem(self.constraints, sources, data, self.fixed, self.hidden, left_out, beyond_gen)

    def tableau_of(self, input: str) -> int | None:
        """Find the place of a typed input among those of a generated system. It may have none."""
        with suppress(InputError):
            return self._places.get(self.generator.read_input(input)) if self.generator and input else None
        return None

    @cached_property
    def _places(self) -> dict[str, int]:
        return {each.input: place for place, each in enumerate(self.problem.tableaux)}

    @property
    def table(self) -> Sequence[TypedTableau]:
        """These are the typed tableaux, or else those that a generator lists, with their frequencies."""
        if not self.system and not self.over_segments:
            return self.tableaux
        problem = self.under(PARALLEL).problem
        return [each.attested(problem.row_frequencies(index)) for index, each in enumerate(problem.tableaux)]

    @cached_property
    def label_names(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys(name for each in self.tableaux for name in each.labels))

    @property
    def pools(self) -> bool:
        """This is true if the chosen learner adds up the marks within a stratum."""
        return self.learner.pools(self.settings.options)

    def initial_grammar(self) -> Grammar:
        """Numbers set by hand are kept even if they break a fixed ranking, for a learner to mend."""
        start = self.start or Ranking(Hierarchy.flat(len(self.constraints)))
        return start.respecting(self.fixed) or start

    def with_fixed(self, fixed: Fixed) -> "OtDocument":
        return replace(self, fixed=fixed, learned=self.learned and self.learned.respecting(fixed))

    def learners(self) -> Mapping[str, Learner]:
        return learners(words=self.system == WORDS, theory=self.theory)

    @property
    def learner(self) -> Learner:
        return self.learners()[self.learner_name]

    def suitable_learner(self) -> str:
        if self.theory == SERIAL.name:
            return DERIVE
        if self.system == WORDS and all(each.found for each in self.constraints):
            return "discover"
        if self.paradigms:
            return "lexicon"
        if self.theory != PARALLEL:
            return DERIVE
        # Words are overt forms too, but their parses are chosen for a learner that needs them.
        return suitable_learner(self.problem, overt=self.hidden and not self.words)

    def with_findings(self, findings: Findings) -> "OtDocument":
        table = self.paradigms
        if table and findings.stems:
            table = table.with_lexicon(findings.stems, findings.affixes)
        found = replace(
            self,
            constraints=findings.constraints,
            found_options={name: value for name, value in findings.options.items() if value},
            paradigms=table,
        )
        return (
            found
            if findings.constraints == self.constraints
            else replace(found, start=None, learned=None, fixed=())
        )

    @cached_property
    def given(self) -> "OtDocument":
        """This is the project without what its learner would find for itself."""
        table = self.paradigms and self.paradigms.given()
        given = replace(self, paradigms=table, found_options={}, learned=None, position=0)
        if self.learner.finds != "constraints" or not all(each.found for each in self.constraints):
            # The found constraints stay, and may rely on the features that the learner let Gen change freely.
            return replace(
                given,
                found_options={name: each for name, each in self.found_options.items() if name == "free"},
            )
        off = tuple(each for each in self.switched_off if not each.constraint.found)
        return replace(given, constraints=(), switched_off=off, fixed=(), start=None)

    @property
    def apart_from_runs(self) -> dict[str, Any]:
        return super().apart_from_runs | {"study": self.study}

    @property
    def grows(self) -> bool:
        return self.system == WORDS and bool(self.learner.finds)

    def at(self, steps: Sequence[Step], position: int) -> "OtDocument":
        if not self.grows:
            return super().at(steps, position)
        if not position or not (findings := steps[position - 1].findings):
            return self.given
        return replace(
            self.given.with_findings(findings), learned=steps[position - 1].grammar, position=position
        )

    def job(self) -> Job:
        if self.grows:
            return self.given._finding_job()
        if not self.constraints:
            raise InputError("there are no constraints to rank")
        self.require_lexicon()
        self.require_definitions()
        if not self.problem.data and self.words and (faults := self._generated.faults):
            raise InputError(f"there is nothing to learn from. {faults[0].message.rstrip('.')}")
        if not self.problem.data:
            raise InputError("there is nothing to learn from: no candidate is marked as a winner")
        refuse_circle(self.fixed, len(self.constraints))
        options = resolve(self.learner.options, self.settings.options)
        lesson = tuple(filter(None, map(self._find, self.lesson)))
        return Job(
            self.problem, self.initial_grammar(), options, self.settings.seed, self.settings.trials, lesson
        )

    def _finding_job(self) -> Job:
        from workbench.core.ot.finding.base import FindingJob

        if not self.constraints and self.learner.finds != "constraints":
            raise InputError("there are no constraints to rank")
        self.require_definitions()
        if not self.forms or not (self.paradigms or self.problem.data):
            cause = next((each.message for each in self._generated.faults), "Add some forms")
            raise InputError(f"there is nothing to learn from. {cause.rstrip('.')}")
        refuse_circle(self.fixed, len(self.constraints))
        # The words of paradigms have no inputs yet, so it would be idle to find their candidates.
        problem = Problem(self.constraints, (), fixed=self.fixed) if self.paradigms else self.problem
        options = resolve(self.learner.options, self.settings.options)
        return FindingJob(problem, self.initial_grammar(), options, project=self)

    def require_definitions(self) -> None:
        """Refuse to go on with a constraint that cannot be counted, since the result would mislead."""
        if self.words:
            self.words.check_options()
        for place, mistake in self.mistakes.items():
            raise mistake.at(f"the constraint {self.constraints[place].name or place + 1}")

    def require_parallel(self) -> None:
        if self.theory != PARALLEL:
            raise InputError(ONLY_PARALLEL)

    def require_lexicon(self) -> None:
        """Until paradigms have one, each form stands as its own input, and nothing would be explained."""
        if self.paradigms and not self.paradigms.analysed:
            raise InputError(
                "there are no underlying forms yet; have the default learner of Parallel OT find them first"
            )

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
        return self.learner.learn(replace(self.job(), plotted=plotted))

    def grammar_at(self, steps: Sequence[Step], position: int) -> Grammar:
        return (
            steps[position - 1].grammar
            if position
            else (self.given if self.grows else self).initial_grammar()
        )

    def report(self, steps: Sequence[Step]) -> dict[str, Any]:
        last = steps[-1]
        return report_of(last, None if last.findings else self.problem, defined=self.system == WORDS)

    def faults(self) -> list[Fault]:
        rows: Iterable[Fault]
        if self.paradigms:
            from workbench.core.ot.word_faults import paradigm_faults

            rows = paradigm_faults(self.paradigms, self.inventory)
        else:
            rows = self._generated.faults if self.generator else tableau_faults(self.problem)
        if self.words:
            from workbench.core.ot.word_faults import word_faults

            unmarked = word_faults(self.words, self.rows_on, self.paradigms)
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
