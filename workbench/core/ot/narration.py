"""The sentences that say what a learner did, and why."""

from collections.abc import Iterable, Sequence

from workbench.core.ot.hierarchy import Hierarchy
from workbench.core.ot.problem import Pair, Problem
from workbench.core.wording import counted, listed


def names(problem: Problem, constraints: Iterable[int], joint: str = "and") -> str:
    return listed([problem.constraints[each].label for each in constraints], joint)


def _verb(subjects: Sequence[object], stem: str) -> str:
    return stem + "s" if len(subjects) == 1 else stem


def success(problem: Problem, claim: str) -> str:
    """A claim that the data come out right, unless there was no way for them to come out wrong."""
    if len(problem.unrivalled) == len(problem.data):
        return "Nothing was tested: no attested form has a rival, so every grammar fits. Add some losers."
    return claim


def reservations(problem: Problem) -> str:
    """What any verdict on these data leaves untested. Each sentence has a space before it."""
    sentences = []
    if not problem.ambiguous and problem.ties:
        tie = problem.describe(problem.ties[0])
        sentences.append(
            "For {input}, {loser} has the marks of {winner}, so the two always tie.".format(**tie)
        )
    return "".join(f" {each}" for each in [*sentences, *untested(problem)])


def untested(problem: Problem) -> list[str]:
    """Sentences on the data that put no grammar to the test."""
    sentences = []
    if 0 < len(problem.unrivalled) < len(problem.data):
        inputs = listed([problem.tableaux[each.tableau].input for each in problem.unrivalled], most=3)
        sentences.append(f"There is no loser for {inputs}, so any grammar gets that right.")
    if problem.left_out:
        sentences.append(
            f"That leaves out {counted(problem.left_out, 'attested form')} that no candidate has."
        )
    return sentences


def demotion(problem: Problem, pair: Pair, before: Hierarchy, after: Hierarchy) -> str:
    """One application of Constraint Demotion, informative or not."""
    erc, loser = problem.erc(pair), problem.tableaux[pair.tableau].forms[pair.loser]
    if not erc.l:
        reason = "No constraint prefers it" if erc.w else "It has the winner’s marks"
        return f"{loser} should lose. {reason}, so there is nothing to learn."
    highest = min(before.levels[each] for each in erc.w)
    pivots = [each for each in erc.w if before.levels[each] == highest]
    demoted = [each for each in erc.l if after.levels[each] > before.levels[each]]
    if not demoted:
        return (
            f"{loser} should lose, and already does: {names(problem, pivots)} {_verb(pivots, 'prefer')} "
            f"the winner and {_verb(pivots, 'dominate')} {names(problem, erc.l)}. Nothing moves."
        )
    if len(erc.w) == 1:
        reason = f"Only {names(problem, pivots)} prefers the winner"
    elif len(pivots) == len(erc.w):
        reason = f"{names(problem, pivots)} prefer the winner"
    else:
        reason = (
            f"The highest to prefer the winner {'is' if len(pivots) == 1 else 'are'} {names(problem, pivots)}"
        )
    sentence = (
        f"{loser} should lose. {reason}, so {names(problem, demoted)}, which {_verb(demoted, 'prefer')} the "
        f"loser, {_verb(demoted, 'move')} below {'it' if len(pivots) == 1 else 'them'}."
    )
    dragged = [
        each for each, level in enumerate(after.levels) if level > before.levels[each] and each not in demoted
    ]
    if dragged:
        sentence += f" {names(problem, dragged)} {_verb(dragged, 'follow')}, to keep a fixed ranking."
    return sentence


def requirement(problem: Problem, pair: Pair) -> str:
    """What a pair asks of the ranking."""
    erc, forms = problem.erc(pair), problem.describe(pair)
    contest = f"For {forms['input']}, {forms['winner']} beats {forms['loser']}"
    if not erc.w:
        return f"{contest} under no ranking: no constraint prefers it, and {names(problem, erc.l)} " + (
            f"{_verb(erc.l, 'prefer')} the loser."
        )
    return f"{contest} only if {names(problem, erc.w, 'or')} dominates {names(problem, erc.l)}."


def conflict(problem: Problem, pairs: Sequence[Pair], *, with_fixed: bool = False) -> str:
    shown = [requirement(problem, pair) for pair in pairs[:4]]
    if len(pairs) > len(shown):
        shown.append(f"The conflict takes {counted(len(pairs) - len(shown), 'more pair')}.")
    if with_fixed:
        shown.append("The fixed rankings rule that out.")
    return " ".join(["No ranking fits.", *shown])
