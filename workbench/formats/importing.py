"""What a file that has been read becomes: a project of its own, or the data of one that is open."""

import re
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, cast

from workbench.core.document import AnyDocument
from workbench.core.errors import InputError
from workbench.core.origin import Origin
from workbench.core.ot.document import OtDocument
from workbench.core.ot.generators import WORDS
from workbench.core.wording import counted, itemised
from workbench.formats.catalogue import APRIORI_FILE
from workbench.formats.choices import (
    FOR_SCORING,
    MINIMAL_PAIRS,
    NO_CHOICES,
    TEST_WORDS,
    Ambiguous,
    Choices,
    doubts_in,
)
from workbench.formats.data import Data, Row
from workbench.formats.reading import CONSTRAINTS, LIST, PRAAT, PROJECT, UCLA, Reading
from workbench.formats.results import Imported, Phonology
from workbench.formats.sources import Pasted, Place, Source
from workbench.formats.tables.companions import ConstraintFacts
from workbench.formats.tables.layout import find_layout
from workbench.formats.tables.paradigms import ParadigmData
from workbench.formats.tables.roles import FORMS, Role
from workbench.formats.text import read_bytes

if TYPE_CHECKING:
    from workbench.core.ot.phonotactics.document import PhonotacticDocument

_MOST_NOTES, _LAST_NOTES = 30, 5
_COMPANION_WORDS = "(?:grammar|dist|data|apriori|priors|constraints)"


def reading_of(place: Place, choices: Choices = NO_CHOICES) -> Reading:
    if isinstance(place, Pasted):
        return Reading(Source.of_paste(place), choices)
    return Reading(Source.of_bytes(read_bytes(place), choices.encoding), choices, place.suffix)


def shared_out(choices: Choices, path: Path) -> tuple[Choices, Choices]:
    """Divide choices that were made for a grammar and its data file into the data file's and the rest."""
    reading = reading_of(path)
    sheet = choices.sheet if choices.sheet.casefold() in map(str.casefold, reading.sheets) else ""
    own = replace(
        choices,
        kind="" if choices.kind == "tableaux" else choices.kind,
        sheet=sheet,
        encoding="" if reading.source.is_unicode else choices.encoding,
        columns=(),
        rows=(),
    )
    for column in choices.columns if reading.is_table else ():
        with suppress(InputError):
            find_layout(Reading(reading.source, own).grid, replace(own, columns=(column,)))
            own = replace(own, columns=(*own.columns, column))
    rest = Choices(
        kind="" if own.kind else choices.kind,
        sheet="" if own.sheet else choices.sheet,
        encoding="" if own.encoding else choices.encoding,
        columns=tuple(each for each in choices.columns if each not in own.columns),
        rows=choices.rows,
    )
    return own, rest


def _is_word_list(reading: Reading, phonology: Phonology | None) -> bool:
    """Whether a file should open as a project of phonotactics.

    Forms with no inputs do, unless they are in the notation of a built-in system, or the constraints that
    come with them include faithfulness, which needs inputs.
    """
    if reading.kind in (UCLA, TEST_WORDS):
        return True
    # Words with spaces between their segments look like sentences, but sentences come with no phonology.
    unnamed = reading.kind == LIST or (reading.kind == "sentences" and phonology and reading.is_table)
    if reading.kind != "words" and (not unnamed or reading.layout.having(Role.INPUT)):
        return False
    if phonology:
        return not phonology.has_faithfulness
    forms = reading.layout.first(Role.OVERT, *FORMS)
    return not forms or not Data("", [Row(0, "", each) for each in forms.filled]).fitting_system()


def as_project(reading: Reading, place: Place, phonology: Phonology | None = None) -> Imported:
    """With a `phonology`, forms that come with no grammar are made of segments, whatever they look like."""
    system = WORDS if phonology else ""
    if _is_word_list(reading, phonology):
        from workbench.formats import word_lists

        imported = word_lists.as_project(reading, place, phonology and phonology.table)
    elif reading.kind in ("sentences", *FOR_SCORING) and not system:
        from workbench.core.parsifal.document import ParsifalDocument

        take = _as_sentences if reading.kind == "sentences" else as_scoring_data
        imported = take(reading, ParsifalDocument())
    elif isinstance(contents := reading.contents(), Imported):
        imported = contents
    elif isinstance(contents, ParadigmData):
        imported = contents.alone(reading.choices.language)
    elif isinstance(contents, Data):
        imported = contents.alone(reading.choices.language, system)
    else:
        imported = contents.alone()
    if reading.kind == PROJECT or isinstance(place, Pasted):
        return _brief(imported)
    document, notes = _with_apriori_rankings(imported, place)
    if document.kind != "phonotactics" and (names := _siblings(place)):
        notes += (
            f"Not read, but beside this file: {itemised(names)}. Add data and rankings to an open grammar.",
        )
    about = replace(document.about, title=place.stem, origin=Origin(place.name, reading.choices))
    return _brief(Imported(replace(document, about=about), notes))


