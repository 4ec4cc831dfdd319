"""What a grammar says for each input, in brief."""

from typing import NamedTuple

import numpy as np

from workbench.core.ot.evaluation import evaluate
from workbench.core.ot.hierarchy import Hierarchy
from workbench.core.ot.problem import Problem
from workbench.core.ot.steps import Grammar
from workbench.core.wording import counted, listed
from workbench.render.tableau import shown_input

_NAMED_CHANGES = 3

MEANINGS = {
    "✓": "The grammar gives the attested form.",
    "✗": "The grammar does not give the attested form.",
    "?": "The attested form is one of several that could win, and the grammar does not decide between them.",
    "≈": "Several forms are attested, and the grammar’s likeliest is one of them.",
    "·": "Nothing tests the grammar here: no form is attested, or the attested form has no rival.",
}


class Output(NamedTuple):
    sign: str  # one of MEANINGS
    form: str


def output(problem: Problem, index: int, grammar: Grammar, *, pooled: bool = False) -> Output:
    """For a weighted grammar, the output with no noise: sampling a whole list would be too slow."""
    tableau, data = problem.tableaux[index], problem.attested(index)
    evaluation = evaluate(tableau, grammar, pool=pooled, noise=False)
    best, attested = evaluation.optimal, {row for datum in data for row in datum.parses}
    if not data or problem.has_no_rival(data[0]):
        sign = "·"
    elif attested.isdisjoint(best):
        sign = "✗"
    elif not attested.issuperset(best):
        sign = "?"
    else:
        sign = "✓" if len(data) == 1 else "≈"
    if len(best) == 1:
        return Output(sign, tableau.forms[best[0]])
    return Output(sign, f"{len(best)} {'undecided' if evaluation.undecided else 'tie'}")


def changed_winners(problem: Problem, before: Hierarchy, after: Hierarchy, *, pooled: bool = False) -> str:
    """A sentence on the inputs whose optimum a reranking changes."""
    contests = problem.contests
    winners = contests.optimal if pooled else contests.certain
    best = winners(after)
    changed = np.unique(contests.owners[best != winners(before)]).tolist()
    undecided = len(problem.tableaux) - len(np.union1d(contests.owners[best], changed))
    still = f"it is still undecided for {counted(undecided, 'input')}"
    if not changed:
        return f"No input changes its winner; {still}." if undecided else "No input changes its winner."
    changes = []
    for tableau in (problem.tableaux[index] for index in changed[:_NAMED_CHANGES]):
        forms = [tableau.forms[row] for row in evaluate(tableau, after, pool=pooled).optimal]
        changes.append(f"{shown_input(tableau.input)} now gives {listed(forms, 'or', 3)}")
    if unnamed := len(changed) - len(changes):
        changes.append(f"and {unnamed:,} more")
    if undecided:
        changes.append(still)
    return f"The winner changes for {counted(len(changed), 'input')}: {'; '.join(changes)}"
