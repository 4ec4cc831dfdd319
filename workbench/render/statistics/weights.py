"""The table of weights, and its figure."""

from collections.abc import Iterator, Sequence
from typing import Any

from workbench.core.ot.constraint import Constraint
from workbench.core.ot.grammars.weights import told_apart
from workbench.core.ot.statistics.study import Score
from workbench.core.ot.statistics.weighing import Weighed
from workbench.core.ot.study_plan import FROM_FIT, FROM_GRAMMAR, Bootstrap
from workbench.core.ot.weighted.estimates import LEVEL, Combination, Estimate, Estimates, Z
from workbench.core.wording import listed
from workbench.render.plot import Axis, Line, Mark, Plot, axis_over
from workbench.render.scores import Scored
from workbench.render.statistics.numbers import NO_NUMBER, decimal, finite, places_for

HEADINGS = ["Constraint", "Weight", "SE", f"{LEVEL:.0%} interval", "Remark"]
_SUM = -1  # stands for the constraint of a row that is a sum of weights
_MOST_TERMS = 4  # in a sum of weights that is worth a row
_NAMED_GROUPS = 2
_REMARKS = {
    "estimated": "",
    "prior": "rests on the prior",
    "bound": "at its bound",
    "tied": "held by a fixed ranking",
    "confounded": "not told apart",
    "unbounded": "grows without limit",
    "idle": "makes no difference",
}


def weight_text(estimate: Estimate) -> str:
    if estimate.is_number:
        return decimal(estimate.weight, places_for(estimate.error))
    return "∞" if estimate.status == "unbounded" else NO_NUMBER


def weight_row(name: str, estimate: Estimate) -> list[str]:
    places = places_for(estimate.error)
    interval = " to ".join(decimal(end, places) for end in estimate.interval or ()) or NO_NUMBER
    remark = "is determined" if estimate.constraint == _SUM else _REMARKS[estimate.status]
    return [name, weight_text(estimate), decimal(estimate.error, places), interval, remark]


def sums_of(estimates: Estimates) -> list[Combination]:
    sums = (each for group in estimates.confounded for each in group.combinations)
    return [each for each in sums if len(each.terms) <= _MOST_TERMS]


def sum_name(combination: Combination, constraints: Sequence[Constraint]) -> str:
    terms = (
        f"{'−' if by < 0 else '+'} {f'{abs(by):g} × ' if abs(by) != 1 else ''}{constraints[each].label}"
        for each, by in combination.terms
    )
    return " ".join(terms).removeprefix("+ ")


def model_record(constraints: Sequence[Constraint], score: Score, estimates: Estimates) -> dict[str, Any]:
    names = told_apart([each.name for each in constraints])
    return {
        "name": score.model.name,
        "constraints": [names[each] for each in score.model.columns],
        "weights": {names[each.constraint]: each.weight for each in estimates.weights},
        **estimates.record(constraints),
        "determined": [
            {
                "terms": {names[at]: by for at, by in each.terms},
                "value": each.value,
                "standard_error": each.error,
            }
            for group in estimates.confounded
            for each in group.combinations
        ],
        "log_likelihood": score.log_likelihood,
        "tokens": score.tokens,
        "aic": score.criterion("aic"),
        "aicc": finite(score.criterion("aicc")),
        "bic": score.criterion("bic"),
    }


def explanations(constraints: Sequence[Constraint], estimates: Estimates) -> Iterator[str]:
    """Say why some weights have no number, or no standard error."""
    for group in estimates.confounded[:_NAMED_GROUPS]:
        yield f"The data cannot tell {listed([constraints[each].label for each in group.constraints])} apart."
    if more := len(estimates.confounded[_NAMED_GROUPS:]):
        yield f"Nor can they within {more} more {'group' if more == 1 else 'groups'}."
    statuses = {each.status for each in estimates.weights}
    if statuses & {"unbounded", "confounded"}:
        yield "To give every weight a value, set MaxEnt’s σ under Settings."
    if "bound" in statuses:
        yield "A weight at its bound has no standard error, and the others’ assume that it stays there."


def _method(bootstrap: Bootstrap | None) -> str:
    if bootstrap is None:
        return "Errors and intervals are from the curvature of the likelihood."
    data = {
        FROM_FIT: "data simulated from this fit",
        FROM_GRAMMAR: "data simulated from the grammar in force, and show what that grammar would lead to",
    }.get(bootstrap.by, f"the data, resampled by {bootstrap.by}")
    return f"Errors and intervals are from {bootstrap.resamples:,} refits to {data}."


def weights_table(found: Weighed) -> Scored:
    constraints, score = found.constraints, found.score
    named = [(constraints[each.constraint].name, each) for each in found.estimates.weights]
    # The bootstrap's refits need not agree on which sums are determined.
    for each in () if found.bootstrap else sums_of(found.estimates):
        interval = each.value - Z * each.error, each.value + Z * each.error
        named.append(
            (sum_name(each, constraints), Estimate(_SUM, each.value, "estimated", each.error, interval))
        )
    rows = [weight_row(*each) for each in named]
    baseline = f", against {decimal(found.baseline)} with no weights" if finite(found.baseline) else ""
    fit = f"The log likelihood of {score.tokens:,.10g} tokens is {decimal(score.log_likelihood)}{baseline}."
    summary = [fit, _method(found.bootstrap), *explanations(constraints, found.estimates), *found.caveats]
    record = model_record(constraints, score, found.estimates)
    if found.refits is not None:
        columns = zip(record["constraints"], found.refits.T[list(score.model.columns)].tolist(), strict=True)
        record["refits"] = {name: list(map(finite, column)) for name, column in columns}
    return Scored("Weights", " ".join(summary), HEADINGS, rows, record, _figure(named))


def _figure(named: Sequence[tuple[str, Estimate]]) -> Plot:
    numbers = [each for _, each in named if each.is_number]
    ends = [end for each in numbers for end in (each.weight, *(each.interval or ()))]
    x = axis_over(f"Weight, with {LEVEL:.0%} interval", [0, *ends])
    marks = [
        Mark(each.weight, -row, each.interval, tip=name, hollow=each.status != "estimated", row=row)
        if each.is_number
        else Mark(0, -row, size=0, name=_REMARKS[each.status], row=row)
        for row, (name, each) in enumerate(named)
    ]
    y = Axis("", 0.4 - max(1, len(named)), 0.6, [(-row, name) for row, (name, _) in enumerate(named)])
    return Plot("Weights", x, y, marks, [Line([(0, y.low), (0, y.high)])], rows=True)
