"""Sentences generated from a Parsifal grammar, in a form that a worker can send back."""

from collections.abc import Sequence

from workbench.core.parsifal.explanation.generation import generate
from workbench.core.parsifal.grammar.lexicon import Entry
from workbench.core.parsifal.grammar.rules import Grammar
from workbench.core.parsifal.grammar.schemas import Revisions
from workbench.core.parsifal.parser.parsing import Parser


def generated(
    lexicon: Sequence[Entry], grammar: Grammar, revisions: Revisions, count: int, seed: int, longest: int
) -> list[str]:
    return [parse.sentence for parse in generate(Parser(lexicon, grammar, revisions), count, seed, longest)]
