"""An experiment as a value: languages by learners by initial hierarchies by seeds."""

import random
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import product
from pathlib import Path
from typing import NamedTuple

from workbench import formats
from workbench.core.document import AnyDocument, Experiment, Result
from workbench.core.errors import InputError
from workbench.core.ot.document import OtDocument
from workbench.core.ot.languages import misheard, sampled
from workbench.core.ot.starts import read_rankings
from workbench.formats.choices import NO_CHOICES, Choices

MOST_RUNS = 200_000
TOKENS = 1000


class Language(NamedTuple):
    name: str
    document: AnyDocument


class Assignment(NamedTuple):
    """All that one run needs, so that any process or machine can do it."""

    number: int
    language: Language
    learner: str
    start: str
    seed: int
    noise: float
    tokens: int

    @classmethod
    def behind(cls, result: Result, experiment: Experiment) -> "Assignment":
        """The run that gave one of an experiment's results."""
        name, learner, start, seed = (result.record[key] for key in ("language", "learner", "start", "seed"))
        language = Language(name, experiment.languages[name])
        return cls(result.number, language, learner, start, seed, experiment.noise, experiment.tokens)

    @property
    def document(self) -> AnyDocument:
        """The project whose run this is. Every learner hears the same errors for one language and seed."""
        document = self.language.document
        if isinstance(document, OtDocument):
            if self.noise:
                chooser = random.Random(f"{self.language.name} {self.seed}")
                document = misheard(document, self.tokens, self.noise, chooser)
            if self.start:
                start = read_rankings(self.start, document.constraints, document.fixed, document.levels)
                document = replace(document, start=start)
        document = document.with_settings(learner=self.learner, seed=self.seed)
        return replace(document, learned=None, position=0)


@dataclass(frozen=True, kw_only=True)
class Sweep:
    """With neither `data` nor `sample`, the one language is the project's own."""

    data: Path | None = None
    choices: Choices = NO_CHOICES  # of how to read the data
    sample: int = 0  # how many languages to draw from random rankings
    learners: Sequence[str] = ()  # none: the project's own, or for other data the one that suits them
    starts: Sequence[str] = ()  # names or rankings; none: the project's own
    runs: int = 1  # seeds count up from the project's
    noise: float = 0  # the share of tokens that are wrong
    tokens: int = TOKENS  # drawn from each language when there is noise

    def plan(self, document: AnyDocument) -> tuple[list[Assignment], list[str]]:
        """Every run, checked as far as can be before any begins, and notes on the languages."""
        self._check(document)
        languages, notes = self._languages(replace(document, experiment=None, learned=None, position=0))
        learners = list(dict.fromkeys(self.learners)) or [languages[0].document.learner_name]
        starts = list(dict.fromkeys(self.starts)) or [""]
        if (count := len(languages) * len(learners) * len(starts) * self.runs) > MOST_RUNS:
            raise InputError(f"that makes {count:,} runs, and the limit is {MOST_RUNS:,}")
        seeds = range(document.settings.seed, document.settings.seed + self.runs)
        cells = enumerate(product(languages, learners, starts, seeds))
        return [Assignment(number, *each, self.noise, self.tokens) for number, each in cells], notes

    def _check(self, document: AnyDocument) -> None:
        for learner in self.learners:
            if learner not in document.learners():
                raise InputError(
                    f"there is no learner “{learner}”; choose from {', '.join(document.learners())}"
                )
        if self.data and self.sample:
            raise InputError("languages come from a file or are sampled, not both")
        if self.runs < 1 or self.tokens < 1 or self.sample < 0:
            raise InputError("runs and tokens must be at least 1, and sample cannot be negative")
        if not 0 <= self.noise <= 1:
            raise InputError(f"noise is {self.noise:g}, but must be a share from 0 to 1, such as 0.2")
        if isinstance(document, OtDocument):
            for start in self.starts:
                read_rankings(start, document.constraints, document.fixed, document.levels)
        elif self.noise or self.sample or any(self.starts):
            raise InputError(
                "sampling, noise and initial hierarchies apply only to Optimality Theory projects"
            )

    def _languages(self, document: AnyDocument) -> tuple[list[Language], list[str]]:
        if self.data:
            if isinstance(document, OtDocument):  # The project's learner was chosen for the project's data.
                document = document.with_settings(learner="")
            read = formats.languages(document, self.data, self.choices)
            # Each language's first note only says what was read.
            notes = dict.fromkeys(note for each in read.values() for note in each.notes[1:])
            return [Language(name, each.document) for name, each in read.items()], list(notes)
        if self.sample and isinstance(document, OtDocument):
            found = sampled(document, self.sample, document.settings.seed)
            few = [f"Only {len(found):,} different languages turned up."] if len(found) < self.sample else []
            return [Language(str(number), each) for number, each in enumerate(found, 1)], few
        faults = document.faults() if isinstance(document, OtDocument) and document.system else []
        return [Language(document.about.title or "project", document)], [each.message for each in faults]
