"""Attested forms from a file of their own, and how they join a grammar."""

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import cached_property, lru_cache
from typing import Generic, NamedTuple, TypeVar
from unicodedata import normalize

import numpy as np

from workbench.core.errors import InputError
from workbench.core.ot.document import OtDocument
from workbench.core.ot.generators import WORDS, generators
from workbench.core.ot.generators.base import Entry, Generator
from workbench.core.ot.tableau import TypedTableau
from workbench.core.wording import counted, itemised, quoted
from workbench.formats.choices import KINDS, Ambiguous, Doubt
from workbench.formats.results import Imported
from workbench.formats.summary import describe

ARROW = " → "  # Praat joins an overt form and its parse into one candidate with this
_NAMED_FAULTS, _SAMPLED_ROWS = 10, 40
_ADD_CONSTRAINTS = (
    "The workbench will find the candidates. Give it constraints, in the editor or with --constraints, or it "
    "will find its own."
)

Found = TypeVar("Found")


class Row(NamedTuple):
    number: int  # in the file
    input: str  # empty in a bare list
    form: str
    frequency: float = 1
    language: str = ""


@dataclass(frozen=True)
class Data:
    what: str
    rows: Sequence[Row]
    overt: bool = False  # the file says that its forms are overt; otherwise the grammar decides
    notes: Sequence[str] = ()
    unit: str = "row"  # what `Row.number` counts
    headerless: bool = False  # so that nothing but a grammar can say that it holds forms
    spellings: Mapping[str, str] = field(default_factory=dict)  # as in an OtDocument

    @classmethod
    def of(cls, document: OtDocument) -> "Data":
        """The winners of a file that holds whole tableaux."""
        tableaux, data = document.problem.tableaux, document.problem.data
        rows = [
            Row(each.tableau + 1, tableaux[each.tableau].input, each.form, each.frequency) for each in data
        ]
        return cls("the winners of a set of tableaux", rows, document.hidden, unit="tableau")

    def by_language(self) -> dict[str, "Data"]:
        rows: dict[str, list[Row]] = {}
        for row in self.rows:
            rows.setdefault(row.language, []).append(row)
        return {name: replace(self, rows=each) for name, each in rows.items()}

    def chosen(self, language: str) -> "Data":
        languages = self.by_language()
        if not language and len(languages) < 2:
            return self
        if language and language in languages:
            return languages[language]
        raise no_such_language(list(filter(None, languages)), language)

    def alone(self, language: str = "", system: str = "") -> Imported:
        """Use the system that is named, or one whose notation fits, or else tableaux with no constraints."""
        languages = self.by_language()
        data = self.chosen(language) if language else next(iter(languages.values()), self)
        notes = []
        if not language and len(languages) > 1:
            first = quoted(next(iter(languages)))
            notes.append(Doubt(f"The file holds {len(languages):,} languages. This is the first, {first}."))
        if system:
            document, read = data.onto(OtDocument.generated(system))
            return Imported(document, (*read, *notes))
        if name := data.fitting_system():
            document, read = data.onto(OtDocument.generated(name))
            return Imported(
                document, (*read, f"The grammar is {generators()[name].title}, whose notation fits.", *notes)
            )
        if self.unit == "row" and data._are_words():  # Praat's pairs belong with a grammar of its own.
            document, read = data.onto(OtDocument.generated(WORDS))
            guess = [Doubt("With no header, the columns were taken for underlying and surface forms.")]
            return Imported(document, (*read, *guess * self.headerless, *notes, _ADD_CONSTRAINTS))
        if not data.rows:
            raise InputError("there are no forms in this file")
        if not data.rows[0].input:
            tokens = sum(row.frequency for row in data.rows)
            raise InputError(
                f"a word list ({counted(len(data.rows), 'form')}, {tokens:,.10g} tokens) comes with no "
                "grammar; open the grammar first, then add this file as its data"
            )
        if self.headerless:
            raise unknown_kind()
        document = OtDocument(tableaux=tuple(_bare_tableaux(data.rows)), spellings=self.spellings)
        advice = "There are no constraints or marks. To learn, open the grammar and add this file as data."
        return Imported(document, (*describe(document, self.what), *self.notes, *notes, advice))

    def onto(self, document: OtDocument) -> Imported:
        if not any(row.frequency for row in self.rows):
            raise InputError("there are no attested forms in this file")
        faults: dict[int, str] = {}
        notes = list(self.notes)
        if document.system == WORDS:
            document, used = self._as_words(document, notes)
        elif document.generator:
            document, used = self._as_entries(document, document.generator, faults, notes)
        else:
            document, used = self._as_frequencies(document, faults, notes)
        if not used:
            number, cause = next(iter(faults.items()))
            raise InputError(f"none of the data fit the grammar; {self.unit} {number}: {cause}")
        unused = tuple(Entry(*row[1:4]) for row in self.rows if row.number in faults and row.frequency)
        left_out = [f"Left out {self.unit} {number}: {cause}." for number, cause in faults.items()]
        if len(left_out) > _NAMED_FAULTS:
            rest = itemised(map(str, list(faults)[_NAMED_FAULTS:]), 30)
            left_out[_NAMED_FAULTS:] = [f"Also left out: {self.unit}s {rest}."]
        datum = "overt form" if document.hidden and not document.words else "attested form"
        read = f"Read {self.what}: {counted(used, datum)}."
        return Imported(replace(document, lesson=(), left_out=unused, position=0), (read, *left_out, *notes))

    def fitting_system(self) -> str:
        """Name the built-in system in whose notation most rows are written, if there is one."""
        return next(
            (name for name in generators() if name != WORDS and self._fit(generators()[name]({}))), ""
        )

    def _fit(self, generator: Generator) -> bool:
        sample = self.rows[:_SAMPLED_ROWS]
        return 2 * sum(not isinstance(_spelled(generator, row, True), str) for row in sample) > len(sample)

    def _are_words(self) -> bool:
        """Say whether most rows are an input and an output in IPA."""
        from workbench.core.phonology.alphabet import alphabet_of
        from workbench.core.phonology.forms import read_form

        sample, read = self.rows[:_SAMPLED_ROWS], 0
        for row in sample:
            with suppress(InputError):
                read += all(read_form(alphabet_of(None), each).segments for each in (row.input, row.form))
        return 2 * read > len(sample)

    def _as_words(self, document: OtDocument, notes: list[str]) -> tuple[OtDocument, int]:
        """Every row is kept as typed, since what can be read depends on the segments and constraints."""
        if not self.rows[0].input:
            notes.append("Each form was taken to be its own input.")
        entries = tuple(Entry(row.input or row.form, row.form, row.frequency) for row in self.rows)
        return replace(document, entries=entries, paradigms=None), sum(
            bool(each.frequency) for each in entries
        )

    def _as_entries(
        self, document: OtDocument, generator: Generator, faults: dict[int, str], notes: list[str]
    ) -> tuple[OtDocument, int]:
        kinds = {row[1:3]: row for row in self.rows}  # A list of tokens repeats a few rows many times.
        hidden, read = True, {key: _spelled(generator, row, True) for key, row in kinds.items()}
        if not self.overt:
            parses = {key: _spelled(generator, row, False) for key, row in kinds.items()}
            if _unread(parses.values()) <= _unread(read.values()):
                hidden, read = False, parses
        entries = []
        for row in self.rows:
            if isinstance(spelled := read[row[1:3]], str):
                faults[row.number] = spelled
            else:
                entries.append(Entry(*spelled, row.frequency if row.form else 0))
        if not self.rows[0].input:
            notes.append(
                "Each input was taken to be its overt form without the stresses and syllable breaks."
            )
        used = sum(bool(entry.frequency) for entry in entries)
        if not used and not faults:
            raise InputError("there are no attested forms in this file")
        return replace(document, entries=tuple(entries), hidden=hidden), used

    def _as_frequencies(
        self, document: OtDocument, faults: dict[int, str], notes: list[str]
    ) -> tuple[OtDocument, int]:
        index, tableaux = _Index(document.tableaux), document.tableaux
        frequencies = [np.zeros(len(each)) for each in tableaux]
        hidden, used, shared = False, 0, []
        shown = {spelling: text for text, spelling in document.spellings.items()}
        for row in self.rows:
            if not row.frequency:
                continue
            # What two Praat files spell alike is the same, however each of them came to show it.
            input, heard = (shown.get(self.spellings.get(each, ""), each) for each in (row.input, row.form))
            if isinstance(found := index.find(input, heard), str):
                faults[row.number] = found
                continue
            (place, candidate), *others = found
            frequencies[place][candidate] += row.frequency
            used += 1
            form = tableaux[place].forms[candidate]
            hidden |= any(other == place for other, _ in others) or _bare(heard) not in map(
                _bare, _parses(form)
            )
            if any(other != place for other, _ in others):
                shared.append(str(row.number))
        if shared:
            notes.append(
                "Where a form fits more than one tableau it went to the first: "
                f"{self.unit} {itemised(shared)}."
            )
        tableaux = tuple(
            replace(each, frequencies=new) for each, new in zip(tableaux, frequencies, strict=True)
        )
        return replace(document, tableaux=tableaux, hidden=hidden), used


