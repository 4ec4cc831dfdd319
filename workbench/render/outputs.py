"""What a grammar says for each input, in brief."""

from dataclasses import replace
from typing import NamedTuple

import numpy as np

from workbench.core.ot.grammars.base import Grammar
from workbench.core.ot.grammars.ranking import Ranking
from workbench.core.ot.hierarchy import Hierarchy
from workbench.core.ot.problem import Problem
from workbench.core.wording import counted, itemised, listed
from workbench.render.derivation import changed_outputs
from workbench.render.tableau import shown_input

_NAMED_CHANGES, _NAMED_OPTIMA = 3, 2
_SEARCHED_INPUTS = 30  # Where each takes a search, only so many are looked at after a reranking.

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
    evaluation = grammar.evaluate(problem.sources[index], pool=pooled, noise=False)
    tableau = evaluation.tableau
    data = [problem.heard_in(tableau, each) for each in problem.attested(index)]
    best, attested = evaluation.optimal, {row for datum in data for row in datum.parses}
    if not data or problem.has_no_rival(data[0]):
        sign = "·"
    elif attested.isdisjoint(best):
        sign = "✗"
    elif not attested.issuperset(best) or (problem.derives and evaluation.undecided):
        sign = "?"
    else:
        sign = "✓" if len(data) == 1 else "≈"
    if len(best) <= 1:
        return Output(sign, tableau.forms[best[0]] if best else "no output")
    if not problem.lists_contenders:  # Not all the optima are listed, so they cannot be counted.
        forms = list(dict.fromkeys(tableau.overts[row] for row in best))
        return Output(sign, " ~ ".join(forms[:_NAMED_OPTIMA]) + " ~ …" * (len(forms) > _NAMED_OPTIMA))
    return Output(sign, f"{len(best)} {'undecided' if evaluation.undecided else 'tie'}")


def changed_winners(problem: Problem, before: Hierarchy, after: Hierarchy, *, pooled: bool = False) -> str:
    """A sentence on the inputs whose optimum a reranking changes."""
    if not problem.lists_contenders:
        first = problem.sources[:_SEARCHED_INPUTS]
        for hierarchy in (before, after):
            first = tuple(
                replace(each, tableau=Ranking(hierarchy).evaluate(each, pool=pooled).tableau)
                for each in first
            )
        sentence = changed_winners(Problem(problem.constraints, first).so_far(), before, after, pooled=pooled)
        rest = len(problem.sources) - len(first)
        return f"Among the first {len(first)} inputs: {sentence}" if rest else sentence
    every_input = problem.competitions
    best = every_input.optimal(after, pool=pooled)
    changed = np.unique(every_input.tableau_of_row[best != every_input.optimal(before, pool=pooled)]).tolist()
    undecided = len(problem.sources) - len(np.union1d(every_input.tableau_of_row[best], changed))
    still = f"it is still undecided for {counted(undecided, 'input')}"
    if not changed:
        return f"No input changes its winner; {still}." if undecided else "No input changes its winner."
    changes = []
    for index in changed[:_NAMED_CHANGES]:
        evaluation = Ranking(after).evaluate(problem.sources[index], pool=pooled)
        forms = [evaluation.tableau.forms[row] for row in evaluation.optimal]
        changes.append(f"{shown_input(evaluation.tableau.input)} now gives {listed(forms, 'or', 3)}")
    if unnamed := len(changed) - len(changes):
        changes.append(f"and {unnamed:,} more")
    if undecided:
        changes.append(still)
    return f"The winner changes for {counted(len(changed), 'input')}: {'; '.join(changes)}"


def changed_derivations(problem: Problem, before: Grammar, after: Grammar) -> str:
    """Write a sentence on the inputs whose derivation a reranking changes."""
    first = range(min(len(problem.sources), _SEARCHED_INPUTS))
    changes = changed_outputs(problem, first, before, after)
    among = f" among the first {len(first)}" * (len(first) < len(problem.sources))
    if not changes:
        return f"No input{among} changes its derivation."
    named = itemised(changes, _NAMED_CHANGES, "; ")
    return f"The derivation changes for {counted(len(changes), 'input')}{among}: {named}"
