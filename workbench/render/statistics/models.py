"""Tables that compare models."""

from collections.abc import Iterator
from typing import get_args

from workbench.core.ot.statistics.comparing import Compared, Dropped, Searched, Test, model_weights
from workbench.core.ot.study_plan import Criterion
from workbench.core.ot.weighted.estimates import Estimate
from workbench.core.wording import counted, listed
from workbench.render.scores import Scored
from workbench.render.statistics.numbers import decimal, finite, p_value, places_for
from workbench.render.statistics.weights import model_record, sum_name, sums_of, weight_text

CRITERIA: dict[Criterion, str] = dict(zip(get_args(Criterion), ("AIC", "AICc", "BIC"), strict=True))
BRACKETS = "Standard errors are in brackets. An undetermined weight is —, or ∞ if it grows without limit."
_CONSERVATIVE = "Where weights cannot be negative, p errs on the high side: twofold, for one constraint."


def _test_cells(test: Test) -> list[str]:
    return [decimal(test.chi_square), str(test.df), p_value(test.p)]


def fits_table(found: Compared) -> Scored:
    scores, shares = found.scores, {name: model_weights(found.scores, name) for name in CRITERIA}
    rows = [
        [
            score.model.name,
            str(len(score.model.columns)),
            decimal(score.log_likelihood),
            *(decimal(score.criterion(name)) for name in CRITERIA),
            *(decimal(shares[name][at], 3) for name in CRITERIA),
        ]
        for at, score in enumerate(scores)
    ]
    records = [
        model_record(found.constraints, *each)
        | {f"{name}_weight": finite(shares[name][at]) for name in CRITERIA}
        for at, each in enumerate(zip(scores, found.estimates, strict=True))
    ]
    headings = ["Model", "k", "Log lik.", *CRITERIA.values(), *(f"w {each}" for each in CRITERIA.values())]
    return Scored("Models", " ".join(_verdict(found)), headings, rows, {"models": records})


def _verdict(found: Compared) -> Iterator[str]:
    if found.scores[1:]:
        by_aic, by_bic = (min(found.scores, key=lambda each: each.criterion(name)) for name in ("aic", "bic"))
        if by_aic is by_bic:
            yield f"The best by AIC and by BIC is “{by_aic.model.name}”."
        else:
            yield f"The best by AIC is “{by_aic.model.name}”, and by BIC “{by_bic.model.name}”."
    yield "k counts the constraints, and w is a model’s share of the evidence for those listed."
    if any(each.combinations for estimates in found.estimates for each in estimates.confounded):
        yield "Constraints that the data cannot tell apart each count in k."
    yield from found.caveats


def tests_table(found: Compared) -> Scored:
    names = [each.model.name for each in found.scores]
    rows = [[names[each.smaller], names[each.larger], *_test_cells(each)] for each in found.tests]
    summary = _CONSERVATIVE if rows else "There are no tests, since no model’s constraints include another’s."
    record = {"tests": [each._asdict() for each in found.tests]}
    return Scored("Likelihood-ratio tests", summary, ["Smaller", "Larger", "χ²", "df", "p"], rows, record)


def weight_cell(estimate: Estimate) -> str:
    error = decimal(estimate.error, places_for(estimate.error))
    return weight_text(estimate) + ("" if estimate.error is None else f" ({error})")


def side_by_side(found: Compared, *, every_constraint: bool = False) -> Scored:
    """This is the table that a paper prints: a column for each model, with its weights and then its fit."""
    cells: dict[object, dict[int, str]] = {each: {} for each in range(len(found.constraints))}
    for at, estimates in enumerate(found.estimates):
        for each in estimates.weights:
            cells[each.constraint][at] = weight_cell(each)
        for total in sums_of(estimates):
            row = cells.setdefault(sum_name(total, found.constraints), {})
            row[at] = weight_cell(Estimate(at, total.value, "estimated", total.error))
    rows = [
        [
            found.constraints[key].name if isinstance(key, int) else str(key),
            *(row.get(at, "") for at in range(len(found.scores))),
        ]
        for key, row in cells.items()
        if row or every_constraint
    ]
    fits = fits_table(found)
    names, *figures = map(list, zip(fits.headings, *fits.rows, strict=True))
    summary = f"{fits.summary} {BRACKETS}"
    return fits._replace(summary=summary, headings=["Constraint", *names[1:]], rows=[*rows, *figures])


def comparison_tables(found: Compared) -> list[Scored]:
    return [side_by_side(found), tests_table(found)]


def dropping_table(found: Dropped) -> Scored:
    whole, rows, records = found.whole, [], []
    for column, score, test, adjusted in zip(
        whole.model.columns, found.without, found.tests, found.adjusted, strict=True
    ):
        name = found.constraints[column].name
        aic, bic = (score.criterion(each) - whole.criterion(each) for each in ("aic", "bic"))
        cells = [decimal(test.chi_square), p_value(test.p), p_value(adjusted), decimal(aic), decimal(bic)]
        rows.append([name, decimal(score.log_likelihood), *cells])
        records.append(
            {
                "constraint": name,
                "log_likelihood": score.log_likelihood,
                "chi_square": test.chi_square,
                "df": test.df,
                "p": test.p,
                "p_holm": adjusted,
                "aic_change": aic,
                "bic_change": bic,
            }
        )
    summary = [
        f"Each row refits “{whole.model.name}”, whose log likelihood is {decimal(whole.log_likelihood)}, "
        "without one constraint. Holm’s p allows for there being several tests. Where a criterion rises, "
        f"it favours keeping the constraint. {_CONSERVATIVE}",
        *found.caveats,
    ]
    headings = ["Dropped", "Log lik.", "χ²", "p", "Holm’s p", "ΔAIC", "ΔBIC"]
    return Scored("Dropping each constraint", " ".join(summary), headings, rows, {"dropped": records})


def search_table(found: Searched) -> Scored:
    fits, best = fits_table(found.best), found.best.scores[0].model
    kept = listed([found.best.constraints[each].label for each in best.columns], most=20) or "no constraints"
    tried = counted(found.tried, "subset")
    how = (
        f"That is of all {tried}."
        if found.exhaustive
        else f"A stepwise search of {tried} may miss a better one."
    )
    summary = (
        f"The best model by {CRITERIA[found.criterion]} has {kept}. {how} "
        "Errors and tests of a model that was chosen on the same data are too hopeful."
    )
    record = {
        "criterion": found.criterion,
        "tried": found.tried,
        "exhaustive": found.exhaustive,
        **fits.record,
    }
    rows = [
        [*row, ", ".join(found.best.constraints[each].label for each in score.model.columns)]
        for row, score in zip(fits.rows, found.best.scores, strict=True)
    ]
    summary = " ".join([summary, *found.best.caveats])
    return Scored("Best subsets", summary, [*fits.headings, "Constraints"], rows, {"search": record})
