"""What the words of a project say about its Gen, whatever its markedness constraints are."""

import re
from collections.abc import Sequence
from contextlib import suppress
from functools import cache, cached_property, lru_cache
from unicodedata import normalize

from workbench.core.errors import InputError, blamed_on
from workbench.core.ot.automaton.alignment import inserted_in
from workbench.core.ot.automaton.operations import Operations
from workbench.core.ot.generators.base import Entry
from workbench.core.ot.generators.entries import Generated
from workbench.core.phonology.alphabet import Definitions
from workbench.core.phonology.features import FeatureTable
from workbench.core.phonology.forms import SYLLABLE_BREAK, Form
from workbench.core.phonology.inventory import Class, Inventory
from workbench.core.wording import quoted

_CACHED_LEXICONS = 4
_CLUSTER = re.compile(r"(?:^|\.)CC|CC(?:$|\.)|CCC")  # in a form that has a vowel


class Lexicon:
    """It outlasts edits to the constraints, so that those take no longer with many words than with few."""

    def __init__(
        self,
        entries: Sequence[Entry],
        table: FeatureTable | None,
        segments: Definitions,
        further: Sequence[str],
    ) -> None:
        self._entries = entries
        self.texts = list(filter(str.strip, dict.fromkeys(text for each in entries for text in each[:2])))
        self._further = further
        self.inventory = Inventory.of(table, segments, [*self.texts, *further])
        self.inserted = cache(self._inserted)
        # These are the data for each Gen, with the input and forms of each tableau in place of its source.
        self.generated: dict[object, tuple[Generated, list[tuple[str, tuple[str, ...]]]]] = {}

    @cached_property
    def _forms(self) -> dict[str, tuple[tuple[int, ...], Form]]:
        """These are the inputs and outputs that can be read."""
        forms = {}
        for text in self.texts:
            with suppress(InputError):
                forms[text] = self.inventory.read(text)
        return forms

    @cached_property
    def unknown_symbols(self) -> list[str]:
        return self.inventory.unknown_symbols(
            each for each in (*self.texts, *self._further) if each not in self._forms
        )

    @cached_property
    def _attested(self) -> list[tuple[str, str]]:
        pairs = dict.fromkeys(each[:2] for each in self._entries if each.frequency)
        return [pair for pair in pairs if all(map(self._forms.__contains__, pair))]

    def _inserted(self, operations: Operations) -> Class:
        return inserted_in(self._attested, self.inventory, operations)

    def _skeleton(self, text: str) -> str:
        (segments, form), vowels = self._forms[text], self.inventory.vowels
        return "".join(
            SYLLABLE_BREAK * (place in form.syllables) + "CV"[each in vowels]
            for place, each in enumerate(segments)
        )

    @cached_property
    def _output_skeletons(self) -> set[str]:
        return {self._skeleton(output) for _, output in self._attested}

    @cached_property
    def shows_syllables(self) -> bool:
        """This is true if there are attested forms of several syllables, and all of them have breaks."""
        longer = [each for each in self._output_skeletons if each.count("V") > 1]
        return bool(longer) and all(SYLLABLE_BREAK in each for each in longer)

    @cached_property
    def stray_syllables(self) -> int | None:
        """This is the first row whose syllable breaks are ignored, since other forms have none."""
        dotted = {
            text for text, (_, form) in self._forms.items() if form.syllables and not self.shows_syllables
        }
        return next(
            (row for row, each in enumerate(self._entries) if each.frequency and each.form in dotted), None
        )

    @cached_property
    def has_phrases(self) -> bool:
        return any(form.words for _, form in self._forms.values())

    @cached_property
    def outputs_have_clusters(self) -> bool:
        return self._have_clusters(self._output_skeletons)

    @cached_property
    def any_have_clusters(self) -> bool:
        return self._have_clusters(set(map(self._skeleton, self._forms)))

    def _have_clusters(self, skeletons: set[str]) -> bool:
        """Say whether some form cannot be divided into syllables of the shape (C)V(C)."""
        heeded = (each if self.shows_syllables else each.replace(SYLLABLE_BREAK, "") for each in skeletons)
        return any("V" in each and _CLUSTER.search(each) for each in heeded)

    @cached_property
    def _spellings(self) -> dict[object, str]:
        inputs = (each.input for each in self._entries if each.input in self._forms)
        return {_identity(*self._forms[text]): text for text in reversed(dict.fromkeys(inputs))}

    def input(self, text: str) -> str:
        """Inputs that differ only in how they were typed are one input, spelled as it first was."""
        with blamed_on(quoted(text)):
            segments, form = self.inventory.read(text)
        if not segments:
            raise InputError("an input needs at least one segment")
        return (
            normalize("NFC", self._spellings.get(_identity(segments, form), text)).strip().strip("/|").strip()
        )


def _identity(segments: tuple[int, ...], form: Form) -> object:
    return segments, form.morphemes, form.roots, form.outer, form.words


lexicon_of = lru_cache(maxsize=_CACHED_LEXICONS)(Lexicon)
