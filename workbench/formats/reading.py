"""Recognising a file by what is in it. Extensions mislead: real tableaux come as .xls, grammars as .txt.

Each kind of data needs evidence of its own. A file that shows none is not guessed at: the user is asked.
"""

from collections.abc import Iterator
from contextlib import AbstractContextManager, nullcontext, suppress
from dataclasses import replace
from functools import cached_property
from typing import TYPE_CHECKING

from workbench.core.errors import InputError, blamed_on
from workbench.core.ot.document import OtDocument
from workbench.core.wording import itemised, quoted
from workbench.formats import signatures
from workbench.formats.catalogue import APRIORI_SHEET, CONSTRAINTS_SHEET
from workbench.formats.choices import FOR_SCORING, KINDS, MINIMAL_PAIRS, NO_CHOICES, Ambiguous, Choices, Doubt
from workbench.formats.data import Data, no_such_language, unknown_kind
from workbench.formats.results import Imported
from workbench.formats.sources import Source
from workbench.formats.summary import families_note
from workbench.formats.tables.attested import read_attested
from workbench.formats.tables.companions import ConstraintFacts, read_apriori, read_constraints
from workbench.formats.tables.grid import Grid
from workbench.formats.tables.inputs import carried_down
from workbench.formats.tables.layout import Layout, find_layout
from workbench.formats.tables.paradigms import ParadigmData, is_glossed, looks_like_paradigms, read_paradigms
from workbench.formats.tables.roles import FORMS, Role
from workbench.formats.tables.tableaux import read_tableaux
from workbench.formats.tables.word_lists import has_word_heading, is_glossed_list

if TYPE_CHECKING:
    from workbench.formats.corpora import Corpus
    from workbench.formats.corpora.minimal_pairs import Pairs

Contents = Imported | Data | ParadigmData | ConstraintFacts

# The kinds that a file shows for itself, beside those that a user can choose.
PROJECT, PRAAT, UCLA, CONSTRAINTS, LIST = "project", "praat", "ucla", "constraints", "list"
_DETAILS = (CONSTRAINTS_SHEET, APRIORI_SHEET)
_NO_ROLES = "it is not a table of tableaux or forms, so its columns and rows have no roles to choose"
_FEATURES = (
    "this is a feature table. Open the words first, and then load it under Segments or give it as --features"
)
_NO_HEADER = (
    "no header was found. Tableaux need a row of constraint names, from the fourth column on or after "
    "“input”, “candidate” and “frequency”, with tabs, commas or semicolons between the cells"
)


