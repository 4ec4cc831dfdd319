"""The findings in plain words, the same in the window and on the command line."""

from collections.abc import Sequence
from decimal import Decimal

from workbench.core.ot import narration
from workbench.core.ot.analysis.bounding import Bound
from workbench.core.ot.analysis.explanation import Analysis, Evidence
from workbench.core.ot.analysis.typology import Typology
from workbench.core.ot.constraint import Constraint
from workbench.core.ot.erc import Erc
from workbench.core.ot.problem import Problem
from workbench.core.ot.tableau import UNLISTED
from workbench.core.wording import counted, listed

BOUND_HEADS = ["Input", "Candidate", "Bounding", "Always loses to"]
_KINDS = {"simple": "Simple", "collective": "Collective", "fixed": "By fixed rankings"}

_RAISED = str.maketrans("-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹", "+")

REASONS = {
    "silent": "It tells no winner from a loser.",
    "dominated": "It prefers only losers, so it only shows what the winners violate.",
    "redundant": "Other constraints can do what it does.",
}

_SOURCES = {
    "grammar": "This is for the parses that the current grammar chooses. Others may need other rankings.",
    "best-fit": "The current grammar does not produce all the overt forms, so the parses are those of the "
    "ranking that fits best.",
    "best-found": "The data are overt forms, and the search for parses that fit together was cut short. "
    "These are the best that it found; others may have no conflict.",
}


def number(count: int) -> str:
    return f"{count:,}" if count < 10**15 else _powers(f"{Decimal(count):.2e}")


def _powers(text: str) -> str:
    digits, _, exponent = text.partition("e")
    return f"{digits} × 10{exponent.translate(_RAISED)}" if exponent else digits


def share(part: int, whole: int) -> str:
    percent = Decimal(100 * part) / whole
    return f"{percent:.1f}%" if percent >= 1 else _powers(f"{percent:.2g}") + "%"


def condition(erc: Erc, constraints: Sequence[Constraint], most: int | None = None) -> str:
    """`most` cuts each side short."""
    above, below = (
        [constraints[each].label for each in side[:most]] + ["…"] * (side[:most] != side) for side in erc
    )
    return f"{' or '.join(above)} ≫ {', '.join(below)}"


def conditions(basis: Sequence[Erc], constraints: Sequence[Constraint]) -> str:
    return "; ".join(condition(erc, constraints) for erc in basis) or "any"


def cell(erc: Erc, constraint: int) -> str:
    """As is usual in a comparative tableau, e is left blank."""
    return "W" if constraint in erc.w else "L" if constraint in erc.l else ""


def contest(problem: Problem, index: int) -> str:
    return "for {input}, {winner} beats {loser}".format(**problem.describe(problem.pair(index)))


def fixed_ranking(problem: Problem, place: int) -> str:
    high, low = problem.fixed[place]
    return condition(Erc((high,), (low,)), problem.constraints)


def verdict(analysis: Analysis) -> str:
    problem = analysis.problem
    if analysis.conflict:
        pairs = counted(len(analysis.conflict.pairs), "pair")
        if analysis.conflict.fixed:
            return f"No ranking fits: the fixed rankings conflict with {pairs}."
        if len(analysis.conflict.pairs) == 1:
            return "No ranking fits: a winner is harmonically bounded."
        return f"No ranking fits: {pairs} contradict each other."
    if not problem.data:
        return "No candidate is marked as a winner, so the data require nothing of the ranking."
    data = "most frequent outputs" if analysis.varying else "data"
    if not analysis.bases.skeletal:
        return narration.success(problem, f"Every ranking gives the {data}.")
    needs = f"The {data} are consistent: {counted(len(analysis.bases.skeletal), 'condition')}"
    if analysis.rankings is None or analysis.allowed is None:
        return f"{needs}. Counting the rankings that fit would take too long."
    portion = share(analysis.rankings, analysis.allowed)
    return (
        f"{needs}, met by {number(analysis.rankings)} of {_rankings(problem, analysis.allowed)} ({portion})."
    )


def _rankings(problem: Problem, count: int) -> str:
    noun = "ranking" if count == 1 else "rankings"
    return f"{number(count)} {noun}" + (" that the fixed ones allow" if problem.fixed else "")


def caveats(analysis: Analysis) -> list[str]:
    """What was assumed, and what was left out."""
    problem, notes = analysis.problem, []
    if analysis.source != "given":
        notes.append(_SOURCES[analysis.source])
    if analysis.source == "best-fit" and analysis.conflict:
        notes.append("Every other choice of parses has a conflict too.")
    if analysis.varying:
        inputs = listed([problem.tableaux[each].input for each in analysis.varying], most=3)
        notes.append(
            f"The data vary for {inputs}. A ranking gives one output, so only the most frequent is analysed "
            "(the first, on a tie)."
        )
    if problem.ties:
        tie = "For {input}, {loser} has the same marks as the winner {winner}, so no ranking can exclude it."
        more = (
            f" The same goes for {counted(len(problem.ties) - 1, 'more loser')}." if problem.ties[1:] else ""
        )
        notes.append(tie.format(**problem.describe(problem.ties[0])) + more + " The other pairs still count.")
    return notes + narration.untested(problem)


