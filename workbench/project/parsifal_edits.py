"""Edits of a Parsifal project that more than one panel makes."""

from collections.abc import Callable, Iterable
from dataclasses import replace

from msgspec.structs import replace as amended

from workbench.bundled import GRAMMARS
from workbench.core.parsifal.document import ParsifalDocument
from workbench.core.parsifal.grammar.lexicon import Entry, Lexicon, spelling
from workbench.core.parsifal.grammar.nodes import Move
from workbench.core.parsifal.grammar.rules import Grammar, Rule
from workbench.core.parsifal.grammar.sentences import Sentence, split_words
from workbench.core.parsifal.teaching import taught
from workbench.formats import project_file
from workbench.formats.corpora.plain_text import unstarred


def starting_from(document: ParsifalDocument, grammar: Grammar | None) -> ParsifalDocument:
    """A grammar changed by hand is in force at once, and is what the next run starts from."""
    if grammar == document.grammar:
        return document
    return replace(document, start=grammar, learned=None, position=0)


def with_rule_for(document: ParsifalDocument, move: Move) -> ParsifalDocument:
    """A rule that takes this action whatever the other cells hold."""
    grammar = document.grammar
    rule = Rule(grammar.next_number(), move.packet, move.item, move.action)
    return starting_from(document, amended(grammar, rules=(*grammar.rules, rule)))


def with_english_lexicon(document: ParsifalDocument) -> ParsifalDocument:
    """With the words of the example `english`, but for those that the project already lists."""
    english = project_file.read(GRAMMARS / "english.toml")
    assert isinstance(english, ParsifalDocument)
    listed = {spelling(entry.word) for entry in document.lexicon}
    lent = (entry for entry in english.lexicon if spelling(entry.word) not in listed)
    return replace(document, lexicon=(*document.lexicon, *lent))


def lacks_lexicon(document: ParsifalDocument) -> bool:
    """Whether there are sentences, but neither tags nor listed words for a learner to start from."""
    return (
        bool(document.training) and not document.lexicon and not any(each.tags for each in document.training)
    )


def with_training(document: ParsifalDocument, sentences: Iterable[Sentence]) -> ParsifalDocument:
    """Add sentences to the training data without their trees, which a learner must never see."""
    return replace(document, training=(*document.training, *(amended(each, tokens=()) for each in sentences)))


def with_taught(document: ParsifalDocument, sentence: Sentence) -> ParsifalDocument:
    """The grammar accepts the sentence at once, and later runs hear it too."""
    document = starting_from(document, taught(document, sentence))
    heard = any(each.text == sentence.text for each in document.training)
    return document if heard else with_training(document, [sentence])


def with_corrected(document: ParsifalDocument, entry: Entry) -> ParsifalDocument:
    """List a word. This replaces any row that left its category open, and any guess at another category."""
    word, guess = spelling(entry.word), amended(entry, learned=True)
    kept = (
        each for each in document.lexicon if spelling(each.word) != word or each.category not in ("", "?")
    )
    return without_guesses(
        replace(document, lexicon=(*kept, amended(entry, learned=False))),
        lambda each: spelling(each.word) == word and (each.category != entry.category or each == guess),
    )


def without_guesses(document: ParsifalDocument, is_wrong: Callable[[Entry], bool]) -> ParsifalDocument:
    """Take learned words out of the grammar in force, and out of the one that runs start from."""

    def pruned(grammar: Grammar | None) -> Grammar | None:
        return grammar and amended(grammar, words=tuple(each for each in grammar.words if not is_wrong(each)))

    return replace(document, start=pruned(document.start), learned=pruned(document.learned))


def without_treebank(document: ParsifalDocument) -> ParsifalDocument:
    return replace(document, treebank=())


def with_tests(document: ParsifalDocument, sentences: Iterable[Sentence]) -> ParsifalDocument:
    """A sentence that is a test already takes the new judgement, and keeps its place and label."""
    new = {unstarred(each.text): each for each in sentences}
    old = [amended(each, text=new.pop(unstarred(each.text), each).text) for each in document.tests]
    return replace(document, tests=(*old, *new.values()))


def with_words_of(document: ParsifalDocument, sentences: Iterable[Sentence]) -> ParsifalDocument:
    """A row, still without a category, for each word of these sentences that the lexicon lacks."""
    known = Lexicon(document.lexicon).entries
    listed = {spelling(entry.word) for entry in document.lexicon}
    forms: dict[str, str] = {}
    for sentence in sentences:
        for at, word in enumerate(split_words(sentence.text, known)):
            # A capital counts only where it does not begin the sentence.
            if at or spelling(word) not in forms:
                forms[spelling(word)] = word if at else word.lower()
    missing = [Entry(word) for name, word in forms.items() if name not in listed]
    return replace(document, lexicon=(*document.lexicon, *missing))
