"""A Parsifal project: a lexicon, sentences to learn from, and sentences to be tested on."""

import math
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, TypeVar

from workbench.core.document import Document
from workbench.core.errors import Fault
from workbench.core.options import resolve
from workbench.core.parsifal.analysis.analyst import Analyst
from workbench.core.parsifal.analysis.scoring import score_pairs, score_treebank, whole_pairs
from workbench.core.parsifal.grammar.base_rules import base_rules
from workbench.core.parsifal.grammar.lexicon import Entry
from workbench.core.parsifal.grammar.rule_check import RuleCheck
from workbench.core.parsifal.grammar.rules import Grammar
from workbench.core.parsifal.grammar.schemas import Revisions
from workbench.core.parsifal.grammar.sentences import (
    LONGEST,
    MinimalPair,
    Sentence,
    split_words,
    tagged_words,
)
from workbench.core.parsifal.learning.catalogue import LEARNERS, ParsifalLearner
from workbench.core.parsifal.learning.learner import Learner
from workbench.core.parsifal.learning.steps import OUTCOMES, Scores, Step, grammar_after
from workbench.core.parsifal.learning.training import judgements, run
from workbench.core.parsifal.parser.parsing import Parser

PLOTTED_SAMPLE = 150  # the most sentences of the treebank, and the most pairs, that are scored during a run
_Item = TypeVar("_Item")


