"""The words and sentences of a Parsifal project, and the list of all its sheets."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property

from msgspec.structs import replace as amended

from workbench import formats
from workbench.core.errors import InputError
from workbench.core.parsifal.document import ParsifalDocument
from workbench.core.parsifal.grammar.features import CATEGORIES, CATEGORY_BY_LOWER_CASE
from workbench.core.parsifal.grammar.lexicon import Entry, spelling
from workbench.core.parsifal.grammar.sentences import MinimalPair, Sentence
from workbench.core.wording import counted
from workbench.formats.corpora.plain_text import unstarred
from workbench.project.parsifal_edits import starting_from, without_guesses
from workbench.project.sheets.base import Column, RecordSheet, Sheet
from workbench.project.sheets.innate import InnateSheet
from workbench.project.sheets.parsifal_grammar import BaseSheet, RulesSheet

_NAMES = {
    **CATEGORY_BY_LOWER_CASE,
    **dict.fromkeys(("noun", "name", "pronoun", "object"), "N"),
    **dict.fromkeys(("verb", "action"), "V"),
    **dict.fromkeys(("auxiliary", "copula", "modal"), "Aux"),
    **dict.fromkeys(("determiner", "article", "d"), "Det"),
    **dict.fromkeys(("adjective", "a"), "Adj"),
    **dict.fromkeys(("preposition", "postposition", "adposition", "prep"), "P"),
    **dict.fromkeys(("complementizer", "complementiser", "comp"), "C"),
    **dict.fromkeys(("coordinator", "conjunction"), "Conj"),
    **{"adverb": "Adv", "negation": "Neg", "possessive": "Poss", "particle": "Prt", "interjection": "Intj"},
    **{"unknown": "?", "": ""},
}
_IMPLIED = {"name": "name", "pronoun": "pro", "copula": "be", "modal": "modal"}
_CATEGORIES = (
    "Type noun, name, pronoun, verb, or one of Det, Adj, Aux, P, C, Adv, Neg, Conj, Poss, Prt. "
    "With ? the learner finds out."
)
_FEATURES = (
    "Optional. Nouns: sg, pl, nom, acc, name, pro, wh. Verbs: fin, bare, en, pass, ing, 3sg. "
    "A comma parts alternatives: bare, fin pl."
)
_FRAMES = (
    "Optional, for verbs: - (no object), NP, NP NP, NP to, Sfin (a clause). "
    "A semicolon parts alternatives. Left empty, they are learned."
)


class LexiconSheet(RecordSheet[ParsifalDocument, Entry]):
    """The listed words, then the learned ones. A learned word that is edited becomes a listed one."""

    name = "lexicon"
    title = "Lexicon"
    blank = Entry("")
    sortable = True
    hint = (
        "Type a word, press Tab, and type its category, such as noun or verb. "
        "Each inflected form has its own row. Sentences go under Training."
    )

    @cached_property
    def records(self) -> Sequence[Entry]:
        return (*self.document.lexicon, *self.document.grammar.words)

    def columns(self) -> Sequence[Column]:
        return [
            Column("word", "Word", width=8, linguistic=True),
            Column("category", "Category", _CATEGORIES, 12 if self.document.grammar.words else 5),
            Column("features", "Features", _FEATURES, 9),
            Column("frames", "Frames", _FRAMES, 6),
            Column(
                "lemma", "Lemma", "Optional. Verbs with one lemma share their frames.", 4, linguistic=True
            ),
        ]

    def text(self, row: int, key: str) -> str:
        entry = self.records[row]
        return f"{entry.category} (learned)" if key == "category" and entry.learned else getattr(entry, key)

    def starts_group(self, row: int) -> bool:
        return row == len(self.document.lexicon)

    def inserted_at(self, row: int, column: int) -> tuple[int, int]:
        """A new word is a listed one, even if the cursor was among the learned."""
        return min(row, len(self.document.lexicon)), column

    def with_text(self, record: Entry, key: str, text: str) -> Entry:
        if key != "category":
            return amended(record, learned=False, **{key: text})
        name = text.lower().removesuffix("(learned)").strip()
        if name not in _NAMES:
            raise InputError(f"“{text}” is not a category; choose from {', '.join(CATEGORIES)}")
        features = record.features or _IMPLIED.get(name, "")
        return amended(record, category=_NAMES[name], features=features, learned=False)

    def with_records(self, records: list[Entry], sources: list[int | None]) -> ParsifalDocument:
        document, lexicon = self.document, tuple(each for each in records if not each.learned)
        words = tuple(each for each in records if each.learned)
        if lexicon == document.lexicon:
            return starting_from(document, amended(document.grammar, words=words))
        # What the user says of a word replaces what was guessed.
        told = {spelling(each.word) for each in set(lexicon) - set(document.lexicon) if each.category}
        dropped = set(document.grammar.words) - set(words)
        return without_guesses(
            replace(document, lexicon=lexicon), lambda each: each in dropped or spelling(each.word) in told
        )


class _SentenceSheet(RecordSheet[ParsifalDocument, Sentence]):
    blank = Sentence("")
    sortable = True

    @property
    def records(self) -> Sequence[Sentence]:
        sentences: Sequence[Sentence] = getattr(self.document, self.name)
        return sentences

    def text(self, row: int, key: str) -> str:
        return str(getattr(self.records[row], key))

    def with_text(self, record: Sentence, key: str, text: str) -> Sentence:
        changed = amended(record, **{key: " ".join(text.split())})
        # A treebank's tokens are those of the words as they were.
        return changed if unstarred(changed.text) == unstarred(record.text) else amended(changed, tokens=())

    def with_records(self, records: list[Sentence], sources: list[int | None]) -> ParsifalDocument:
        return replace(self.document, **{self.name: tuple(records)})  # type: ignore[arg-type]


class TrainingSheet(_SentenceSheet):
    name = "training"
    title = "Training"
    hint = (
        "Type or paste grammatical sentences, one to a row, ending in . "
        "? or ! Include short, plain statements: they settle the word order. Then press Play."
    )

    def columns(self) -> Sequence[Column]:
        return [Column("text", "Sentence the learner hears", width=30, linguistic=True)]


class TestsSheet(_SentenceSheet):
    name = "tests"
    title = "Tests"
    hint = (
        "Sentences that the learner never hears, with * before ungrammatical ones. "
        "The Test Suite panel and the plots show which it gets right."
    )

    def columns(self) -> Sequence[Column]:
        label = (
            "Optional. The Mastery plot shows when all the sentences of each construction were first parsed."
        )
        return [
            Column("text", "Sentence", width=28, linguistic=True),
            Column("label", "Construction", label, 13),
        ]


class PairsSheet(RecordSheet[ParsifalDocument, MinimalPair]):
    name = "pairs"
    title = "Pairs"
    blank = MinimalPair("", "")
    sortable = True
    frozen = 0
    hint = (
        "Minimal pairs, which the learner never hears. A pair is right if the good sentence has the higher "
        "score. The Test Suite panel and the plots show how many are."
    )

    @property
    def records(self) -> Sequence[MinimalPair]:
        return self.document.pairs

    def columns(self) -> Sequence[Column]:
        return [
            Column("good", "Good", width=26, linguistic=True),
            Column("bad", "Bad", width=26, linguistic=True),
            Column("phenomenon", "Phenomenon", "Optional. The pairs of each are scored apart.", 12),
        ]

    def text(self, row: int, key: str) -> str:
        return str(getattr(self.records[row], key))

    def with_text(self, record: MinimalPair, key: str, text: str) -> MinimalPair:
        return amended(record, **{key: " ".join((unstarred(text) if key == "bad" else text).split())})

    def with_records(self, records: list[MinimalPair], sources: list[int | None]) -> ParsifalDocument:
        return replace(self.document, pairs=tuple(records))

    def whole_table(self, text: str) -> tuple[ParsifalDocument, tuple[str, ...]] | None:
        if not (pasted := formats.pasted_pairs(text)):
            return None
        added = f"Added {counted(len(pasted.pairs), 'minimal pair')}."
        return replace(self.document, pairs=(*self.records, *pasted.pairs)), (added, *pasted.notes)


SHEETS: tuple[type[Sheet[ParsifalDocument]], ...] = (
    LexiconSheet,
    TrainingSheet,
    TestsSheet,
    PairsSheet,
    BaseSheet,
    RulesSheet,
    InnateSheet,
)
