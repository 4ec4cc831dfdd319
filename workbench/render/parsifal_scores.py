"""Scores on a treebank and on minimal pairs, worded once for the command, the window and the report."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from workbench.core.parsifal.analysis.analyst import Analysis
from workbench.core.parsifal.analysis.scoring import (
    PairScore,
    Share,
    TreebankScore,
    score_pairs,
    score_treebank,
    scored_tokens,
    whole_pairs,
    without_subtype,
)
from workbench.core.parsifal.document import ParsifalDocument
from workbench.core.parsifal.grammar.sentences import Token
from workbench.core.wording import counted
from workbench.render.scores import Scored, Watch, unwatched

ALL, BASELINE, UNLABELLED = "all", "baseline", "unlabelled"


class WrongHead(NamedTuple):
    """Each word is written with its number, since a sentence may have it twice."""

    word: str
    relation: str  # the treebank's, without its subtype
    wanted: str
    found: str


def scores_of(document: ParsifalDocument, watch: Watch = unwatched) -> list[Scored]:
    """Score the grammar in force on the treebank and on the pairs, if the project has them."""
    analyst, found = document.analyst(), []
    if document.treebank:
        found.append(of_treebank(score_treebank(analyst, watch(document.treebank, "Scoring the treebank"))))
    if pairs := whole_pairs(document.pairs):
        found.append(of_pairs(score_pairs(analyst, watch(pairs, "Scoring the pairs"))))
    return found


def percentage(share: float) -> str:
    return f"{100 * share:.1f}%"


def _row(name: str, share: Share) -> list[str]:
    return [name or UNLABELLED, f"{share.total:,}", percentage(share.value)]


def relations_of(score: TreebankScore) -> list[str]:
    """List the treebank's relations, with the commonest first."""
    return sorted(score.by_relation, key=lambda name: (-score.by_relation[name].total, name))


def of_treebank(score: TreebankScore) -> Scored:
    relations = [(name, score.by_relation[name]) for name in relations_of(score)]
    record: dict[str, Any] = {
        "uas": score.heads.value,
        "las": score.labelled.value,
        "baseline": score.baseline,
        "accepted": score.accepted.value,
        "sentences": score.accepted.total,
        "words": score.heads.total,
        "relations": [{"relation": name, "words": each.total, "uas": each.value} for name, each in relations],
    }
    summary = (
        f"{percentage(score.heads.value)} of heads are right (UAS), and {percentage(score.labelled.value)} "
        f"with their relations (LAS). The baseline, which takes a neighbour for the head, is "
        f"{percentage(score.baseline)}. The parser accepts {percentage(score.accepted.value)} "
        f"of {counted(score.accepted.total, 'sentence')}."
    )
    rows = [
        _row(ALL, score.heads),
        *(_row(name, each) for name, each in relations),
        [BASELINE, f"{score.heads.total:,}", percentage(score.baseline)],
    ]
    return Scored("Treebank", summary, ["Relation", "Words", "Heads right"], rows, record)


def phenomena_of(score: PairScore) -> list[str]:
    """List the phenomena that the pairs test. The list is empty if no pair names one."""
    return list(score.by_phenomenon) if any(score.by_phenomenon) else []


def of_pairs(score: PairScore) -> Scored:
    phenomena = [(name, score.by_phenomenon[name]) for name in phenomena_of(score)]
    record: dict[str, Any] = {
        "accuracy": score.accuracy.value,
        "pairs": score.accuracy.total,
        "phenomena": [
            {"phenomenon": name, "pairs": each.total, "accuracy": each.value} for name, each in phenomena
        ],
    }
    summary = (
        f"The good sentence has the higher score in {percentage(score.accuracy.value)} of "
        f"{counted(score.accuracy.total, 'pair')}. A tie counts a half, so chance is 50%."
    )
    rows = [_row(ALL, score.accuracy), *(_row(name, each) for name, each in phenomena)]
    return Scored("Minimal pairs", summary, ["Phenomenon", "Pairs", "Right"], rows, record)


def wrong_heads(analysis: Analysis) -> list[WrongHead]:
    """List the words whose heads differ from the treebank's. A sentence from no treebank has none."""
    tokens = analysis.sentence.tokens
    return [
        WrongHead(
            _numbered(tokens, number),
            without_subtype(gold.relation),
            _numbered(tokens, gold.head),
            _numbered(tokens, found.head),
        )
        for number, gold, found in (scored_tokens(analysis) if tokens else ())
        if gold.head != found.head
    ]


def _numbered(tokens: Sequence[Token], number: int) -> str:
    return f"{tokens[number - 1].form} ({number})" if number else "the root"
