"""Corpora of sentences, and lexicon tables."""

from collections import Counter
from collections.abc import Collection
from dataclasses import replace
from pathlib import Path

from workbench.core.errors import InputError
from workbench.core.parsifal.document import ParsifalDocument
from workbench.core.parsifal.lexicon import Lexicon
from workbench.core.parsifal.sentences import Sentence, force_of, split_words
from workbench.formats.corpora import chat, colag, conll_u, plain_text
from workbench.formats.corpora.lexicon_table import read_lexicon, write_lexicon
from workbench.formats.corpora.utterance import Utterance, header_row
from workbench.formats.text import read_text

__all__ = ["SUFFIXES", "read_lexicon", "read_sentences", "speakers", "with_corpus", "write_lexicon"]

SUFFIXES = (".txt", ".conllu", ".conll", ".cha")
LEARNER = "Target_Child"  # CHILDES's name for the child, whose own speech is not the input


def _read(path: Path) -> tuple[str, list[Utterance]]:
    text = read_text(path)
    module = next(each for each in (chat, conll_u, colag, plain_text) if each.recognizes(path, text))
    try:
        utterances = [each for each in module.read(text) if any(map(str.isalnum, each.sentence.text))]
    except InputError as error:
        raise error.at(path.name) from None
    if not utterances:
        raise InputError(f"{path.name}: there are no sentences in it")
    return module.NAME, utterances


def speakers(path: Path) -> dict[str, int]:
    """How many utterances each speaker has, most first; empty if the corpus names none."""
    return _speakers(_read(path)[1])


def _speakers(utterances: list[Utterance]) -> dict[str, int]:
    return dict(Counter(each.speaker for each in utterances if each.speaker).most_common())


def _spoken_by(path: Path, utterances: list[Utterance], names: Collection[str]) -> list[Sentence]:
    for name in names:
        if not any(each.is_by(name) for each in utterances):
            known = ", ".join(_speakers(utterances))
            hint = f"the speakers are {known}" if known else "it names no speakers"
            raise InputError(f"{path.name}: nothing is said by “{name}”; {hint}")
    return [each.sentence for each in utterances if not names or any(map(each.is_by, names))]


def read_sentences(path: Path, speakers: Collection[str] = ()) -> list[Sentence]:
    """Every sentence in a file, or those of some speakers, ready for `Parser.parse`."""
    return _spoken_by(path, _read(path)[1], speakers)


def with_corpus(
    document: ParsifalDocument, path: Path, speakers: Collection[str] = ()
) -> tuple[ParsifalDocument, list[str]]:
    """The document with a corpus for its training data, and notes on what was read and assumed.

    A table with the headings word and category replaces the lexicon instead.
    """
    if header_row(read_text(path), "word", "category") is not None:
        lexicon = read_lexicon(path)
        note = f"Read {len(lexicon):,} entries as a lexicon, which replaces the project's."
        return replace(document, lexicon=lexicon, position=0), [note]
    kind, utterances = _read(path)
    notes = []
    heard = _speakers(utterances)
    if not speakers and LEARNER in heard and len(heard) > 1:
        utterances = [each for each in utterances if each.speaker != LEARNER]
        notes.append(
            f"Left out the child's own {heard[LEARNER]:,} utterances; name the speakers to include them."
        )
    sentences = _spoken_by(path, utterances, speakers)
    training = tuple(each for each in sentences if each.grammatical)
    if not training:
        raise InputError(
            f"{path.name}: every sentence is starred, and the learner hears only grammatical ones"
        )
    notes.insert(0, f"Read {len(training):,} sentences as {kind}.")
    if starred := len(sentences) - len(training):
        notes.append(f"Left out {starred:,} starred sentences: the learner hears only grammatical ones.")
    if unmarked := sum(not force_of(each.text) for each in training):
        notes.append(f"{unmarked:,} have no final punctuation, so the learner decides if they are questions.")
    if any(each.tags for each in training):
        notes.append("Words and their tags are used. Any trees in the file are not.")
    if not document.lexicon and not any(each.tags for each in training):
        notes.append(
            "There is no lexicon yet. List at least some nouns (N) and verbs (V) before learning or, if the "
            "sentences are English, use the lexicon of the example “english”."
        )
    known = Lexicon(document.lexicon).entries
    words = {word.lower() for each in training if not each.tags for word in split_words(each.text, known)}
    if new := len(words - known.keys()):
        notes.append(
            f"{new:,} of the {len(words):,} different words are new, and will be learned from context."
        )
    return replace(document, training=training, position=0), notes
