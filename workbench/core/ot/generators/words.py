"""Words: the user's own constraints over segments, with the Gen that follows from them."""

import re
from collections.abc import Iterator
from contextlib import suppress
from functools import cached_property
from itertools import product
from typing import ClassVar
from unicodedata import normalize

from workbench.core.errors import InputError, blamed_on
from workbench.core.options import Option, Value
from workbench.core.ot.automaton.alignment import inserted_in, obstacle
from workbench.core.ot.automaton.con import Blueprint, Con, con_of
from workbench.core.ot.automaton.machine import Machine
from workbench.core.ot.automaton.operations import Operations, Syllables
from workbench.core.ot.automaton.tables import TooManyStates
from workbench.core.ot.generators import WORDS
from workbench.core.ot.generators.base import BeyondGen, Generator
from workbench.core.ot.generators.searched import Searched
from workbench.core.ot.source import Listed, Source
from workbench.core.ot.tableau import Candidate, Tableau
from workbench.core.phonology.alphabet import alphabet_of
from workbench.core.phonology.definition import Definition
from workbench.core.phonology.forms import SYLLABLE_BREAK, Form
from workbench.core.phonology.inventory import Class, Inventory
from workbench.core.phonology.notation import read_definition
from workbench.core.wording import quoted

EVERYTHING = "all"

INSERT = Option(
    "insert",
    "Segments to insert",
    f"Such as ə,i, or {EVERYTHING}. If this is empty, they are those that the data show inserted, or else all.",
    "",
)
FREE = Option(
    "free", "Features that change freely", "Such as sonorant,strident. Gen may change them, at no cost.", ""
)
SYLLABLES = Option(
    "syllables",
    "Syllables",
    "Gen builds syllables only if some constraint refers to them.",
    "auto",
    {
        "auto": "Clusters only if a constraint or the data have them",
        "simple": "Always (C)V(C)",
        "complex": "With any clusters",
    },
)
ROOT = Option(
    "root",
    "The root",
    "Which morpheme of an input is the root, unless one is marked with √.",
    "first",
    {"first": "The first morpheme", "last": "The last morpheme", "longest": "The longest morpheme"},
)


def _items(text: str) -> list[str]:
    return list(filter(None, map(str.strip, text.split(","))))


