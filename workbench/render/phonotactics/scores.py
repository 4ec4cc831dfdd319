"""The scores of test words, and how well they agree with ratings or labels."""

import math
from collections.abc import Sequence
from typing import Any

import numpy as np

from workbench.core.errors import InputError
from workbench.core.ot.phonotactics.document import Nonce, PhonotacticDocument
from workbench.core.ot.phonotactics.scoring import Scores, auc, pearson, scores, spearman
from workbench.core.ot.violations import Floats
from workbench.core.wording import counted, itemised, quoted
from workbench.render.phonotactics.grammar import violated
from workbench.render.plot import Axis, Mark, Plot, axis_over
from workbench.render.scores import Scored
from workbench.render.statistics.numbers import decimal, finite

GRAMMAR, BIGRAMS = "Grammar", "Bigrams"
_SCALES = {GRAMMAR: "Harmony", BIGRAMS: "Log probability"}
_MOST_POINTS, _MOST_LABELS, _FEWEST_RATED, _NAMED = 1000, 30, 3, 3
_SCATTER = 0.3  # of a row's height, by which its points are spread out
_UNTRAINED = "With no constraints, every word would score alike."


def tables(document: PhonotacticDocument) -> list[Scored]:
    """Make a table of each word's scores and, given ratings or labels, one of how well they agree."""
    found = scores(document, document.nonces or [Nonce(each.form) for each in document.entries])
    if not found.words:
        raise InputError(f"there are no words to score. {_left_out(found)}".strip(" ."))
    models = {GRAMMAR: found.harmonies} | ({} if found.bigrams is None else {BIGRAMS: found.bigrams})
    agreement = _with_ratings(found.words, models) or _with_labels(found.words, models)
    plots = agreement[1] if agreement else []
    columns = {
        "Word": [each.form for each in found.words],
        "Harmony": [decimal(each) for each in found.harmonies.tolist()],
        BIGRAMS: [decimal(each) for each in models[BIGRAMS].tolist()] if BIGRAMS in models else [],
        "Rating": ["" if each.rating is None else f"{each.rating:.4g}" for each in found.words],
        "Label": [each.label for each in found.words],
        "Violates": violated(document, found.marks),
    }
    shown = {heading: cells for heading, cells in columns.items() if any(cells)}
    summary = f"Scored {counted(len(found.words), 'word')}. Higher is better. {_left_out(found)}".strip()
    rows = list(zip(*shown.values(), strict=True))
    first = Scored("Scores", summary, list(shown), rows, _record(found), next(iter(plots), None))
    return [first, agreement[0]._replace(plot=next(iter(plots[1:]), None))] if agreement else [first]


def _left_out(found: Scores) -> str:
    named = (f"{quoted(form)} ({cause})" for form, cause in found.left_out)
    return f"Left out {itemised(named, _NAMED)}." if found.left_out else ""


def _record(found: Scores) -> dict[str, Any]:
    items: list[dict[str, Any]] = [
        {"form": word.form, "harmony": harmony}
        for word, harmony in zip(found.words, found.harmonies.tolist(), strict=True)
    ]
    for item, score in zip(items, () if found.bigrams is None else found.bigrams.tolist(), strict=False):
        item["bigram"] = score
    return {"items": items, "left_out": [form for form, _ in found.left_out]}


def _beside_baseline(grammar: dict[str, Any], bigrams: dict[str, Any] | None = None) -> dict[str, Any]:
    return {**grammar, "baseline": bigrams}


def _plot(
    words: Sequence[Nonce], model: str, values: Floats, heights: dict[int, float], up: Axis, remark: str
) -> Plot:
    """`heights` has the words that are to be drawn. Of very many, it takes some at even intervals."""
    rows = list(heights)[:: math.ceil(len(heights) / _MOST_POINTS)]
    marks = [
        Mark(
            values[row],
            heights[row],
            name=words[row].form,
            tip=words[row].form,
            series=int(model != GRAMMAR),
            row=row,
        )
        for row in rows
    ]
    across = axis_over(f"{model}: {_SCALES[model].lower()}", values[list(heights)].tolist())
    return Plot(model, across, up, marks, remark=remark)


def _with_ratings(words: Sequence[Nonce], models: dict[str, Floats]) -> tuple[Scored, list[Plot]] | None:
    rated = {row: each.rating for row, each in enumerate(words) if each.rating is not None}
    if len(rated) < _FEWEST_RATED:
        return None
    ratings, up = np.array(list(rated.values())), axis_over("Rating", list(rated.values()))
    figures = {
        name: (spearman(values[list(rated)], ratings), pearson(values[list(rated)], ratings))
        for name, values in models.items()
    }
    said = ", and ".join(f"{decimal(rho, 3)} for the {name.lower()}" for name, (rho, _) in figures.items())
    records = [{"spearman": finite(rho), "pearson": finite(r)} for rho, r in figures.values()]
    table = Scored(
        "Agreement",
        f"Spearman’s correlation with the ratings of {counted(len(rated), 'word')} is {said}. {_UNTRAINED}",
        ["Model", "Spearman", "Pearson"],
        [[name, *(decimal(each, 3) for each in own)] for name, own in figures.items()],
        _beside_baseline(*records),
    )
    return table, [
        _plot(words, name, models[name], rated, up, f"ρ = {decimal(figures[name][0], 3)}") for name in models
    ]


def _with_labels(words: Sequence[Nonce], models: dict[str, Floats]) -> tuple[Scored, list[Plot]] | None:
    """Each label is set against the one whose words the grammar likes best."""
    groups: dict[str, list[int]] = {}
    for row, each in enumerate(words):
        groups.setdefault(each.label, []).append(row)
    groups.pop("", None)
    if not 1 < len(groups) <= _MOST_LABELS:
        return None
    means = {label: float(models[GRAMMAR][rows].mean()) for label, rows in groups.items()}
    best, *rest = labels = sorted(groups, key=lambda each: -means[each])
    others = [row for each in rest for row in groups[each]]

    def areas(rows: list[int]) -> list[float]:
        return [auc(values[groups[best]], values[rows]) for values in models.values()]

    overall = dict(zip(models, areas(others), strict=True))
    said = ", and ".join(f"{decimal(area, 4)} for the {name.lower()}" for name, area in overall.items())
    records = [{"auc": each} for each in overall.values()]
    table = Scored(
        "Agreement",
        f"The chance that a word labelled {quoted(best)} outscores another (AUC) is {said}. "
        "With no constraints it would be 0.5.",
        ["Label", "Words", "Mean harmony", *(f"AUC, {each.lower()}" for each in models)],
        [
            [
                each,
                f"{len(groups[each])}",
                decimal(means[each]),
                *(decimal(area, 4) for area in areas(groups[each])),
            ]
            for each in labels
        ],
        _beside_baseline(*records),
    )
    spread = np.random.default_rng(0).uniform(-_SCATTER, _SCATTER, len(words)).tolist()
    heights = {row: spread[row] - place for place, each in enumerate(labels) for row in groups[each]}
    up = Axis("", 0.5 - len(labels), 0.5, [(-place, each) for place, each in enumerate(labels)])
    return table, [
        _plot(words, name, models[name], heights, up, f"AUC = {decimal(overall[name], 4)}") for name in models
    ]
