"""Files in and out. Each reader and writer is imported when a file first needs it."""

from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING

from workbench.core.document import AnyDocument
from workbench.core.errors import InputError, blamed_on
from workbench.formats.choices import MINIMAL_PAIRS, NO_CHOICES, Choices
from workbench.formats.results import Imported, Painter, Phonology
from workbench.render.tableau import USUAL_VIEW, View

if TYPE_CHECKING:
    from workbench.core.parsifal.grammar.lexicon import Entry
    from workbench.formats.corpora import Corpus
    from workbench.formats.corpora.minimal_pairs import Pairs
    from workbench.formats.data import Data
    from workbench.formats.sources import Place
    from workbench.formats.tables.paradigms import ParadigmData

__all__ = [
    "Imported",
    "corpus",
    "export",
    "has_only_forms",
    "headed_forms",
    "is_companion",
    "is_for_word_list",
    "is_project",
    "languages",
    "lexicon",
    "open_file",
    "open_text",
    "pasted_pairs",
    "pasted_paradigms",
    "with_data",
    "with_scoring_data",
]


def is_project(place: "Place") -> bool:
    return isinstance(place, Path) and place.suffix.casefold() == ".toml"


def open_file(place: "Place", choices: Choices = NO_CHOICES, phonology: Phonology | None = None) -> Imported:
    """A project, or any file or paste that can become one."""
    if isinstance(place, Path) and is_project(place):
        from workbench.formats import project_file

        if choices != Choices(encoding=choices.encoding):
            raise InputError(
                f"{place}: this is a project, so there is nothing to choose about how it is read"
            )
        return Imported(project_file.read(place, choices.encoding))
    from workbench.formats.importing import as_project, reading_of

    with blamed_on(place):
        return as_project(reading_of(place, choices), place, phonology)


def open_text(text: str, name: str = "the pasted text") -> Imported:
    from workbench.formats.sources import Pasted

    return open_file(Pasted(text, name=name))


def headed_forms(text: str) -> "Data | None":
    """The inputs and outputs of a pasted table, if its first row names its columns."""
    from workbench.formats.data import Data
    from workbench.formats.importing import reading_of
    from workbench.formats.sources import Pasted

    with suppress(InputError):
        reading = reading_of(Pasted(text))
        if reading.kind == "pairs" and reading.layout.header.named:
            return contents if isinstance(contents := reading.contents(), Data) else None
    return None


def pasted_paradigms(text: str) -> "ParadigmData | None":
    """The paradigms of a pasted table, if its first row is headings."""
    from workbench.formats.importing import reading_of
    from workbench.formats.sources import Pasted
    from workbench.formats.tables.paradigms import ParadigmData, is_glossed

    with suppress(InputError):
        if is_glossed((reading := reading_of(Pasted(text))).grid) and isinstance(
            found := reading.contents(), ParadigmData
        ):
            return found
    return None


def pasted_pairs(text: str) -> "Pairs | None":
    """The minimal pairs of a pasted table, if it has their headings."""
    from workbench.formats.importing import reading_of
    from workbench.formats.sources import Pasted

    with suppress(InputError):
        if (reading := reading_of(Pasted(text))).kind == MINIMAL_PAIRS:
            return reading.pairs()
    return None


def with_data(document: AnyDocument, path: Path, choices: Choices = NO_CHOICES) -> Imported:
    """The project with this file's training data, a priori rankings or priors in place of its own."""
    from workbench.formats.importing import as_data, reading_of

    with blamed_on(path):
        return as_data(reading_of(path, choices), path, document)


def with_scoring_data(document: AnyDocument, path: Path, choices: Choices = NO_CHOICES) -> Imported:
    """The project with this file's treebank or minimal pairs in place of its own."""
    from workbench.formats.importing import as_scoring_data, reading_of

    with blamed_on(path):
        return as_scoring_data(reading_of(path, choices), document)


def is_for_word_list(path: Path) -> bool:
    """Whether a file holds a feature table or a phonotactic grammar, and no words."""
    from workbench.formats import signatures
    from workbench.formats.importing import reading_of

    with suppress(InputError):
        reading = reading_of(path)
        return signatures.is_ucla_grammar(reading.text) or signatures.shows_features(reading.grid)
    return False


def languages(document: AnyDocument, path: Path, choices: Choices = NO_CHOICES) -> dict[str, Imported]:
    """A project for each language in a data file. A file with no language column is one, named after it."""
    from workbench.formats.importing import each_language, reading_of

    with blamed_on(path):
        return {
            name or path.stem: each
            for name, each in each_language(reading_of(path, choices), document).items()
        }


def corpus(path: Path, choices: Choices = NO_CHOICES) -> "Corpus":
    """A file's sentences, whatever else it might be taken for."""
    from workbench.formats.importing import reading_of

    with blamed_on(path):
        return reading_of(path, choices).corpus()


def lexicon(path: Path) -> tuple["Entry", ...]:
    """A file's words and categories, with or without a header."""
    from workbench.formats.corpora.lexicon_table import read_lexicon
    from workbench.formats.importing import reading_of

    with blamed_on(path):
        return read_lexicon(reading_of(path).text)


def has_only_forms(path: Path, choices: Choices = NO_CHOICES) -> bool:
    """Whether a file holds forms with no marks. One with no data at all is refused."""
    from workbench.formats.importing import reading_of
    from workbench.formats.tables.companions import ConstraintFacts

    try:
        contents = None if is_project(path) else reading_of(path, choices).contents()
    except InputError:  # The reading that follows says why.
        return False
    if isinstance(contents, ConstraintFacts):
        raise InputError(f"{path}: this holds priors or rankings, and no data to apply the grammar to")
    return contents is not None and not isinstance(contents, Imported)


def is_companion(path: Path) -> bool:
    """Whether a file holds data, rankings or priors for an OT grammar, and no grammar itself."""
    from workbench.formats.importing import reading_of

    try:
        reading = None if is_project(path) else reading_of(path)
        return bool(
            reading
            and reading.kind not in ("sentences", "paradigms")
            and not isinstance(reading.contents(), Imported)
        )
    except InputError:
        return False


def export(
    document: AnyDocument,
    path: Path,
    format: str | None = None,
    view: View = USUAL_VIEW,
    painter: Painter | None = None,
) -> tuple[str, ...]:
    """Write the format that the extension names, and say what it could not hold."""
    from workbench.formats.writers import write

    return write(document, path, format, view, painter)
