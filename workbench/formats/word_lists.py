"""What files become in a project of phonotactics: its words, its test words, its features or its grammar."""

from collections.abc import Callable, Sequence, Sized
from contextlib import suppress
from dataclasses import replace
from functools import partial
from pathlib import Path

from workbench.core.errors import InputError
from workbench.core.ot.generators.base import Entry
from workbench.core.ot.phonotactics.document import Nonce, PhonotacticDocument
from workbench.core.phonology.alphabet import alphabet_of
from workbench.core.phonology.arpabet import arpabet, definitions_for
from workbench.core.phonology.features import FeatureTable, table_of
from workbench.core.phonology.forms import read_form
from workbench.core.wording import counted
from workbench.formats import signatures
from workbench.formats.choices import TEST_WORDS, Ambiguous
from workbench.formats.data import no_such_language
from workbench.formats.limits import MOST_WORDS, within
from workbench.formats.phonology import read_feature_table
from workbench.formats.reading import UCLA, Reading
from workbench.formats.results import Imported
from workbench.formats.sources import Place
from workbench.formats.tables.inputs import carried_down
from workbench.formats.tables.roles import Role
from workbench.formats.tables.word_lists import WordTable
from workbench.formats.ucla import read_grammar

_SAMPLED_WORDS = 200
_LEAST_READ = 0.5  # the share of the words that a feature table must be able to read
_UNREAD = (
    "most lines are not words in IPA or ARPABET. They may be sentences, or a word list that needs a feature "
    "table of its own"
)
_ARPABET = "The words are in ARPABET. The Segments tab shows the features that its symbols were given."


def _has_segments(read: Callable[[str], Sized], text: str) -> bool:
    with suppress(InputError):
        return len(read(text)) > 0
    return False


def _in_alphabet(document: PhonotacticDocument) -> Callable[[str], bool]:
    alphabet = alphabet_of(document.feature_table, document.segments)
    return partial(_has_segments, lambda text: read_form(alphabet, text).segments)


def _word_table(reading: Reading, is_word: Callable[[str], bool]) -> WordTable:
    if not reading.is_table:
        raise InputError("this is not a list of words")
    layout, languages, chosen = reading.layout, reading.languages, reading.choices.language
    within(len(layout.grid), MOST_WORDS, "words")
    if chosen not in languages and (chosen or languages[1:]):
        raise no_such_language(languages, chosen)
    of_rows = carried_down(layout, Role.LANGUAGE) if chosen else [""] * len(layout.grid)
    return WordTable.of(layout, [row for row, language in enumerate(of_rows) if language == chosen], is_word)


def with_feature_table(document: PhonotacticDocument, table: FeatureTable | None) -> PhonotacticDocument:
    """Give a project another feature table, or with None the built-in one for IPA.

    ARPABET's symbols are defined in terms of IPA, so they are added with that table and removed with any
    other. The segments that the user has defined stay.
    """
    own = dict(each for each in document.segments if arpabet().get(each[0]) != each[1])
    lent = () if table else definitions_for(each.form for each in document.entries)
    segments = tuple((dict(lent) | own).items())
    alphabet_of(table, segments)  # This refuses a definition that cannot be read.
    return replace(document, feature_table=table, segments=segments)


def _beside(place: Place, word: str) -> list[Path]:
    """Find the UCLA learner's other files, such as Features.txt. Those that are named after this one lead."""
    with suppress(OSError):
        if isinstance(place, Path):
            found = (
                each for each in place.parent.iterdir() if word in each.stem.casefold() and each != place
            )
            return sorted(found, key=lambda each: (not each.name.startswith(place.stem), each.name))
    return []


def _share_read(document: PhonotacticDocument) -> float:
    """Say what share of the words are made of known segments, going by some of them."""
    sample = [each.form for each in document.entries[:: len(document.entries) // _SAMPLED_WORDS + 1]]
    return sum(map(_in_alphabet(document), sample)) / len(sample) if sample else 1


def _with_features_beside(document: PhonotacticDocument, place: Place) -> Imported:
    """A table that lies beside the file is taken if it reads the words at least as well as IPA does."""
    for path in _beside(place, "features"):
        with suppress(InputError):
            featured = with_feature_table(document, read_feature_table(path))
            if _share_read(featured) >= max(_share_read(document), _LEAST_READ):
                return Imported(featured, (f"The features are those of {path.name}, which is beside it.",))
    return Imported(document, (_ARPABET,) if document.segments else ())


def as_project(reading: Reading, place: Place, table: FeatureTable | None) -> Imported:
    if reading.kind == TEST_WORDS:
        raise InputError("test words need a grammar to be scored by; open the word list first")
    document, notes = onto(reading, place, PhonotacticDocument(feature_table=table))
    assert isinstance(document, PhonotacticDocument)
    if table:
        return Imported(document, notes)
    document, more = _with_features_beside(document, place)
    assert isinstance(document, PhonotacticDocument)
    if not reading.choices.kind and _share_read(document) < _LEAST_READ:
        raise Ambiguous(_UNREAD, "as", ["words", "sentences"])
    return Imported(document, (*notes, *more))


def onto(reading: Reading, place: Place, document: PhonotacticDocument) -> Imported:
    if reading.choices.kind == TEST_WORDS:
        return with_test_words(reading, document)
    if reading.kind_if_clear == UCLA:
        return with_grammar(document, reading.text, place)
    if not reading.choices.kind and reading.is_table and signatures.shows_features(reading.grid):
        table = table_of([line.split("\t") for line in reading.grid.lines])
        said = f"Read a feature table of {counted(len(table.rows), 'segment')}."
        return Imported(with_feature_table(document, table), (said,))
    reads = _in_alphabet(document)
    words = _word_table(reading, lambda text: reads(text) or bool(definitions_for([text])))
    entries = [
        Entry("", form, count) for form, count in zip(words.forms, words.counts(), strict=True) if form
    ]
    if not entries:
        raise InputError("there are no words in this file")
    notes = [f"Read a list of {counted(len(entries), 'word')}.", *words.notes(counts=words.count_column)]
    return Imported(with_words(document, entries), (*notes, *reading.notes()))


def with_words(document: PhonotacticDocument, entries: Sequence[Entry]) -> PhonotacticDocument:
    return with_feature_table(replace(document, entries=tuple(entries)), document.feature_table)


def with_test_words(reading: Reading, document: PhonotacticDocument) -> Imported:
    inventory = document.inventory
    words = _word_table(reading, partial(_has_segments, lambda text: inventory.read(text)[0]))
    rows = zip(words.forms, words.ratings(), words.labels(), strict=True)
    nonces = tuple(Nonce(*each) for each in rows if each[0])
    if not nonces:
        raise InputError("there are no words in this file")
    notes = words.notes(ratings=words.rating_column, labels=words.label_column)
    said = f"Read {counted(len(nonces), 'word')} to score."
    return Imported(replace(document, nonces=nonces), (said, *notes, *reading.notes()))


def with_grammar(document: PhonotacticDocument, text: str, place: Place) -> Imported:
    """The UCLA learner's constraints replace the project's, and their weights are in force at once."""
    constraints, weights = read_grammar(text, _beside(place, "projections"))
    changed = replace(
        document, constraints=constraints, switched_off=(), start=weights, learned=None, position=0
    )
    said = f"Read a grammar of the UCLA learner’s: {counted(len(constraints), 'constraint')}."
    return Imported(changed, (said,))