class Words(Generator):
    """A constraint is defined by its pattern or, if it has none, by its name."""

    name = WORDS
    title = "Words"
    notation = (
        "Type or paste underlying and surface forms, such as rad+a and rada. + or - is a morpheme boundary, "
        "and √ marks a root that is not first."
    )
    hidden = True
    options: ClassVar[tuple[Option, ...]] = (INSERT, FREE, SYLLABLES, ROOT)

    @cached_property
    def _to_insert(self) -> list[str]:
        typed = self.settings[INSERT.name].replace(",", " ").split()
        return [] if typed == [EVERYTHING] else typed

    @cached_property
    def inventory(self) -> Inventory:
        _, entries, table, segments = self.material
        return Inventory.of(
            table, segments, [*(text for each in entries for text in each[:2]), *self._to_insert]
        )

    @cached_property
    def _read(self) -> tuple[Con, dict[int, InputError]]:
        """This is the machine, with why each faulty constraint was left out of it."""
        definitions: list[Definition | None] = []
        mistakes, classes = dict[int, InputError](), dict(self.material.classes)
        for place, constraint in enumerate(self.constraints):
            try:
                definitions.append(
                    read_definition(constraint.pattern or constraint.name, self.inventory, classes)
                )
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
        return self.con.blueprint.operations.in_words(self.inventory)

    def check_options(self) -> None:
        """Raise InputError if an option names a segment or a feature that the table lacks."""
        alphabet = alphabet_of(self.material.feature_table, self.material.segments)
        with blamed_on(INSERT.name):
            list(map(alphabet.segment, self._to_insert))
        with blamed_on(FREE.name):
            list(map(alphabet.table.feature, _items(self.settings[FREE.name])))

    def pinned_options(self) -> dict[str, Value]:
        """Return options that give this same Gen, whatever the data are."""
        operations = self.con.blueprint.operations
        pinned = dict(self.settings)
        if operations.insertable:
            pinned[INSERT.name] = ",".join(self.inventory.listing(operations.insertable).split())
        if operations.syllables != "none":
            pinned[SYLLABLES.name] = operations.syllables
        return pinned

    @cached_property
    def _forms(self) -> dict[str, tuple[tuple[int, ...], Form]]:
        """These are the inputs and outputs that can be read, in the order in which they come."""
        forms = {}
        for text in dict.fromkeys(
            text for each in self.material.entries for text in each[:2] if text.strip()
        ):
            with suppress(InputError):
                forms[text] = self.inventory.read(text)
        return forms

    @cached_property
    def _attested(self) -> list[tuple[str, str]]:
        pairs = dict.fromkeys(each[:2] for each in self.material.entries if each.frequency)
        return [pair for pair in pairs if all(map(self._forms.__contains__, pair))]

    def _blueprint(self, definitions: list[Definition | None]) -> Blueprint:
        inventory, defined = self.inventory, list(filter(None, definitions))
        operations = Operations.allowed_by(defined, inventory.everything)
        free = filter(inventory.table.has, _items(self.settings[FREE.name]))
        changeable = {*operations.changeable, *map(inventory.table.feature, free)}
        operations = operations._replace(changeable=tuple(sorted(changeable)))
        if operations.insertable:
            operations = operations._replace(insertable=self._insertable(operations))
        if not (syllabic := [each for each in defined if each.needs_syllables]):
            return Blueprint(inventory, (), operations, self.settings[ROOT.name])
        outputs = [self._skeleton(output) for _, output in self._attested]
        longer = [each for each in outputs if each.count("V") > 1]
        syllabified = bool(longer) and all(SYLLABLE_BREAK in each for each in longer)
        if not operations.deletes and not operations.insertable:  # Then an input's clusters must stay.
            outputs += map(self._skeleton, self._forms)
        shape = self._shape(
            syllabic, [each if syllabified else each.replace(SYLLABLE_BREAK, "") for each in outputs]
        )
        return Blueprint(
            inventory, (), operations._replace(syllables=shape), self.settings[ROOT.name], syllabified
        )

    def _insertable(self, operations: Operations) -> Class:
        chosen: set[int] = set()
        for symbol in self._to_insert:
            with suppress(InputError):  # `check_options` says what is wrong with it.
                chosen.update(self.inventory.read(symbol)[0])
        if not self.settings[INSERT.name].strip():
            chosen.update(inserted_in(self._attested, self.inventory, operations))
        return frozenset(chosen) or self.inventory.everything

    def _skeleton(self, text: str) -> str:
        (segments, form), vowels = self._forms[text], self.inventory.vowels
        return "".join(
            SYLLABLE_BREAK * (place in form.syllables) + "CV"[each in vowels]
            for place, each in enumerate(segments)
        )

    def _shape(self, syllabic: list[Definition], skeletons: list[str]) -> Syllables:
        """With clusters for free, NoCoda could be met by putting every consonant in an onset."""
        chosen: Syllables = self.settings[SYLLABLES.name]
        if chosen in ("simple", "complex"):
            return chosen
        markedness = [each for each in syllabic if each.kind == "markedness"]
        clusters = not all(map(_has_simple_syllables, set(skeletons)))
        if not markedness or clusters or any(_is_about_clusters(self.inventory, each) for each in markedness):
            return "complex"
        return "simple"

    @cached_property
    def _spellings(self) -> dict[object, str]:
        """Inputs that differ only in how they were typed are one input, spelled as it first was."""
        inputs = (each.input for each in self.material.entries if each.input in self._forms)
        return {_identity(*self._forms[text]): text for text in reversed(dict.fromkeys(inputs))}

    def read_input(self, text: str) -> str:
        with blamed_on(quoted(text)):
            segments, form = self.inventory.read(text)
        if not segments:
            raise InputError("an input needs at least one segment")
        return (
            normalize("NFC", self._spellings.get(_identity(segments, form), text)).strip().strip("/|").strip()
        )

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
            built = not self.constraints or self.con.plainest(input, overt)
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
        return (inventory.written([inventory.spellings[each] for each in found]) for found in nearby if found)

    def source(self, input: str, parses: tuple[str, ...] = (), overts: tuple[str, ...] = ()) -> Source:
        if not self.constraints:  # There is no Gen yet, so the forms are only shown.
            forms = (*parses, *overts) or (self.read_overt(input, input),)
            return Listed((), Tableau.listing(input, (Candidate(each, each, ()) for each in forms)))
        if (tableau := self.con.first_rows(input, (*parses, *overts))) is None:
            raise BeyondGen(f"/{input}/ has no candidate, since Gen cannot make syllables of it")
        return Searched(self.constraints, tableau, self.con)

    def whole_tableau(self, input: str) -> Tableau:
        raise InputError("Gen builds too many candidates from a word for a table to hold them all")


def _identity(segments: tuple[int, ...], form: Form) -> object:
    return segments, form.morphemes, form.roots


def _has_simple_syllables(skeleton: str) -> bool:
    """A form with no vowel cannot be helped by clusters."""
    return "V" not in skeleton or not re.search(r"(?:^|\.)CC|CC(?:$|\.)|CCC", skeleton)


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