def unknown_kind() -> Ambiguous:
    return Ambiguous("its contents do not tell what kind of data this file holds", "as", KINDS)


def no_such_language(languages: list[str], chosen: str) -> InputError:
    if chosen:
        known = f"has {itemised(languages)}" if languages else "has no language column"
        return InputError(f"there is no language {quoted(chosen)}; the file {known}")
    cause = f"the file holds {len(languages):,} languages ({itemised(languages)}), and one must be chosen"
    return Ambiguous(cause, "language", languages)


class _Names(Generic[Found]):
    """Finds things by their names as they are written or, failing that, without brackets and hyphens."""

    def __init__(self, pairs: Iterable[tuple[str, Found]]) -> None:
        self._pairs = list(pairs)

    def find(self, name: str) -> list[Found]:
        return self._exact.get(name) or self._loose.get(_bare(name), [])

    @cached_property
    def _exact(self) -> dict[str, list[Found]]:
        return self._by(str)

    @cached_property
    def _loose(self) -> dict[str, list[Found]]:
        return self._by(_bare)

    def _by(self, key: Callable[[str], str]) -> dict[str, list[Found]]:
        groups: dict[str, list[Found]] = {}
        for name, found in self._pairs:
            if found not in (same := groups.setdefault(key(name), []))[-1:]:
                same.append(found)
        return groups


