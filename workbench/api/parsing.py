"""Parsing sentences, and learning nothing."""

from collections.abc import Iterable
from typing import TYPE_CHECKING, Any

from workbench.api.projects import as_parsifal
from workbench.core.document import AnyDocument

if TYPE_CHECKING:
    from workbench.core.parsifal.analysis.analyst import Analysis


def parse(project: AnyDocument, sentences: Iterable[str]) -> list[dict[str, Any]]:
    """Each sentence's parse, as `workbench parse --json` gives it. Nothing is learned."""
    analyst = as_parsifal(project).analyst()
    return [described_parse(analyst.analyse(each)) for each in sentences]


def described_parse(analysis: "Analysis") -> dict[str, Any]:
    from workbench.render.nearest import advice

    accepted, tokens = analysis.accepted, analysis.dependencies
    tree = analysis.tree.bracketing() if analysis.tree else None
    return {
        "sentence": analysis.sentence.text,
        "accepted": accepted,
        "tree": tree if accepted else None,
        "reason": analysis.parse.reason or None,
        "score": analysis.score,
        "words": [each.form for each in tokens],
        "heads": [each.head for each in tokens],
        "relations": [each.relation for each in tokens],
        "nearest": None if accepted else tree,
        "lacking": [{"rule": move.key, "schemas": list(move.schemas)} for move in analysis.lacking],
        "advice": [each.text for each in advice(analysis)],
    }
