"""The findings in plain words, the same in the window and on the command line."""

from collections.abc import Sequence
from decimal import Decimal

from workbench.core.ot import narration
from workbench.core.ot.analysis.bounding import Bound
from workbench.core.ot.analysis.comparison import Comparison, Match
from workbench.core.ot.analysis.explanation import Analysis, Evidence
from workbench.core.ot.analysis.limits import TooLarge
from workbench.core.ot.analysis.sampling import Sample
from workbench.core.ot.analysis.together import Together, Wish, granting
from workbench.core.ot.analysis.typology import Typology
from workbench.core.ot.constraint import Constraint
from workbench.core.ot.erc import Erc
from workbench.core.ot.problem import Problem
from workbench.core.ot.source import UNLISTED
from workbench.core.wording import counted, listed

PAIR_HEADS = ["Input", "Winner", "Loser"]
BOUND_HEADS = ["Input", "Candidate", "Bounding", "Always loses to"]
WEIGHT_HEADS = ["Constraint", "Weight"]
EXAMPLE_WEIGHTS = "The weights are one example."
_KINDS = {"simple": "Simple", "collective": "Collective", "fixed": "By fixed rankings"}

_LEAST_IN_POWERS = 10**15
_NAMED_INPUTS = 3
_RAISED = str.maketrans("-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹", "+")

REASONS = {
    "silent": "It tells no winner from a loser.",
    "dominated": "It prefers only losers, so it only shows what the winners violate.",
    "redundant": "Other constraints can do what it does.",
}

_PARSES = {
    "grammar": "This is for the parses that the current grammar chooses. Others may need other rankings.",
    "best-fit": "The current grammar does not produce all the overt forms, so the parses are those of the "
    "ranking that fits best.",
    "best-found": "The data are overt forms, and the search for parses that fit together was cut short. "
    "These are the best that it found; others may have no conflict.",
    "plainest": "The losers were found in all of Gen. Each form has its plainest parse.",
    "searched": "The losers were found in all of Gen. The plainest parses fit no ranking, but these do.",
    "hopeless": "Each form has its plainest parse. Every other choice of parses has a conflict too.",
    "unsettled": "Each form has its plainest parse. The search among the others was cut short.",
    "derived": "Each evaluation is a tableau. These are the current grammar’s derivations; others may "
    "need other rankings.",
    "derived-by-fit": "The current grammar does not give all the data, so the derivations are those of "
    "one that does.",
    "underivable": "Each of those forms that can be derived at all has one of its derivations here.",
}


def number(count: int) -> str:
    return f"{count:,}" if count < _LEAST_IN_POWERS else _powers(f"{Decimal(count):.2e}")


def _powers(text: str) -> str:
    digits, _, exponent = text.partition("e")
    return f"{digits} × 10{exponent.translate(_RAISED)}" if exponent else digits


def share(part: int, whole: int) -> str:
    percent = Decimal(100 * part) / whole
    return f"{percent:.1f}%" if percent >= 1 else _powers(f"{percent:.2g}") + "%"


def condition(erc: Erc, constraints: Sequence[Constraint], most: int | None = None) -> str:
    """Write an ERC as “A or B ≫ C, D”. `most` cuts each side short."""

    def labels(side: tuple[int, ...]) -> list[str]:
        named = [constraints[each].label for each in side[:most]]
        return named if len(named) == len(side) else [*named, "…"]

    return f"{' or '.join(labels(erc.w))} ≫ {', '.join(labels(erc.l))}"


def conditions(basis: Sequence[Erc], constraints: Sequence[Constraint]) -> str:
    return "; ".join(condition(erc, constraints) for erc in basis) or "any"


def cell(erc: Erc, constraint: int) -> str:
    """As is usual in a comparative tableau, e is left blank."""
    return "W" if constraint in erc.w else "L" if constraint in erc.l else ""


def pair_cells(problem: Problem, index: int, columns: Sequence[int]) -> list[str]:
    """Return a row of a comparative tableau: the cells under PAIR_HEADS, and those of some constraints."""
    pair = problem.pair(index)
    erc = pair.erc
    return [*problem.describe(pair).values(), *(cell(erc, each) for each in columns)]


def fixed_ranking(problem: Problem, place: int) -> str:
    high, low = problem.fixed[place]
    return condition(Erc((high,), (low,)), problem.constraints)


def verdict(analysis: Analysis) -> str:
    problem = analysis.problem
    if analysis.impossibility:
        return analysis.impossibility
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


def _counted_rankings(count: int) -> str:
    return f"{number(count)} {'ranking' if count == 1 else 'rankings'}"


