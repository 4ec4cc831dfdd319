"""Trying two levels, where one ranking leaves exceptions."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from math import inf
from typing import TYPE_CHECKING, NamedTuple

from workbench.core.options import Option
from workbench.core.ot.derivations.derivation import derive
from workbench.core.ot.derivations.fitting import SECONDS, decided, finished
from workbench.core.ot.derivations.levels import Moves, few_moves, ranked
from workbench.core.ot.derivations.search import Hypothesis, Search, Spent, Word, words_of
from workbench.core.ot.derivations.stage import Stage
from workbench.core.ot.findings import Findings
from workbench.core.ot.grammars.ranking import Ranking
from workbench.core.ot.grammars.stratal import ranking_of
from workbench.core.ot.induction.effort import Effort
from workbench.core.ot.theories import STRATAL, under

if TYPE_CHECKING:
    from workbench.core.ot.document import OtDocument

LEVELS = Option(
    "levels",
    "Try levels",
    "If one ranking leaves exceptions, try a ranking for the stem level and another for the word level.",
    True,
)
_TRIES_FOR_FEWER_MOVES = 2000


class Levelled(NamedTuple):
    findings: Findings
    grammar: Ranking
    moves: Moves


def filled_in(stems: Sequence[str], best: Sequence[str]) -> tuple[str, ...]:
    """A lexicon that is only tried has no form for the stems outside the sample. They keep the best one's."""
    return tuple(own or other for own, other in zip(stems, best, strict=True))


def _stratal(project: "OtDocument", findings: Findings) -> tuple[Findings, "OtDocument"]:
    findings = findings._replace(options=under(STRATAL.name, findings.options), arrival=None)
    return findings, project.with_findings(findings)


def _levelled(
    findings: Findings, project: "OtDocument", words: Sequence[Word], found: Hypothesis
) -> Levelled:
    """Keep the derivations, and let the levels differ by as little as those allow."""
    fixed, tries = project.problem.fixed_ercs, iter(range(_TRIES_FOR_FEWER_MOVES))

    def visit() -> None:
        if next(tries, None) is None:
            raise Spent

    found = decided(words, fixed, found)
    with suppress(Spent):
        if (moves := few_moves(found.ercs, len(found.moves) - 1, visit)) is not None:
            fewer = found._replace(moves=moves, hierarchies=ranked(found.ercs, moves) or found.hierarchies)
            found = Search(words, fixed, Effort(inf)).settled(fewer, strictly=True) or found
    return Levelled(findings, ranking_of(found.hierarchies), found.moves)


def ranked_levels(project: "OtDocument", findings: Findings, effort: Effort) -> Levelled | None:
    """Search for rankings of the levels under which these constraints and inputs give all the data."""
    findings, project = _stratal(project, findings)
    with suppress(Spent):
        words = words_of(project.problem)
        if words and (
            found := finished(Search(words, project.problem.fixed_ercs, effort, direct=True)).found
        ):
            return _levelled(findings, project, words, found)
    return None


def levels_for(project: "OtDocument", findings: Findings, between: Mapping[tuple[str, str], str]) -> Levelled:
    """Rank for as many words as possible, given what the stem level makes of some inputs with their outputs.

    Any other word that comes out wrong gets the first derivation that fits, while the effort lasts.
    """
    findings, project = _stratal(project, findings)
    assert project.words
    generator, words = project.words, words_of(project.problem)
    search = Search(words, project.problem.fixed_ercs, Effort(SECONDS), direct=True)
    known = {
        (generator.read_input(input), generator.read_overt(input, form)): each
        for (input, form), each in between.items()
    }

    def ways(word: Word, hypothesis: Hypothesis) -> Iterator[Hypothesis | None]:
        stage: Stage | None = word.source.first()
        watched = list(hypothesis.watched)
        if form := known.get((word.source.tableau.input, word.datum.form)):
            for output in (form, word.datum.form):
                if not stage or not (parse := generator.con.plainest(stage.source.tableau.input, output)):
                    break
                watched.append((stage, parse))
                stage = stage.following(parse)
            yield None if stage else search.settled(hypothesis._replace(watched=tuple(watched)))
        yield from (each for _, each in search.derivations(word, hypothesis))

    hypothesis = search.start
    waiting = sorted(words, key=lambda each: (each.source.tableau.input, each.datum.form) not in known)
    with suppress(Spent):
        while word := next((each for each in waiting if search.fails(hypothesis, each)), None):
            waiting.remove(word)
            hypothesis = next(filter(None, ways(word, hypothesis)), hypothesis)
    derived = [each for each in words if each.is_derived(derive(each.source.first(), hypothesis.hierarchies))]
    return _levelled(findings, project, derived or words[:1], hypothesis)