class _Index:
    """Finds the candidates that a row of data can mean."""

    def __init__(self, tableaux: Sequence[TypedTableau]) -> None:
        self._tableaux = tableaux
        self._inputs = _Names((each.input, place) for place, each in enumerate(tableaux))
        self._forms: dict[str, _Names[tuple[int, int]]] = {}

    def find(self, input: str, form: str) -> list[tuple[int, int]] | str:
        """The tableau and row of each candidate that fits, or why there is none."""
        if input not in self._forms:
            places = self._inputs.find(input)
            if input and not places:
                return f"there is no input {quoted(input)}"
            self._forms[input] = _Names(
                (name, (place, row))
                for place in places or range(len(self._tableaux))
                for row, names in enumerate(
                    zip(self._tableaux[place].forms, self._tableaux[place].overts, strict=True)
                )
                for name in (*_parses(names[0]), names[1])
            )
        if found := self._forms[input].find(form):
            heard = {self._tableaux[place].overts[row] for place, row in found if place == found[0][0]}
            return found if len(heard) == 1 else f"{quoted(form)} could be any of {itemised(sorted(heard))}"
        return f"no candidate{f' for {quoted(input)}' if input else ''} has the form {quoted(form)}"


def _parses(form: str) -> tuple[str, ...]:
    """The names by which a file can mean this very candidate."""
    return (form, form.rpartition(ARROW)[2]) if ARROW in form else (form,)


@lru_cache(maxsize=2**14)
def _bare(text: str) -> str:
    """Tools write one form as |L H|, [L-H] or /L H/."""
    if len(text) > 2 and text[0] + text[-1] in {"||", "[]", "//"}:
        text = text[1:-1]
    return " ".join(normalize("NFC", text).replace("-", " ").split())


def _spelled(generator: Generator, row: Row, overt: bool) -> tuple[str, str] | str:
    """The row in the generator's own spelling, or why it cannot be read."""
    form = row.form.rpartition(ARROW)[2] if ARROW in row.form and not overt else row.form.partition(ARROW)[0]
    try:
        input = generator.read_input(_bare(row.input) or re.sub(r"[\d.()]", "", _bare(form)))
        return input, form and (generator.read_overt if overt else generator.read_parse)(input, _bare(form))
    except InputError as error:
        return str(error)


def _unread(results: Iterable[tuple[str, str] | str]) -> int:
    return sum(isinstance(each, str) for each in results)


def _bare_tableaux(rows: Sequence[Row]) -> Iterable[TypedTableau]:
    inputs: dict[str, dict[str, float]] = {}
    for row in rows:
        forms = inputs.setdefault(row.input, {})
        forms[row.form] = forms.get(row.form, 0) + row.frequency
    for input, forms in inputs.items():
        yield TypedTableau.of(input, list(forms), np.zeros((len(forms), 0)), list(forms.values()))
