"""What the live tableau says of a candidate that the user points at or types."""

from collections.abc import Sequence
from operator import le

from workbench.core.errors import InputError
from workbench.core.ot.constraint import Constraint
from workbench.core.ot.derivations.stage import Stage
from workbench.core.ot.document import OtDocument
from workbench.core.ot.generators.base import BeyondGen
from workbench.core.ot.grammars.base import Grammar
from workbench.core.ot.notation import write_number, write_weight
from workbench.core.ot.tableau import Candidate
from workbench.core.wording import agreeing, counted, listed, with_minus
from workbench.render.derivation import Link
from workbench.render.tableau import Drawing

_NAMED = 8


def violations(constraints: Sequence[Constraint], marks: Sequence[float]) -> str:
    named = [
        each.label + ("" if count == 1 else f" ({write_number(count)} marks)")
        for each, count in zip(constraints, marks, strict=True)
        if count
    ]
    return f"violates {listed(named, most=_NAMED)}" if named else "violates nothing"


def fate(drawing: Drawing, row: int) -> str:
    """Say what a candidate violates, and why it wins or loses."""
    own, best = map(drawing.tableau.candidate, (row, drawing.rows[0]))
    opening = f"{own.form} {violations(drawing.constraints, own.marks)}."
    if row in drawing.optimal:
        others = [
            drawing.tableau.forms[each] for each in drawing.rows if each in drawing.optimal and each != row
        ]
        if drawing.evaluation.undecided:
            return f"{opening} It wins under some orderings of the strata, and under others it loses."
        return (
            f"{opening} Nothing decides between it and {listed(others)}."
            if others
            else f"{opening} It is optimal."
        )
    if all(map(le, best.marks, own.marks)):
        return (
            f"{opening} It can never win: {best.form} does as well on every constraint, and better on some."
        )
    if (harmonies := drawing.evaluation.harmonies) is not None:
        mine, theirs = (with_minus(write_weight(harmonies[each])) for each in (row, drawing.rows[0]))
        return f"{opening} Its harmony is {mine}, and that of {best.form} is {theirs}."
    fatal = [
        drawing.constraints[each].label
        for each in drawing.fatal(row) or drawing.rivals(drawing.rows[0], row)[:1]
    ]
    if drawing.evaluation.undecided:
        return f"{opening} However the strata are ordered, it loses on {listed(fatal, 'or')} at the latest."
    return f"{opening} It loses to {best.form}, which {listed(fatal)} {agreeing(fatal, 'prefer')}."


def places(drawing: Drawing, row: int, constraint: int) -> str:
    """Say where a constraint's marks fall in a candidate."""
    label, form = drawing.constraints[constraint].label, drawing.tableau.forms[row]
    if not (account := drawing.account(row)) or not (stretches := account.marks(constraint)):
        return f"{label} gives {form} no mark."
    changes = (account.pieces[each.first].change if each.end == each.first + 1 else "" for each in stretches)
    named = [
        f"the {change} " * bool(change) + account.spelled(each)
        for each, change in zip(stretches, changes, strict=True)
    ]
    return f"{label} gives {form} {counted(len(named), 'mark')}, for {listed(named, most=_NAMED)}."


def tried(document: OtDocument, index: int, grammar: Grammar, text: str) -> Candidate:
    """Find the best parse of a typed candidate. If Gen does not build it, say why, and what it violates."""
    from workbench.core.ot.automaton.alignment import obstacle
    from workbench.core.ot.generators.counting import MarkCounter

    words, source = document.words, document.problem.sources[index]
    assert words
    document.require_definitions()
    input = source.tableau.input
    try:
        words.inventory.read(text)
    except InputError as error:
        cause = f"{error}; the Segments tab can add it"
    else:
        if found := source.cheapest(grammar.costs, text):
            return found[0]
        cause = obstacle(words.con, input, text)
    marks = next(
        MarkCounter(document.constraints, document.material, [(input, text)]).parses(input, text)
    ).marks
    raise BeyondGen(
        f"Gen does not build {text}: {cause}. As it stands, it {violations(document.constraints, marks)}"
    )


def tried_in_chain(links: Sequence[Link], text: str) -> tuple[Stage, Candidate]:
    """Find the first stage of a derivation at which a typed form is a candidate, and its best parse there."""
    for stage, _, drawing in links:
        if found := stage.parse(text, drawing.evaluation.hierarchy):
            return stage, found
    raise BeyondGen(f"Gen builds {text} in none of these tableaux")