def _rankings(problem: Problem, count: int) -> str:
    return _counted_rankings(count) + (" that the fixed ones allow" if problem.fixed else "")


def caveats(analysis: Analysis) -> list[str]:
    """Say what was assumed, and what was left out."""
    problem, notes = analysis.problem, []
    if analysis.parses_from != "given":
        notes.append(_PARSES[analysis.parses_from])
    if analysis.parses_from == "best-fit" and analysis.conflict:
        notes.append("Every other choice of parses has a conflict too.")
    if analysis.varying:
        inputs = listed([problem.tableaux[each].input for each in analysis.varying], most=_NAMED_INPUTS)
        notes.append(
            f"The data vary for {inputs}. A ranking gives one output, so only the most frequent is analysed "
            "(the first, on a tie)."
        )
    if problem.ties:
        more = (
            f" The same goes for {counted(len(problem.ties) - 1, 'more loser')}." if problem.ties[1:] else ""
        )
        notes.append(narration.tie(problem, problem.ties[0]) + more + " The other pairs still count.")
    return notes + narration.untested(problem)


def diagram_key(skeletal: Sequence[Erc]) -> str:
    if any(len(erc.w) > 1 for erc in skeletal):
        return "Of dashed lines, one is enough."
    return "Higher dominates lower." if skeletal else ""


def diagram_caption(analysis: Analysis) -> str:
    """A printed diagram goes without the caveats, so its caption says what it rests on."""
    problem = analysis.problem
    data = "the most frequent outputs" if analysis.varying else "the data"
    grounds = [what for what, given in ((data, problem.data), ("the fixed rankings", problem.fixed)) if given]
    chosen = "derivations" if analysis.origins else "parses"
    parses = "" if analysis.parses_from == "given" else f", on one choice of {chosen}"
    return f"What {listed(grounds)} require of a ranking{parses}. {diagram_key(analysis.bases.skeletal)}"


def conflict(problem: Problem, found: Evidence) -> list[str]:
    """Return a sentence for each pair of a conflict, and then for each fixed ranking."""
    pairs = [narration.requirement(problem, problem.pair(each)) for each in found.pairs]
    return pairs + [f"{fixed_ranking(problem, each)} is a fixed ranking." for each in found.fixed]


def bounding(analysis: Analysis) -> str:
    unlisted = f" {UNLISTED}" if not analysis.problem.complete else ""
    if not analysis.bounded:
        return f"No candidate here is harmonically bounded: each wins under some ranking.{unlisted}"
    candidates = counted(sum(map(len, analysis.problem.tableaux)), "candidate")
    return (
        f"Harmonically bounded: {len(analysis.bounded):,} of {candidates} can never win. Simple: one rival "
        f"always beats it. Collective: one or another of several rivals does.{unlisted}"
    )


def bound(problem: Problem, found: Bound) -> list[str]:
    """Return the cells under BOUND_HEADS."""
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


def _sample_overview(sample: Sample) -> str:
    problem = sample.problem
    text = (
        f"A sample: {counted(len(sample), 'language')} from {counted(sample.total, 'random ranking')}. "
        f"About {sample.coverage:.0%} of all rankings give one of these."
    )
    if not problem.data or sample.attested.any():
        return text
    try:
        fits = granting(sample, [Wish(each.tableau, each.form, each.parses) for each in problem.winners])
    except TooLarge:
        return f"{text} None of them fits the data."
    return f"{text} " + ("Another language fits the data." if fits else "No language fits the data.")


def overview(typology: Typology) -> str:
    if isinstance(typology, Sample):
        return _sample_overview(typology)
    problem, heard = typology.problem, len(typology.sounding_alike)
    languages = counted(len(typology), "language") + (
        f" ({heard:,} by overt form)" if heard < len(typology) else ""
    )
    rankings = _rankings(problem, typology.total)
    if not typology.weights:
        text = f"{languages} from {rankings}."
    else:
        others = len(typology) - typology.ranked
        only = f"{others:,}" if others else "none"
        text = f"{languages} in HG: {typology.ranked:,} in OT too, from {rankings}, and {only} only in HG."
    if problem.data and not typology.attested.any():
        return f"{text} None fits the data."
    if problem.data and not typology.attested[: typology.ranked].any():
        return f"{text} Only weights fit the data."
    return text


def extent(typology: Typology) -> str:
    tableaux = typology.problem.tableaux
    if typology.derives:
        derivations = counted(sum(map(len, typology.possible)), "derivation")
        return f"{counted(len(tableaux), 'input')}, with {derivations}."
    winners = sum(len(rows) for possible in typology.possible for rows in possible.values())
    noun = "listed candidate" if not typology.problem.complete else "candidate"
    candidates = counted(sum(map(len, tableaux)), noun)
    return f"{counted(len(tableaux), 'input')}; {winners:,} of {candidates} can win."


