"""When each construction was mastered, as the held-out sentences show."""

from collections.abc import Sequence

from workbench.core.parsifal.grammar.sentences import Sentence
from workbench.core.parsifal.learning.steps import Step


def mastered(tests: Sequence[Sentence], steps: Sequence[Step]) -> dict[str, int | None]:
    """Find for each construction how many sentences were heard before all its grammatical tests parsed.

    The answer is None for a construction that was never mastered.
    """
    constructions: dict[str, list[int]] = {}
    for place, sentence in enumerate(tests):
        if sentence.grammatical and sentence.text.strip():
            constructions.setdefault(sentence.label or "unlabelled", []).append(place)
    tested = [(step.trial, step.held_out) for step in steps if step.held_out]
    return {
        label: next((trial for trial, right in tested if all(right[place] for place in places)), None)
        for label, places in constructions.items()
    }
