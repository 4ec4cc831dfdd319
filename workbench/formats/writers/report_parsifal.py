"""The parts of a report that are particular to Parsifal."""

import math
from collections.abc import Iterator

from workbench.core.parsifal.document import ParsifalDocument
from workbench.core.parsifal.grammar.base_rules import base_rules
from workbench.core.parsifal.learning.training import judgements
from workbench.core.wording import counted
from workbench.formats.writers.report import Block, Figure, Title, listing
from workbench.formats.writers.trees import parsed
from workbench.render.innate import revision_lines
from workbench.render.parsifal_scores import scores_of

_TREES, _SENTENCES = 8, 25  # how many of each are shown
_MOST_PARSED = 2000  # sentences, from among whose trees those that are shown are picked at even steps


def data(document: ParsifalDocument) -> Iterator[Block]:
    training = document.training
    yield (
        f"{counted(len(training), 'training sentence')}, {counted(len(document.tests), 'test sentence')} "
        f"and {counted(len(document.lexicon), 'entry', 'entries')} in the lexicon."
    )
    yield from listing(
        ["Sentence", "Construction"],
        ((each.text, each.label) for each in training[:_SENTENCES]),
        len(training),
    )


def findings(document: ParsifalDocument) -> Iterator[Block]:
    yield from _grammar(document)
    if revised := revision_lines(document.revisions):
        yield Title("Revisions of what is innate")
        yield "\n".join(f"{line}." for line in revised)
    for scored in scores_of(document):
        yield Title(scored.title)
        yield scored.summary
        yield from listing(scored.headings, scored.rows, len(scored.rows))


def _grammar(document: ParsifalDocument) -> Iterator[Block]:
    grammar = document.grammar
    rules = [rule for rule in grammar.rules if rule.active]
    if not rules:
        return
    yield "\n".join(base_rules(grammar))
    if grammar.parameters:
        yield f"Word order: {'; '.join(map(str, grammar.parameters))}."
    kinds = ", ".join(f"{kind} {count:,}" for kind, count in grammar.counts().items() if count)
    yield f"{counted(len(rules), 'rule')} ({kinds}) and {counted(len(grammar.words), 'new word')}."
    rules.sort(key=lambda rule: -rule.uses)
    rows = ((rule.text, f"{rule.uses:,}") for rule in rules)
    yield from listing(["Rule, the most used first", "Uses"], rows, len(rules))
    if tests := document.tests:
        yield Title("Tests")
        wrong = [
            each for each, right in zip(tests, judgements(document.parser(), tests), strict=True) if not right
        ]
        yield f"{len(tests) - len(wrong):,} of the {counted(len(tests), 'test sentence')} are judged rightly."
        yield from listing(
            ["Judged wrongly", "Construction"], ((each.text, each.label) for each in wrong), len(wrong)
        )
    if trees := parsed(document, _MOST_PARSED)[0]:
        yield Title("Some trees")
        yield from (Figure(text, tree) for text, tree in trees[:: math.ceil(len(trees) / _TREES)])
