"""Edits of a Parsifal project that more than one panel makes."""

from collections.abc import Iterable
from dataclasses import replace

from msgspec.structs import replace as amended

from workbench.bundled import GRAMMARS
from workbench.core.parsifal.document import ParsifalDocument
from workbench.core.parsifal.grammar.lexicon import Entry, Lexicon, spelling
from workbench.core.parsifal.grammar.nodes import Move
from workbench.core.parsifal.grammar.rules import Grammar, Rule
from workbench.core.parsifal.grammar.sentences import JUDGEMENT, Sentence, split_words
from workbench.formats import project_file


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
    return replace(document, training=(*document.training, *sentences))


def with_tests(document: ParsifalDocument, sentences: Iterable[Sentence]) -> ParsifalDocument:
    """A sentence that is a test already takes the new judgement, and keeps its place and label."""
    new = {unstarred(each.text): each for each in sentences}
    old = [amended(each, text=new.pop(unstarred(each.text), each).text) for each in document.tests]
    return replace(document, tests=(*old, *new.values()))


def unstarred(text: str) -> str:
    return text[found.end() :] if (found := JUDGEMENT.match(text)) else text.lstrip()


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
