"""The sentences that say what a learner did, and why."""

from collections.abc import Iterable, Sequence

from workbench.core.ot.hierarchy import Hierarchy
from workbench.core.ot.pairs import Pair
from workbench.core.ot.problem import Datum, Problem
from workbench.core.wording import agreeing, counted, listed

SHOWN_PAIRS = 4  # of a conflict; the others are only counted
NAMED_FORMS = 3
NO_VARIATION = "A ranking gives one output for each input, so it cannot model variation."


def names(problem: Problem, constraints: Iterable[int], joint: str = "and") -> str:
    return listed([problem.constraints[each].label for each in constraints], joint)


def forms(data: Iterable[Datum], most: int = NAMED_FORMS) -> str:
    return listed([datum.form for datum in data], most=most)


def success(problem: Problem, claim: str) -> str:
    """Return a claim that the data come out right, unless there was no way for them to come out wrong."""
    if len(problem.unrivalled) == len(problem.data):
        return "Nothing was tested: no attested form has a rival, so every grammar fits. Add some losers."
    return claim


def reservations(problem: Problem) -> str:
    """Say what any verdict on these data leaves untested. Each sentence has a space before it."""
    sentences = []
    if not problem.ambiguous and problem.ties:
        sentence = "For {input}, {loser} has the marks of {winner}, so the two always tie."
        sentences.append(sentence.format(**problem.describe(problem.ties[0])))
    return "".join(f" {each}" for each in [*sentences, *untested(problem)])


def untested(problem: Problem) -> list[str]:
    """Return sentences on the data that put no grammar to the test."""
    sentences = []
    if 0 < len(problem.unrivalled) < len(problem.data):
        inputs = listed(
            [problem.tableaux[each.tableau].input for each in problem.unrivalled], most=NAMED_FORMS
        )
        sentences.append(f"There is no loser for {inputs}, so any grammar gets that right.")
    if problem.left_out:
        sentences.append(
            f"That leaves out {counted(problem.left_out, 'attested form')} that no candidate has."
        )
    return sentences


def demotion(problem: Problem, pair: Pair, before: Hierarchy, after: Hierarchy) -> str:
    """Tell of one application of Constraint Demotion, informative or not."""
    erc, loser = pair.erc, pair.loser.form
    if not erc.l:
        reason = "No constraint prefers it" if erc.w else "It has the winner’s marks"
        return f"{loser} should lose. {reason}, so there is nothing to learn."
    highest = before.highest(erc.w)
    demoted = [each for each in erc.l if after.levels[each] > before.levels[each]]
    if not demoted:
        return (
            f"{loser} should lose, and already does: {names(problem, highest)} {agreeing(highest, 'prefer')} "
            f"the winner and {agreeing(highest, 'dominate')} {names(problem, erc.l)}. Nothing moves."
        )
    if len(erc.w) == 1:
        reason = f"Only {names(problem, highest)} prefers the winner"
    elif len(highest) == len(erc.w):
        reason = f"{names(problem, highest)} prefer the winner"
    else:
        verb = "is" if len(highest) == 1 else "are"
        reason = f"The highest to prefer the winner {verb} {names(problem, highest)}"
    sentence = (
        f"{loser} should lose. {reason}, so {names(problem, demoted)}, which {agreeing(demoted, 'prefer')} "
        f"the loser, {agreeing(demoted, 'move')} below {'it' if len(highest) == 1 else 'them'}."
    )
    dragged = [
        each for each, level in enumerate(after.levels) if level > before.levels[each] and each not in demoted
    ]
    if dragged:
        sentence += f" {names(problem, dragged)} {agreeing(dragged, 'follow')}, to keep a fixed ranking."
    return sentence


def comparison(problem: Problem, pair: Pair) -> str:
    """Word a pair so that it can follow “for”."""
    return "{input}, {winner} beats {loser}".format(**problem.describe(pair))


def tie(problem: Problem, pair: Pair) -> str:
    """Say that a pair's loser has the marks of its winner."""
    sentence = "For {input}, {loser} has the same marks as the winner {winner}, so no ranking can exclude it."
    return sentence.format(**problem.describe(pair))


def requirement(problem: Problem, pair: Pair) -> str:
    """Say what a pair asks of the ranking."""
    erc, claim = pair.erc, f"For {comparison(problem, pair)}"
    if not erc.w:
        opposed = f"{names(problem, erc.l)} {agreeing(erc.l, 'prefer')} the loser"
        return f"{claim} under no ranking: no constraint prefers it, and {opposed}."
    return f"{claim} only if {names(problem, erc.w, 'or')} dominates {names(problem, erc.l)}."


def unshown_pairs(pairs: Sequence[Pair]) -> list[str]:
    """Return a sentence that counts the pairs of a conflict beyond those that are shown, if there are any."""
    unshown = pairs[SHOWN_PAIRS:]
    return [f"The conflict takes {counted(len(unshown), 'more pair')}."] if unshown else []


def conflict(problem: Problem, pairs: Sequence[Pair], *, with_fixed: bool = False) -> str:
    """Say that no ranking fits, and what each of the conflicting pairs asks."""
    shown = [requirement(problem, pair) for pair in pairs[:SHOWN_PAIRS]]
    shown += unshown_pairs(pairs)
    if with_fixed:
        shown.append("The fixed rankings rule that out.")
    return " ".join(["No ranking fits.", *shown])