class Reading:
    """One file under the user's choices. The import preview shows each stage, so each is a property."""

    def __init__(self, source: Source, choices: Choices = NO_CHOICES, suffix: str = "") -> None:
        self.source, self.choices, self._suffix = source, choices, suffix.casefold()

    @cached_property
    def sheets(self) -> list[str]:
        """A workbook's sheets, a document's tables, or the objects of a Praat collection."""
        return list(self.source.sheets or self._praat_objects)

    @cached_property
    def _praat_objects(self) -> dict[str, str]:
        if self.source.sheets or not signatures.is_praat(self.source.text):
            return {}
        from workbench.formats.praat.collection import objects_in

        return objects_in(self.source.text)

    @cached_property
    def sheet(self) -> str:
        """The one that the user chose, or else the first of those that have most of what tableaux have."""
        if chosen := self.choices.sheet:
            if found := [name for name in self.sheets if name.casefold() == chosen.casefold()]:
                return found[0]
            known = (
                f"the sheets are {itemised(map(quoted, self.sheets))}" if self.sheets else "it has no sheets"
            )
            raise InputError(f"there is no sheet {quoted(chosen)}; {known}")
        return max(self._merits, key=self._merits.__getitem__, default="")

    @cached_property
    def _merits(self) -> dict[str, int]:
        """OTWorkplace's data are in the sheet whose name ends in .vt, and the rest is derived from them."""
        names = [name for name in self.sheets if name.endswith(".vt")][:1]
        names = names or [name for name in self.sheets if name not in _DETAILS] or self.sheets
        if self._praat_objects:
            return {name: int(name.startswith("OTGrammar")) for name in names}
        return {name: self._merit(name) if names[1:] else 1 for name in names}

    def _merit(self, name: str) -> int:
        with suppress(InputError):
            if grid := self.source.sheets[name]:
                if is_glossed(grid) or signatures.pair_columns(grid):
                    return 1
                layout = find_layout(grid.only(range(len(grid.top))), NO_CHOICES)
                filled = {each.role for each in layout.columns if each.filled}
                is_table = signatures.shows_tableaux(layout) or layout.header.named
                return sum([is_table, is_table and Role.CONSTRAINT in filled])
        return -1

    @cached_property
    def grid(self) -> Grid:
        grid = self.source.sheets[self.sheet] if self.source.sheets else Grid.of_text(self.source.text)
        if not grid:
            raise InputError("the sheet is empty" if self.sheet else "the file is empty")
        return grid

    @cached_property
    def layout(self) -> Layout:
        return find_layout(self.grid, self.choices)

    @cached_property
    def _facts(self) -> ConstraintFacts | None:
        return read_apriori(self.grid) or read_constraints(self.grid)

    @cached_property
    def text(self) -> str:
        """Sentences may be on a sheet, or in the paragraphs of a document that has no table."""
        return "\n".join(self.grid.lines) if self.source.sheets else self.source.text

    @property
    def is_table(self) -> bool:
        """Whether roles could be given to its rows and columns, whatever kind of data it holds."""
        text = self.source.text
        other = (
            signatures.is_project(text)
            or signatures.is_praat(text)
            or signatures.is_ucla_grammar(text)
            or signatures.corpus_format(text, self._suffix)
        )
        return bool(self.source.sheets) or not other

    @cached_property
    def kind(self) -> str:
        """LIST stands for columns with no header, which are forms only if a grammar knows them."""
        if self.choices.kind not in ("", *KINDS):
            raise InputError(f"there is no kind {quoted(self.choices.kind)}; choose from {', '.join(KINDS)}")
        if self.choices.kind != "sentences" and not self.source.sheets:
            if signatures.is_project(self.source.text):
                return PROJECT
            if signatures.is_praat(self.source.text):
                return PRAAT
            if signatures.is_ucla_grammar(self.source.text):
                return UCLA
        if self.choices.kind:
            return self.choices.kind
        if not self.source.sheets and signatures.corpus_format(self.source.text, self._suffix):
            return "sentences"
        with self._on_sheet():
            return self._kind_of_table()

    @property
    def kind_if_clear(self) -> str:
        try:
            return self.kind
        except Ambiguous:
            return ""

    def _kind_of_table(self) -> str:
        if signatures.pair_columns(self.grid):
            return MINIMAL_PAIRS
        if is_glossed(self.grid) and not signatures.has_sentence_column(self.text):
            return "words" if is_glossed_list(self.grid) else "paradigms"
        layout = self.layout
        if "[begin tableaux]" in self.source.text[:20_000].casefold():
            raise InputError("this is one of OT-Help’s serial files, which list no marks and cannot be read")
        if not layout.header.named and not self.choices.columns and self._facts:
            return CONSTRAINTS
        if not layout.header.named and not self.choices.columns and signatures.has_sentence_column(self.text):
            return "sentences"
        if signatures.shows_features(self.grid) and not self.choices.columns:
            raise InputError(_FEATURES)
        if signatures.shows_tableaux(layout) or (self.choices.columns and layout.having(Role.CONSTRAINT)):
            return "tableaux"
        if layout.first(*FORMS) and (layout.header.named or self.choices.columns):
            return "pairs" if layout.having(Role.INPUT) else "words"
        if [each.role for each in layout.columns] == [Role.OUTPUT, Role.FREQUENCY] and layout.header.rows:
            return "words"
        if has_word_heading(self.grid) and not signatures.shows_sentences(self.grid.below(0), self.text):
            return "words"
        if looks_like_paradigms(self.grid):
            return "paradigms"
        if signatures.shows_sentences(self.grid, self.text):
            return "sentences"
        if signatures.is_mostly_marks(self.grid):
            raise Ambiguous(_NO_HEADER, "as", ["tableaux"])
        if not layout.header.rows and not any(each.filled for each in layout.having(Role.REMARK)):
            return LIST
        raise unknown_kind()

    @property
    def languages(self) -> list[str]:
        """Those of a table that has a column for them."""
        if self.kind_if_clear == "paradigms":
            return list(filter(None, self._paradigms.languages))
        if self.kind_if_clear not in ("tableaux", "pairs", "words") or not self.layout.having(Role.LANGUAGE):
            return []
        return list(filter(None, dict.fromkeys(carried_down(self.layout, Role.LANGUAGE))))

    def corpus(self) -> "Corpus":
        from workbench.formats.corpora import read_corpus

        if self.choices.columns or self.choices.rows:
            raise InputError(_NO_ROLES)
        with self._on_sheet():
            corpus = read_corpus(self.text, self._suffix)
        return replace(corpus, notes=[*corpus.notes, *self.notes()])

    def pairs(self) -> "Pairs":
        from workbench.formats.corpora.minimal_pairs import read_pairs

        if self.choices.columns or self.choices.rows:
            raise InputError(_NO_ROLES)
        if not self.is_table:
            raise InputError("minimal pairs need a table, with the columns “good” and “bad”")
        with self._on_sheet():
            found = read_pairs(self.grid)
        return found._replace(notes=[*found.notes, *self.notes()])

    def contents(self) -> Contents:
        """What the file holds for Optimality Theory. Sentences are then a list of forms."""
        if (self.choices.columns or self.choices.rows) and self.kind in (PROJECT, PRAAT):
            raise InputError(_NO_ROLES)
        if self.kind in FOR_SCORING:
            raise InputError("these are sentences to score a grammar on, which suit a Parsifal project")
        if self.kind == UCLA:
            raise InputError("this is a phonotactic grammar, which suits a word list")
        if self.kind == PROJECT:
            from workbench.formats.project_file import loads

            return Imported(loads(self.source.text))
        with self._on_sheet():
            contents = self._praat() if self.kind == PRAAT else self._table()
        if isinstance(contents, Imported):
            contents = self._with_details(contents)
            return contents._replace(notes=(*contents.notes, *self.notes()))
        return replace(contents, notes=[*contents.notes, *self.notes()])

    def _praat(self) -> Contents:
        from workbench.formats.praat.collection import read_collection
        from workbench.formats.praat.objects import read_praat

        return (
            read_collection(self._praat_objects, self.sheet) if self.sheet else read_praat(self.source.text)
        )

    @cached_property
    def _paradigms(self) -> ParadigmData:
        data = read_paradigms(self.grid, "" if self.source.sheets else self.source.text, self.choices)
        if self.choices.kind or is_glossed(self.grid):
            return data
        doubt = Doubt("The forms in each row are alike, so the table was taken for paradigms.")
        return replace(data, notes=[*data.notes, doubt])

    def _table(self) -> Contents:
        if self.kind == CONSTRAINTS and self._facts:
            return self._facts
        if self.kind == "paradigms":
            return self._paradigms
        if self.kind == "sentences" and signatures.corpus_format(self.text, self._suffix):
            raise InputError("this is a corpus of sentences, which suits a Parsifal project")
        if self.kind != "tableaux":
            return replace(read_attested(self.layout), headerless=self.kind in (LIST, "sentences"))
        if not self.layout.having(Role.CONSTRAINT):
            raise InputError("no column holds a constraint’s marks")
        languages, chosen = self.languages, self.choices.language
        if chosen not in languages and (chosen or len(languages) > 1):
            raise no_such_language(languages, chosen)
        imported = read_tableaux(self.layout, chosen)
        if self.choices.kind or self.choices.columns or signatures.surely_tableaux(self.layout):
            return imported
        doubt = Doubt("No heading says what the columns hold, so the table was taken for a tableau.")
        return imported._replace(notes=(*imported.notes, doubt))

    def _with_details(self, imported: Imported) -> Imported:
        """The workbench's own workbooks keep what a table cannot hold on two further sheets."""
        for name in (each for each in _DETAILS if each in self.source.sheets and each != self.sheet):
            assert isinstance(imported.document, OtDocument)
            with blamed_on(f"sheet {quoted(name)}"):
                grid = self.source.sheets[name]
                if facts := read_apriori(grid) or read_constraints(grid):
                    told = any("family" in each for each in facts.facts.values())
                    guess = families_note(imported.document) if told else ""
                    document, notes = facts.onto(imported.document)
                    imported = Imported(
                        document, (*(each for each in imported.notes if each != guess), *notes)
                    )
        return imported

    def notes(self) -> Iterator[str]:
        """On the encoding that was taken, and on the sheets that were not."""
        if not (self.source.is_unicode or self.choices.encoding):
            yield Doubt(
                f"The file is not in Unicode, and was read as {self.source.encoding}. If its letters look "
                "wrong, choose another encoding with Read Differently or --encoding."
            )
        others = [name for name in self.sheets if name != self.sheet and name not in _DETAILS]
        if others and not self.choices.sheet:
            rivals = [name for name in others if self._merits.get(name, -1) == self._merits[self.sheet]]
            if rivals or not self._praat_objects:
                unread = itemised(map(quoted, rivals or others), 4)
                said = (
                    f"Read the sheet {quoted(self.sheet)}, and not {unread}. "
                    "Choose another with Read Differently or --sheet."
                )
                yield Doubt(said) if rivals else said

    def _on_sheet(self) -> AbstractContextManager[None]:
        return blamed_on(f"sheet {quoted(self.sheet)}") if self.sheet else nullcontext()
