"""Words: the user's own constraints over segments, with the Gen that follows from them."""

import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import cached_property, lru_cache, partial
from itertools import product
from typing import TYPE_CHECKING

from workbench.core.errors import InputError, blamed_on
from workbench.core.options import Value
from workbench.core.ot.automaton.alignment import obstacle
from workbench.core.ot.automaton.gen_and_con import Blueprint, Con, con_of
from workbench.core.ot.automaton.machine import Machine
from workbench.core.ot.automaton.operations import Operations, Syllables
from workbench.core.ot.automaton.tables import TooManyStates
from workbench.core.ot.derivations.derivation import derive
from workbench.core.ot.derivations.stage import Stage
from workbench.core.ot.generators import WORDS
from workbench.core.ot.generators.base import BeyondGen, Generator
from workbench.core.ot.generators.entries import Generated, generate
from workbench.core.ot.generators.lexicon import Lexicon, lexicon_of
from workbench.core.ot.generators.searched import Parses, Searched
from workbench.core.ot.generators.word_options import (
    DELETE,
    EVERYTHING,
    FREE,
    INSERT,
    OPTIONS,
    PHRASE,
    ROOT,
    STEP,
    STRESS,
    SYLLABLES,
)
from workbench.core.ot.source import Listed, Source
from workbench.core.ot.tableau import Candidate, Tableau
from workbench.core.ot.theories import LEVELS, PARALLEL, SERIAL, STRATAL, under
from workbench.core.phonology.alphabet import alphabet_of
from workbench.core.phonology.definition import Definition
from workbench.core.phonology.features import Feature
from workbench.core.phonology.forms import SYLLABLE_BREAK
from workbench.core.phonology.inventory import Class, Inventory
from workbench.core.phonology.notation import read_definition
from workbench.core.wording import listed, quoted

if TYPE_CHECKING:
    from workbench.core.ot.generators.word_steps import WordSteps
    from workbench.core.ot.grammars.base import Grammar

_CACHED_DEFINITIONS = 64
_BOUNDARIES = " An affix joins the stem at + or the word at #, and ## sets words apart."


def _items(text: str) -> list[str]:
    """Divide a list at the commas that are not inside brackets."""
    return list(filter(None, map(str.strip, re.split(r",(?![^\[]*\])", text))))