def conflict(problem: Problem, found: Evidence) -> list[str]:
    """A sentence for each pair, and then for each fixed ranking."""
    pairs = [narration.requirement(problem, problem.pair(each)) for each in found.pairs]
    return pairs + [f"{fixed_ranking(problem, each)} is a fixed ranking." for each in found.fixed]


def grounds(problem: Problem, found: Evidence) -> str:
    fixed = listed([fixed_ranking(problem, each) for each in found.fixed])
    if not found.pairs:
        return f"It follows from what is fixed: {fixed}." if found.joint else "It is a fixed ranking."
    if found.joint:
        pairs = "this pair" if len(found.pairs) == 1 else f"these {len(found.pairs)} pairs together"
        return f"No pair shows it alone. It follows from {pairs}" + (
            f", with the fixed {fixed}." if fixed else "."
        )
    pairs = (
        "This pair forces it."
        if len(found.pairs) == 1
        else f"Each of these {len(found.pairs):,} pairs forces it."
    )
    return pairs + (" It is also a fixed ranking." if fixed else "")


def bounding(analysis: Analysis) -> str:
    unlisted = f" {UNLISTED}" if any(each.gen for each in analysis.problem.tableaux) else ""
    if not analysis.bounded:
        return f"No candidate here is harmonically bounded: each wins under some ranking.{unlisted}"
    candidates = counted(sum(map(len, analysis.problem.tableaux)), "candidate")
    return (
        f"Harmonically bounded: {len(analysis.bounded):,} of {candidates} can never win. Simple: one rival "
        f"always beats it. Collective: one or another of several rivals does.{unlisted}"
    )


def bound(problem: Problem, found: Bound) -> list[str]:
    """The cells under BOUND_HEADS."""
    tableau = problem.tableaux[found.tableau]
    rivals = listed([tableau.forms[row] for row in found.by], "or", len(found.by))
    return [tableau.input, tableau.forms[found.row], _KINDS[found.kind], rivals]


def removal(analysis: Analysis) -> str:
    unnecessary, removable = analysis.necessity
    if not analysis.consistent or not analysis.problem.data:
        return "Which constraints are needed can be said only of data that some ranking fits."
    if not unnecessary:
        return "Every constraint is needed: without any one of them, some loser would win or tie."
    if len(unnecessary) == 1:
        return "The data can be derived without this constraint."
    if len(removable) == len(unnecessary):
        return (
            f"The data can be derived without any of these {len(removable)} constraints: all can go at once."
        )
    staying = narration.names(analysis.problem, [each for each in unnecessary if each not in removable])
    return f"Any one of these constraints can go, but not all at once. Keeping {staying} lets the others go."


def overview(typology: Typology) -> str:
    problem, heard = typology.problem, len(typology.sounding_alike)
    languages = counted(len(typology), "language") + (f" ({heard:,} by overt form)" * (heard < len(typology)))
    text = f"{languages} from {_rankings(problem, typology.total)}."
    return text + (" None fits the data." if problem.data and not typology.attested.any() else "")


def extent(typology: Typology) -> str:
    tableaux = typology.problem.tableaux
    winners = sum(len(rows) for possible in typology.possible for rows in possible.values())
    noun = "listed candidate" if any(each.gen for each in tableaux) else "candidate"
    candidates = counted(sum(map(len, tableaux)), noun)
    return f"{counted(len(tableaux), 'input')}; {winners:,} of {candidates} can win."


def selection(typology: Typology, languages: Sequence[int]) -> str:
    if not languages:
        return "No language has these outputs."
    rankings = sum(typology.rankings[each] for each in languages)
    return (
        f"These outputs are found in {counted(len(languages), 'language')}, "
        f"from {share(rankings, typology.total)} of the rankings."
    )


def language(typology: Typology, place: int) -> str:
    rankings = typology.rankings[place]
    amount = f"{number(rankings)} ranking{'s' * (rankings != 1)} ({share(rankings, typology.total)})"
    return f"Language {place + 1}: {amount}" + (", fits the data" if typology.attested[place] else "")


def mapping(typology: Typology, tableau: int, row: int) -> str:
    return f"{typology.problem.tableaux[tableau].input} → {typology.output(tableau, row)}"


def t_order(count: int) -> str:
    if not count:
        return "The t-order is empty: no output implies another."
    implications = counted(count, "implication")
    return f"The t-order has {implications}: every language with the first output has the second."