def occurring(sample: Typology, languages: Sequence[int], answer: Together) -> str:
    """Say exactly whether some outputs can occur together, and then how often the sample has them."""
    if not answer.ercs:
        tableaux = sample.problem.tableaux
        outputs = [f"{tableaux[each.tableau].input} → {each.output}" for each in answer.conflict]
        together = " together" if outputs[1:] else ""
        return f"No language has these outputs, since no ranking gives {listed(outputs)}{together}."
    if not languages:
        return "These outputs can occur together, though no language of the sample has them."
    rankings = sum(sample.rankings[each] for each in languages)
    return (
        f"These outputs can occur together. The sample has them in {counted(len(languages), 'language')}, "
        f"from {share(rankings, sample.total)} of its rankings."
    )


def selection(typology: Typology, languages: Sequence[int]) -> str:
    if not languages:
        return "No language has these outputs."
    rankings = sum(typology.rankings[each] for each in languages)
    found = f"These outputs are found in {counted(len(languages), 'language')}"
    if not rankings:
        return f"{found}, only in HG."
    others = sum(not typology.rankings[each] for each in languages)
    text = f"{found}, from {share(rankings, typology.total)} of the rankings."
    return text + (
        f" Of these languages, {others:,} {'is' if others == 1 else 'are'} only in HG." if others else ""
    )


def theories(typology: Typology, place: int) -> str:
    """Say which theories predict a language of Harmonic Grammar."""
    return "OT and HG" if typology.rankings[place] else "HG only"


def language(typology: Typology, place: int) -> str:
    rankings = typology.rankings[place]
    amount = (
        f"{_counted_rankings(rankings)} ({share(rankings, typology.total)})" if rankings else "no ranking"
    )
    if not typology.whole:
        amount = f"{rankings:,} of the sampled rankings ({share(rankings, typology.total)})"
    if typology.weights:
        amount = f"{theories(typology, place)}, {amount}"
    return f"Language {place + 1}: {amount}" + (", fits the data" if typology.attested[place] else "")


def weight_cells(typology: Typology, place: int) -> list[list[str]]:
    """Return the rows under WEIGHT_HEADS for a language, from the heaviest constraint."""
    weighted = zip(typology.problem.constraints, typology.weights[place], strict=True)
    return [[each.label, str(weight)] for each, weight in sorted(weighted, key=lambda pair: -pair[1])]


def weights(typology: Typology, place: int) -> str:
    """Write a language's weights as `evaluate --weights` reads them."""
    return ", ".join(map("=".join, weight_cells(typology, place)))


def comparison(found: Comparison) -> str:
    both, (first, second) = "theories" if found.theories else "sets", found.sides
    if not found.only_first and not found.only_second:
        return f"The two {both} predict the same {counted(len(found.both), 'language')}."
    return (
        f"{counted(len(found.both), 'language')} from both {both}, {len(found.only_first):,} from the "
        f"{first} only and {len(found.only_second):,} from the {second} only."
    )


def comparison_caveats(found: Comparison) -> str:
    first, second = (_rankings(each.problem, each.total) for each in (found.first, found.second))
    notes = [f"The first set has {first}, and the second {second}."]
    if found.theories:
        notes = [f"Each theory has {first}. Languages are compared by their overt forms."]
    if found.first.weights:
        notes.append("The languages are those of HG, so a set may predict one with no ranking.")
    if any(
        len(tied) > 1
        for each in (found.first, found.second)
        for rows in each.possible
        for tied in rows.values()
    ):
        notes.append("Candidates that the constraints cannot tell apart win together, as in a ~ b.")
    if not found.first.problem.complete:
        notes.append("Not all of Gen is listed, so more candidates may tie than are shown.")
    return " ".join(notes)


def match_heads(found: Comparison) -> list[str]:
    return [
        "Predicted by",
        *(
            f"{each.capitalize()} rankings" if found.theories else f"Rankings of {each}"
            for each in found.sides
        ),
    ]


def match_cells(found: Comparison, match: Match) -> list[str]:
    """Return the cells under `match_heads`."""
    only = [side for side, place in zip(found.sides, match, strict=True) if place is not None]
    sets = "Both" if only[1:] else f"{only[0].capitalize()} only"
    return [sets, *map(number, found.rankings(match))]


def t_order(count: int) -> str:
    if not count:
        return "The t-order is empty: no output implies another."
    implications = counted(count, "implication")
    return f"The t-order has {implications}: every language with the first output has the second."