class Words(Generator):
    name = WORDS
    title = "Words"
    notation = (
        "Type or paste underlying and surface forms, such as rad+a and rada. + or - is a morpheme boundary, "
        "and √ marks a root that is not first."
    )
    hidden = True
    options = OPTIONS

    @cached_property
    def _to_insert(self) -> list[str]:
        typed = self.settings[INSERT.name].replace(",", " ").split()
        return [] if typed == [EVERYTHING] else typed

    @cached_property
    def lexicon(self) -> Lexicon:
        _, entries, table, segments, further = self.material
        return lexicon_of(tuple(entries), table, segments, (*further, *self._to_insert))

    @property
    def inventory(self) -> Inventory:
        return self.lexicon.inventory

    @cached_property
    def _read(self) -> tuple[Con, dict[int, InputError]]:
        """This is the machine, with why each faulty constraint was left out of it."""
        definitions: list[Definition | None] = []
        mistakes, classes = dict[int, InputError](), dict(self.material.classes)
        for place, constraint in enumerate(self.constraints):
            try:
                definitions.append(read_definition(constraint.notation, self.inventory, classes))
            except InputError as error:
                definitions.append(None)
                mistakes[place] = error
        blueprint = self._blueprint(definitions)
        while True:
            try:
                return con_of(blueprint._replace(definitions=tuple(definitions))), mistakes
            except TooManyStates as error:
                definitions[error.constraint], mistakes[error.constraint] = None, error

    @property
    def con(self) -> Con:
        return self._read[0]

    @property
    def mistakes(self) -> dict[int, InputError]:
        """This says, by its place, what is wrong with each constraint that gives no marks."""
        return self._read[1]

    @property
    def description(self) -> str:
        """This says in a sentence or two what Gen may do."""
        describe = partial(self.con.blueprint.operations.in_words, self.inventory)
        if self.theory != SERIAL.name:
            return describe() + _BOUNDARIES * bool(self.levels)
        deleted = listed(self.inventory.listing(self._deletable).split(), "or") or "nothing"
        gen = describe(deleted) if self.settings[DELETE.name].strip() else describe()
        return f"{gen} A step makes one change."

    def check_options(self) -> None:
        """Raise InputError if an option names a segment or a feature that the table lacks."""
        alphabet = alphabet_of(self.material.feature_table, self.material.segments)
        with blamed_on(INSERT.name):
            list(map(alphabet.segment, self._to_insert))
        with blamed_on(FREE.name):
            list(map(alphabet.table.feature, _items(self.settings[FREE.name])))
        with blamed_on(DELETE.name):
            list(map(self._class, _items(self.settings[DELETE.name])))

    def _class(self, text: str) -> Class:
        return read_definition(f"Max({text})", self.inventory, dict(self.material.classes)).segments

    @cached_property
    def _deletable(self) -> Class:
        chosen, items = set[int](), _items(self.settings[DELETE.name])
        for item in items:
            with suppress(InputError):  # `check_options` says what is wrong with it.
                chosen |= self._class(item)
        return frozenset(chosen) if items else self.inventory.everything

    @property
    def _free(self) -> tuple[Feature, ...]:
        table = self.inventory.table
        return tuple(map(table.feature, filter(table.has, _items(self.settings[FREE.name]))))

    @cached_property
    def _steps(self) -> "WordSteps":
        from workbench.core.ot.automaton.one_step import StepSize
        from workbench.core.ot.generators.word_steps import steps_of

        size = StepSize(self._deletable, self.settings[STEP.name] == "segment", self._free)
        return steps_of(self.constraints, self.con.blueprint, size)

    @property
    def levels(self) -> tuple[str, ...]:
        if self.theory != STRATAL.name:
            return ()
        return LEVELS if self.settings[PHRASE.name] or self.lexicon.has_phrases else LEVELS[:-1]

    def first_stage(self, input: str) -> Stage:
        if not self.levels:
            return self._steps.first(input)
        from workbench.core.ot.generators.word_levels import first_level

        return first_level(self, len(self.levels), input)

    def last_stage(self, form: str) -> Stage | None:
        return None if self.levels else self._steps.last(form)

    def obstacle(self, input: str, form: str) -> str:
        return "" if self.con.plainest(input, form) else obstacle(self.con, input, form)

    def outputs(self, input: str, grammar: "Grammar") -> list[str]:
        """List what a grammar says for an input, with each stratum in its declared order. Two may tie."""
        if self.theory == PARALLEL:
            return [each.overt for each in self.con.cheapest(input, grammar.costs, "", 2)]
        derivation = derive(self.first_stage(input), grammar.hierarchies(len(self.levels)))
        return list(dict.fromkeys(each.overt for each in derivation.outputs))

    def pinned_options(self) -> dict[str, Value]:
        """Return options that give this same Gen, whatever the data are."""
        operations = self.con.blueprint.operations
        idle = {each.name for each in OPTIONS if each.needs and self.settings[each.name] == each.default}
        pinned = under(self.theory, {name: each for name, each in self.settings.items() if name not in idle})
        if operations.insertable:
            pinned[INSERT.name] = insertion_of(self.inventory, operations.insertable)
        if operations.syllables != "none":
            pinned[SYLLABLES.name] = operations.syllables
        return pinned

    def _blueprint(self, definitions: list[Definition | None]) -> Blueprint:
        inventory, defined = self.inventory, list(filter(None, definitions))
        operations = Operations.allowed_by(defined, inventory.everything)
        operations = operations.changing(self._free)
        if self.settings[STRESS.name] == "one":
            operations = operations._replace(stressed=_with_main_stress(inventory))
        if operations.insertable:
            operations = operations._replace(insertable=self._insertable(operations))
        if not (syllabic := [each for each in defined if each.needs_syllables]):
            return Blueprint(inventory, (), operations, self.settings[ROOT.name])
        operations = operations._replace(syllables=self._shape(syllabic, operations))
        return Blueprint(inventory, (), operations, self.settings[ROOT.name], self.lexicon.shows_syllables)

    def _insertable(self, operations: Operations) -> Class:
        chosen: set[int] = set()
        for symbol in self._to_insert:
            with suppress(InputError):  # `check_options` says what is wrong with it.
                chosen.update(self.inventory.read(symbol)[0])
        if not self.settings[INSERT.name].strip():
            chosen.update(self.lexicon.inserted(operations))
        return frozenset(chosen) or self.inventory.everything

    def _shape(self, syllabic: list[Definition], operations: Operations) -> Syllables:
        """With clusters for free, NoCoda could be met by putting every consonant in an onset."""
        chosen: Syllables = self.settings[SYLLABLES.name]
        if chosen in ("simple", "complex"):
            return chosen
        markedness = [each for each in syllabic if each.kind == "markedness"]
        if not markedness or any(_is_about_clusters(self.inventory, each) for each in markedness):
            return "complex"
        repairs = operations.deletes or operations.insertable  # If there are none, an input's clusters stay.
        clusters = self.lexicon.outputs_have_clusters if repairs else self.lexicon.any_have_clusters
        return "complex" if clusters else "simple"

    def generated(self) -> Generated:
        """Which rows can be read and built depends only on Gen, so it is worked out once for each Gen."""
        if not self.constraints or self.theory != PARALLEL:
            return generate(self, self.material.entries, hidden=True)
        gen = self.con.blueprint._replace(definitions=())
        if gen not in self.lexicon.generated:
            found = generate(self, self.material.entries, hidden=True)
            rows = [
                (each.tableau.input, tuple(each.tableau.overts) if isinstance(each.tableau, Parses) else ())
                for each in found.sources
            ]
            self.lexicon.generated[gen] = found._replace(sources=()), rows
        found, rows = self.lexicon.generated[gen]
        return found._replace(sources=tuple(self.source(input, overts=overts) for input, overts in rows))

    def read_input(self, text: str) -> str:
        return self.lexicon.input(text)

    def read_parse(self, input: str, text: str) -> str:
        return self.read_overt(input, text)

    def read_overt(self, input: str, text: str) -> str:
        with blamed_on(quoted(text)):
            segments, form = self.inventory.read(text)
            breaks = form.syllables if self.con.blueprint.syllabified else ()
            pieces = [
                [SYLLABLE_BREAK] * (place in breaks) + [self.inventory.spellings[each]]
                for place, each in enumerate(segments)
            ]
            overt = self.inventory.written([each for piece in pieces for each in piece])
            # A derivation can reach what no one evaluation does, such as a segment moved twice.
            built = not self.constraints or self.theory != PARALLEL or self.con.plainest(input, overt)
        if not built:
            raise BeyondGen(f"Gen does not build {overt} from /{input}/: {obstacle(self.con, input, overt)}")
        return overt

    def inputs(self, longest: int) -> Iterator[str]:
        spellings = self.inventory.spellings
        return (
            self.inventory.written(each)
            for size in range(1, longest + 1)
            for each in product(spellings, repeat=size)
        )

    def inputs_for(self, heard: str, longest: int) -> Iterator[str]:
        """After the form itself come those that are one change, deletion or insertion away from it."""
        inventory, machine = self.inventory, self.con.machine
        with blamed_on(quoted(heard)):
            segments = list(inventory.read(heard)[0])
        nearby = [segments]
        for place, segment in enumerate(segments):
            before, after = segments[:place], segments[place + 1 :]
            nearby += (
                [*before, each, *after] for each in inventory.everything if machine.may_become(each, segment)
            )
            nearby += [before + after] if segment in machine.operations.insertable else []
        if machine.operations.deletes:
            gaps = product(range(len(segments) + 1), inventory.everything)
            nearby += ([*segments[:gap], each, *segments[gap:]] for gap, each in gaps)
        return (inventory.spelled(found) for found in nearby if found)

    def parallel_source(
        self, input: str, parses: tuple[str, ...] = (), overts: tuple[str, ...] = ()
    ) -> Source:
        if not self.constraints:  # There is no Gen yet, so the forms are only shown.
            forms = (*parses, *overts) or (self.read_overt(input, input),)
            return Listed((), Tableau.listing(input, (Candidate(each, each, ()) for each in forms)))
        if forms := (*parses, *overts):
            return Searched(self.constraints, Parses(self.con, input, forms), self.con)
        if not (faithful := self.con.plainest(input)):
            lacking = self.con.blueprint.operations.requirement
            raise BeyondGen(f"/{input}/ has no candidate, since Gen cannot give it {lacking}")
        return Searched(self.constraints, Tableau.listing(input, [faithful]), self.con)

    def whole_tableau(self, input: str) -> Tableau:
        raise InputError("Gen builds too many candidates from a word for a table to hold them all")


def insertion_of(inventory: Inventory, segments: Iterable[int]) -> str:
    """Return the value of the option `insert` that lets Gen insert just these segments."""
    return ",".join(inventory.listing(segments).split())


def _with_main_stress(inventory: Inventory) -> Class:
    return inventory.marked("stress") - inventory.marked("secondary")


@lru_cache(maxsize=_CACHED_DEFINITIONS)
def _is_about_clusters(inventory: Inventory, definition: Definition) -> bool:
    """Say whether a constraint can mark something, but nothing in syllables of the shape (C)V(C)."""
    try:
        simple, complex = (
            Machine(inventory, [definition], Operations(syllables=each)) for each in ("simple", "complex")
        )
    except TooManyStates:  # This is reported once the whole machine is built.
        return False
    return complex.gives_marks and not simple.gives_marks


GENERATOR = Words
