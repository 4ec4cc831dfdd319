"""Scoring a Parsifal grammar in a worker, which reports a slice of the data at a time."""

import time
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any, NamedTuple, TypeVar

from msgspec import msgpack

from workbench.core.parsifal.analysis.scoring import PairScore, TreebankScore, judged
from workbench.core.parsifal.document import ParsifalDocument
from workbench.core.parsifal.grammar.rules import Grammar
from workbench.core.parsifal.grammar.sentences import MinimalPair, Sentence
from workbench.render import parsifal_scores
from workbench.render.nearest import score_text
from workbench.render.scores import Scored

_SLICE_SECONDS = 0.15
_Item = TypeVar("_Item")


class WrongTree(NamedTuple):
    place: int  # in the treebank
    relations: tuple[str, ...]  # one for each wrong head


class JudgedPair(NamedTuple):
    place: int
    right: float
    good: str  # its score
    bad: str


class Slice(NamedTuple):
    done: int
    scored: Scored  # of all that are done
    groups: list[str]  # the relation or the phenomenon of each row after the first
    found: list[Any]  # in this slice: a WrongTree for each such sentence, or a JudgedPair for each pair


def job(
    document: ParsifalDocument, grammar: Grammar, data: Sequence[object]
) -> tuple[ParsifalDocument, bytes]:
    """Pack only what scoring needs. Pickling a whole corpus would hold the window's thread."""
    bare = ParsifalDocument(lexicon=document.lexicon, revisions=document.revisions)
    return replace(bare, learned=grammar), msgpack.encode(data)


def _timed(items: Sequence[_Item]) -> Iterator[tuple[int, _Item, bool]]:
    """Number the items, and say of each whether it ends a slice."""
    due = time.monotonic() + _SLICE_SECONDS
    for place, item in enumerate(items):
        if ends := time.monotonic() > due or place + 1 == len(items):
            due = time.monotonic() + _SLICE_SECONDS
        yield place, item, ends


def on_treebank(document: ParsifalDocument, packed: bytes) -> Iterator[Slice]:
    analyst, score, found = document.analyst(), TreebankScore(), []
    for place, sentence, ends in _timed(msgpack.decode(packed, type=list[Sentence])):
        score.add(analysis := analyst.analyse(sentence))
        if wrong := parsifal_scores.wrong_heads(analysis):
            found.append(WrongTree(place, tuple(each.relation for each in wrong)))
        if ends:
            yield Slice(
                place + 1, parsifal_scores.of_treebank(score), parsifal_scores.relations_of(score), found
            )
            found = []


def on_pairs(document: ParsifalDocument, packed: bytes) -> Iterator[Slice]:
    analyst, score, found = document.analyst(), PairScore(), []
    for place, pair, ends in _timed(msgpack.decode(packed, type=list[MinimalPair])):
        score.add(result := judged(analyst, pair))
        found.append(JudgedPair(place, result.right, score_text(result.good), score_text(result.bad)))
        if ends:
            yield Slice(
                place + 1, parsifal_scores.of_pairs(score), parsifal_scores.phenomena_of(score), found
            )
            found = []
