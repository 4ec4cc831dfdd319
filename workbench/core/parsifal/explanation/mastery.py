"""When each construction was mastered, as the held-out sentences show."""

from collections.abc import Sequence

from workbench.core.parsifal.grammar.sentences import Sentence
from workbench.core.parsifal.learning.steps import Step


def mastered(tests: Sequence[Sentence], steps: Sequence[Step]) -> dict[str, int | None]:
    """For each label, the sentences heard when its grammatical tests were first all parsed; None if never."""
    constructions: dict[str, list[int]] = {}
    for place, sentence in enumerate(tests):
        if sentence.grammatical and sentence.text.strip():
            constructions.setdefault(sentence.label or "unlabelled", []).append(place)
    tested = [(step.trial, step.held_out) for step in steps if step.held_out]
    return {
        label: next((trial for trial, right in tested if all(right[place] for place in places)), None)
        for label, places in constructions.items()
    }
