"""Corpora of sentences, and lexicon tables."""

from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, replace

from msgspec.structs import replace as amended

from workbench.core.errors import InputError
from workbench.core.parsifal.analysis.scoring import has_tree
from workbench.core.parsifal.document import ParsifalDocument
from workbench.core.parsifal.grammar.lexicon import Entry, Lexicon
from workbench.core.parsifal.grammar.sentences import Sentence, force_of, split_words
from workbench.core.wording import counted
from workbench.formats.corpora import chat, colag, conll_u, plain_text, sentence_table
from workbench.formats.corpora.lexicon_table import is_lexicon, read_lexicon
from workbench.formats.corpora.utterance import Utterance
from workbench.formats.results import Imported
from workbench.formats.signatures import corpus_format

LEARNER = "Target_Child"  # CHILDES's name for the child, whose own speech is not the input
_WORDLESS = "of punctuation only"


def is_table_of_sentences(text: str) -> bool:
    return is_lexicon(text) or colag.recognizes(text) or sentence_table.recognizes(text)


def read_corpus(text: str, suffix: str = "") -> "Corpus":
    module = {chat.NAME: chat, conll_u.NAME: conll_u}.get(corpus_format(text, suffix))
    if not module and is_lexicon(text):
        return Corpus("a lexicon", [], lexicon=read_lexicon(text))
    module = module or next((each for each in (colag, sentence_table) if each.recognizes(text)), plain_text)
    utterances = [
        each if worded else each._replace(flaw=_WORDLESS)
        for each in module.read(text)
        if (worded := any(map(str.isalnum, each.sentence.text))) or each.sentence.tokens
    ]
    if not utterances:
        raise InputError("there are no sentences in it")
    return Corpus(module.NAME, utterances)


@dataclass(frozen=True)
class Corpus:
    what: str
    utterances: Sequence[Utterance]
    notes: Sequence[str] = ()
    lexicon: tuple[Entry, ...] = ()  # in place of utterances, if the file is a table of words

    @property
    def speakers(self) -> dict[str, int]:
        """How many whole utterances each speaker has, most first; empty if the corpus names none."""
        return dict(
            Counter(each.speaker for each in self.utterances if each.speaker and not each.flaw).most_common()
        )

    def sentences(self, speakers: Collection[str] = ()) -> list[Sentence]:
        """Every whole sentence, or those of some speakers, ready for `Parser.parse`."""
        return [each.sentence for each in self._spoken_by(speakers) if not each.flaw]

    def to_parse(self, speakers: Collection[str] = ()) -> list[Sentence]:
        """The same, but none of a CoNLL-U file is left out, so that its parses line up with it."""
        return [each.sentence for each in self._spoken_by(speakers) if not each.flaw or each.sentence.tokens]

    def _heard(self, speakers: Collection[str]) -> tuple[list[Utterance], list[str]]:
        """Those of some speakers or else of all but the child, with any note on that."""
        if speakers or LEARNER not in (heard := self.speakers) or len(heard) == 1:
            return self._spoken_by(speakers), []
        own = counted(heard[LEARNER], "utterance")
        note = f"Left out the child's own {own}; name the speakers to include them."
        return [each for each in self.utterances if each.speaker != LEARNER], [note]

    def as_treebank(self, document: ParsifalDocument, speakers: Collection[str] = ()) -> Imported:
        """The document with these trees to be scored on."""
        utterances, notes = self._heard(speakers)
        worded = [each.sentence for each in utterances if each.flaw != _WORDLESS]
        if not (treebank := tuple(filter(has_tree, worded))):
            cause = (
                "the HEAD column of its words is empty" if self.what == conll_u.NAME else f"it is {self.what}"
            )
            raise InputError(f"it has no trees to score against, since {cause}")
        if bare := len(utterances) - len(treebank):
            notes.append(f"Left out {counted(bare, 'sentence')} with no tree or no words.")
        read = f"Read {counted(len(treebank), 'sentence')} as a treebank."
        return Imported(replace(document, treebank=treebank), (read, *notes, *self.notes))

    def _spoken_by(self, names: Collection[str]) -> list[Utterance]:
        for name in names:
            if not any(each.is_by(name) for each in self.utterances):
                known = ", ".join(self.speakers)
                hint = f"the speakers are {known}" if known else "it names no speakers"
                raise InputError(f"nothing is said by “{name}”; {hint}")
        return [each for each in self.utterances if not names or any(map(each.is_by, names))]

    def onto(self, document: ParsifalDocument, speakers: Collection[str] = ()) -> Imported:
        """The document with these training data. Starred sentences join its tests."""
        if self.lexicon:
            note = f"Read {len(self.lexicon):,} entries as a lexicon, which replaces the project's."
            return Imported(replace(document, lexicon=self.lexicon, position=0), (note, *self.notes))
        utterances, notes = self._heard(speakers)
        whole = [amended(each.sentence, tokens=()) for each in utterances if not each.flaw]
        training = tuple(each for each in whole if each.grammatical)
        starred = [each for each in whole if each.text.startswith("*")]
        flaws = Counter(each.flaw for each in utterances if each.flaw)
        flaws["marked as doubtful"] = len(whole) - len(training) - len(starred)
        left_out = ", ".join(f"{count:,} {flaw}" for flaw, count in flaws.items() if count)
        if not training:
            causes = ", ".join(filter(None, [f"{len(starred):,} starred" if starred else "", left_out]))
            raise InputError(
                f"there is no training sentence, since the learner hears only whole, good ones ({causes})"
            )
        if starred:
            notes.append(
                f"Kept {counted(len(starred), 'starred sentence')} for the tests, and not for training."
            )
        if left_out:
            notes.append(f"Left out of training: {left_out}.")
        known = set(document.tests)
        tests = (*document.tests, *(each for each in dict.fromkeys(starred) if each not in known))
        document = replace(document, training=training, tests=tests, position=0)
        read = f"Read {counted(len(training), 'sentence')} as {self.what}."
        return Imported(document, (read, *notes, *_remarks(document), *self.notes))


def _remarks(document: ParsifalDocument) -> Iterator[str]:
    training = document.training
    if unmarked := sum(not force_of(each.text) for each in training):
        yield f"{unmarked:,} have no final punctuation, so the learner decides if they are questions."
    if any(each.tags for each in training):
        yield "Words and their tags are used. Any trees in the file are not."
        if untagged := sum(not each.tags for each in training):
            yield f"{untagged:,} of the {len(training):,} utterances stayed untagged."
    elif not document.lexicon:
        yield (
            "There is no lexicon yet. List at least some nouns (N) and verbs (V) before learning or, if the "
            "sentences are English, use the lexicon of the example “english”."
        )
    known = Lexicon(document.lexicon).entries
    texts = {each.text for each in training if not each.tags}
    words = {word.lower() for text in texts for word in split_words(text, known)}
    if new := len(words - known.keys()):
        yield f"{new:,} of the {len(words):,} different words are new, and will be learned from context."