def as_data(reading: Reading, place: Place, document: AnyDocument) -> Imported:
    """A grammar that was learned stays in force, so that it can be tried on the new data."""
    if document.kind == "phonotactics":
        from workbench.formats import word_lists

        before = cast("PhonotacticDocument", document)
        document, notes = word_lists.onto(reading, place, before)
        # Reload reads only the words again.
        if cast("PhonotacticDocument", document).entries is before.entries:
            return Imported(document, notes)
    elif isinstance(document, OtDocument):
        document, notes = _onto(document, reading)
    elif reading.kind_if_clear in FOR_SCORING:  # The file that Reload reads stays that of the training.
        return _brief(as_scoring_data(reading, document))
    else:
        document, notes = _as_sentences(reading, document)
    if isinstance(place, Path) and (document.kind != "ot" or reading.kind != CONSTRAINTS):
        origin = Origin(place.name, reading.choices, added=True)
        document = replace(document, about=replace(document.about, origin=origin))
    return _brief(Imported(document, notes))


def each_language(reading: Reading, document: AnyDocument) -> dict[str, Imported]:
    """A project for each language in a data file. One that names none has an empty name."""
    if not isinstance(document, OtDocument):
        return {"": _as_sentences(reading, document)}
    if reading.choices.language:
        return {reading.choices.language: _onto(document, reading)}
    if reading.kind in ("tableaux", "paradigms") and (names := reading.languages):
        readings = {name: Reading(reading.source, replace(reading.choices, language=name)) for name in names}
        return {name: _onto(document, each) for name, each in readings.items()}
    if isinstance(contents := reading.contents(), Data) and contents.rows:
        return {name: each.onto(document) for name, each in contents.by_language().items()}
    return {"": _onto(document, reading)}


def as_scoring_data(reading: Reading, document: AnyDocument) -> Imported:
    """A Parsifal project with the file's minimal pairs, or else its treebank, in place of its own."""
    from workbench.core.parsifal.document import ParsifalDocument

    assert isinstance(document, ParsifalDocument)
    if reading.kind_if_clear == MINIMAL_PAIRS:
        return reading.pairs().onto(document)
    if reading.is_table or reading.kind in (PROJECT, PRAAT):
        raise InputError(
            "this is neither a treebank in CoNLL-U, nor a table of minimal pairs "
            "with the columns “good” and “bad”"
        )
    return reading.corpus().as_treebank(document, reading.choices.speakers)


def _as_sentences(reading: Reading, document: AnyDocument) -> Imported:
    """The project says what kind of data to expect, so only a file that is surely another is refused."""
    from workbench.core.parsifal.document import ParsifalDocument

    assert isinstance(document, ParsifalDocument)
    if reading.kind_if_clear not in ("", "sentences", LIST):
        cause = "this does not look like sentences, which are what the project learns from"
        raise Ambiguous(cause, "as", ["sentences"])
    return reading.corpus().onto(document, reading.choices.speakers)


def _onto(document: OtDocument, reading: Reading) -> Imported:
    contents = reading.contents()
    if isinstance(contents, Data | ParadigmData):
        return contents.chosen(reading.choices.language).onto(document)
    if isinstance(contents, ConstraintFacts):
        return contents.chosen(reading.choices).onto(document)
    if not isinstance(other := contents.document, OtDocument):
        raise InputError("this is a Parsifal project, which has no data for Optimality Theory")
    if other.kind != "ot":
        raise InputError("this is a project of phonotactics, whose words have no inputs")
    if other.paradigms:
        return ParadigmData({"": other.paradigms.given()}).onto(document)
    doubts = doubts_in(contents.notes)
    names = [each.name for each in document.constraints]
    same_columns = [each.name for each in other.constraints] == names and not document.switched_off
    if document.system or not other.problem.data or not same_columns:
        return replace(Data.of(other), notes=doubts).onto(document)
    tableaux = tuple(other.table)
    document = replace(document, tableaux=tableaux, hidden=other.hidden, lesson=(), left_out=(), position=0)
    said = f"The file’s {counted(len(tableaux), 'tableau', 'tableaux')} replaced the project’s."
    return Imported(document, (said, *doubts))


def _with_apriori_rankings(imported: Imported, path: Path) -> Imported:
    """OTSoft keeps the a priori rankings for NAME.txt in its folder of results."""
    document, apriori = imported.document, path.parent / APRIORI_FILE.format(path.stem)
    if not isinstance(document, OtDocument) or document.kind != "ot" or not apriori.is_file():
        return imported
    name = f"{apriori.parent.name}/{apriori.name}"
    try:
        contents = reading_of(apriori).contents()
        if not isinstance(contents, ConstraintFacts) or contents.fixed is None:
            raise InputError("it is not a table of a priori rankings")
        document, notes = contents.onto(document)
    except InputError as error:
        return Imported(document, (*imported.notes, f"{name} was not used: {error}."))
    return Imported(document, (*imported.notes, f"OTSoft’s {name} belongs with it.", *notes))


def _siblings(path: Path) -> list[str]:
    """The names of files beside this one that seem to belong with it."""
    stem = re.escape(re.sub(rf"(?i)[-_. ]*{_COMPANION_WORDS}$", "", path.stem))
    related = re.compile(
        rf"(?i){stem}(?:[-_. ]*{_COMPANION_WORDS}\.txt|\.(?:OTGrammar|PairDistribution|Distributions))"
    )
    try:
        names = [each.name for each in path.parent.iterdir()]
    except OSError:
        return []
    return sorted(name for name in names if name != path.name and related.fullmatch(name))


def _brief(imported: Imported) -> Imported:
    if len(notes := imported.notes) <= _MOST_NOTES:
        return imported
    first = _MOST_NOTES - _LAST_NOTES - 1
    skipped = f"({len(notes) - _MOST_NOTES + 1:,} more notes of the same kinds.)"
    return Imported(imported.document, (*notes[:first], skipped, *notes[-_LAST_NOTES:]))