@dataclass(frozen=True, kw_only=True)
class ParsifalDocument(Document[Grammar, Step]):
    """A fault names the sheet "lexicon", "training", "tests" or "rules", a row from 0, and a field."""

    kind = "parsifal"

    lexicon: tuple[Entry, ...] = ()
    training: tuple[Sentence, ...] = ()
    tests: tuple[Sentence, ...] = ()
    treebank: tuple[Sentence, ...] = ()  # with their gold trees, to be scored on
    pairs: tuple[MinimalPair, ...] = ()
    revisions: Revisions = field(default_factory=Revisions)  # of what is innate

    def learners(self) -> Mapping[str, ParsifalLearner]:
        return LEARNERS

    def suitable_learner(self) -> str:
        return "careful"

    def _options(self) -> dict[str, Any]:
        return resolve(LEARNERS[self.learner_name].options, self.settings.options)

    def initial_grammar(self) -> Grammar:
        if self.start is not None:
            return self.start
        options = self._options()
        return Grammar(
            parameters=LEARNERS[self.learner_name].given,
            nearest=options.get("nearest", False),
            guesses=options.get("guesses", False),
            endowment=self.learner_name,
        )

    def parser(self, grammar: Grammar | None = None) -> Parser:
        """Make a parser with this lexicon and a grammar, by default the one in force."""
        return Parser(self.lexicon, grammar or self.grammar, self.revisions)

    def analyst(self, grammar: Grammar | None = None) -> Analyst:
        """Make what analyses any sentence, with a grammar that is by default the one in force."""
        return Analyst(self.parser(grammar), grammar or self.grammar, self.revisions)

    def learner(self, grammar: Grammar) -> Learner:
        return LEARNERS[self.learner_name].make(self.lexicon, grammar, self._options(), self.revisions)

    def _evidence(self) -> list[tuple[int, Sentence]]:
        """Number the training sentences. The evidence is positive only, so starred rows are passed over."""
        return [(at, each) for at, each in enumerate(self.training) if each.grammatical and _has_words(each)]

    def learn(self, *, plotted: bool = True) -> Iterator[Step]:
        learner = self.learner(self.initial_grammar())
        scored = self._scores if plotted and (self.treebank or self.pairs) else None
        return run(learner, self._evidence(), self.tests, scored, self.settings.seed, self.settings.trials)

    def _scores(self, grammar: Grammar) -> Scores:
        analyst = self.analyst(grammar)
        trees = score_treebank(analyst, _sample(self.treebank))
        pairs = score_pairs(analyst, _sample(whole_pairs(self.pairs)))
        shares = (trees.heads, trees.accepted, pairs.accuracy)
        return Scores(*(each.value if each.total else None for each in shares))

    def grammar_at(self, steps: Sequence[Step], position: int) -> Grammar:
        return grammar_after(self.initial_grammar(), steps, position)

    def report(self, steps: Sequence[Step]) -> dict[str, Any]:
        grammar = self.grammar_at(steps, len(steps))
        parser = self.parser(grammar)
        evidence = [sentence for _, sentence in self._evidence()]
        rejected = {each: None for each in dict.fromkeys(evidence) if not parser.parse(each).accepted}
        outcomes = Counter(step.outcome for step in steps)
        report = {
            "converged": not rejected,
            "updates": sum(step.informative for step in steps),
            "rules": sum(grammar.counts().values()),
            "rules_by_kind": grammar.counts(),
            "base_rules": base_rules(grammar),
            "parameters": [str(each) for each in grammar.parameters],
            "words_learned": len({entry.word for entry in grammar.words}),
            "trials": len(steps),
            "outcomes": {outcome: outcomes[outcome] for outcome in OUTCOMES},
            "training_sentences": len(evidence),
            "training_parsed": sum(each not in rejected for each in evidence),
            "too_hard": [each.text for each in rejected],
        }
        if self.tests:
            results = judgements(parser, self.tests)
            report |= {"tests": len(results), "tests_right": sum(results)}
            report["tests_wrong"] = [
                each.text for each, right in zip(self.tests, results, strict=True) if not right
            ]
        return report

    def faults(self) -> list[Fault]:
        found = [
            Fault(f"{entry.word or 'a word'}: {fault[1]}", "lexicon", row, fault[0])
            for row, entry in enumerate(self.lexicon)
            if entry != Entry("") and (fault := entry.fault())
        ]
        if (
            self.training
            and not any(entry.word for entry in self.lexicon)
            and not any(each.tags for each in self.training)
        ):
            found.append(
                Fault(
                    "list some nouns (N) and verbs (V): the learner cannot start from nothing",
                    "lexicon",
                    0,
                    "word",
                )
            )
        for sheet, sentences in (("training", self.training), ("tests", self.tests)):
            found += [
                Fault(message, sheet, row, "text")
                for row, sentence in enumerate(sentences)
                if (message := _sentence_fault(sentence, sheet == "training"))
            ]
        return self.rule_faults() + found

    def rule_check(self) -> RuleCheck:
        return RuleCheck((*self.lexicon, *self.grammar.words), self.grammar.rules)

    def rule_faults(self) -> list[Fault]:
        """List the first fault of each rule that could never apply as it is written.

        Such a rule is kept, since a saved project may hold one, and a change of lexicon can make one.
        """
        grammar = self.learned or self.start
        if grammar is None:
            return []
        check, found = self.rule_check(), []
        for row, rule in enumerate(grammar.rules):
            if faults := check.faults(rule):
                column, message = next(iter(faults.items()))
                found.append(Fault(f"rule {rule.number}: {message}", "rules", row, column))
        return found


def _sample(items: Sequence[_Item]) -> Sequence[_Item]:
    """Take items at even intervals, since a file may be sorted by speaker or by phenomenon."""
    return items[:: math.ceil(len(items) / PLOTTED_SAMPLE) or 1]


def _has_words(sentence: Sentence) -> bool:
    return any(map(str.isalnum, sentence.text))


def _sentence_fault(sentence: Sentence, training: bool) -> str:
    if training and not sentence.grammatical:
        return "a starred or doubtful sentence is passed over: the learner hears only grammatical ones"
    # A word and its space take at least two characters, so a short text need not be split.
    if len(sentence.text) > 2 * LONGEST and len(split_words(sentence.text, ())) > LONGEST:
        return f"the sentence is longer than the limit of {LONGEST} words"
    if sentence.tags and not tagged_words(sentence):
        return "the tags no longer fit the words, and are ignored"
    return "the sentence has no words" if sentence.text.strip() and not _has_words(sentence) else ""
