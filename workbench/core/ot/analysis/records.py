"""The findings as plain data, under the keys of `analyse --json` and `typology --json`."""

import sys
from collections.abc import Iterable, Sequence
from typing import Any

from workbench.core.ot.analysis import wording
from workbench.core.ot.analysis.bases import bases
from workbench.core.ot.analysis.bounding import Bound
from workbench.core.ot.analysis.comparison import Comparison, Match
from workbench.core.ot.analysis.explanation import Analysis, Evidence
from workbench.core.ot.analysis.limits import FEW_LANGUAGES
from workbench.core.ot.analysis.sampling import Sample
from workbench.core.ot.analysis.together import Together
from workbench.core.ot.analysis.typology import Typology
from workbench.core.ot.erc import Erc
from workbench.core.ot.grammars.weights import Weights
from workbench.core.ot.problem import Problem

_TOO_LONG_FOR_JSON = 10**sys.int_info.default_max_str_digits


def analysis_record(analysis: Analysis, *, with_ercs: bool) -> dict[str, Any]:
    problem, conflict = analysis.problem, analysis.conflict or Evidence()
    record = {
        "consistent": analysis.consistent,
        "conflict": [_pair(problem, each) for each in conflict.pairs] or list(analysis.underivable),
        "conflict_fixed": [_names(problem, problem.fixed[each]) for each in conflict.fixed],
        "skeletal_basis": [_condition(problem, erc) for erc in analysis.bases.skeletal],
        "most_informative_basis": [_condition(problem, erc) for erc in analysis.bases.informative],
        "rankings": 0 if analysis.conflict else _count(analysis.rankings),
        "bounded": [_bound(problem, each) for each in analysis.bounded],
        "unnecessary": _names(problem, analysis.necessity.unnecessary),
        "removable_together": _names(problem, analysis.necessity.removable),
        "ties": list(map(problem.describe, problem.ties)),
        "varying": [problem.tableaux[each].input for each in analysis.varying],
        "message": " ".join([wording.verdict(analysis), *wording.caveats(analysis)]),
    }
    if analysis.parses_from != "given":
        record["parses"] = [
            {"input": problem.tableaux[each.tableau].input, "form": each.form} for each in problem.winners
        ]
    if with_ercs:
        record["ercs"] = [_pair(problem, each) for each in range(problem.ercs.count)]
    return record


def typology_record(
    typology: Typology,
    chosen: Sequence[int],
    implications: list[list[int]] | None,
    answer: Together | None,
    *,
    with_conditions: bool,
) -> dict[str, Any]:
    """Describe the chosen languages. If they are many, their ranking conditions are given only on request."""
    problem = typology.problem
    forms = [
        {row: problem.tableaux[index].forms[row] for row in rows}
        for index, rows in enumerate(typology.possible)
    ]
    names, languages = [each.name for each in problem.constraints], []
    for language in chosen:
        entry: dict[str, Any] = {
            "number": language + 1,
            "rankings": _count(typology.rankings[language]) if typology.whole else None,
            "share": typology.rankings[language] / typology.total,
            "winners": list(map(dict.__getitem__, forms, typology.winners[language].tolist())),
            "attested": bool(typology.attested[language]),
        }
        if typology.derives:
            entry["derivations"] = [
                typology.derivation(*each) for each in enumerate(typology.winners[language].tolist())
            ]
        if typology.weights:
            entry |= Weights(typology.weights[language], "hg").record(names)
        if with_conditions or (typology.whole and len(chosen) <= FEW_LANGUAGES):
            entry["skeletal_basis"] = (
                [_condition(problem, erc) for erc in typology.conditions(language).skeletal]
                if typology.rankings[language]
                else None
            )
        languages.append(entry)
    record: dict[str, Any] = {
        "inputs": [each.input for each in problem.tableaux],
        "rankings": _count(typology.total) if typology.whole else None,
        "overt_languages": len(typology.sounding_alike),
        "languages": languages,
        "ties": [
            {"input": problem.tableaux[index].input, "forms": typology.forms(index, row)}
            for index, possible in enumerate(typology.possible)
            for row, tied in possible.items()
            if len(tied) > 1
        ],
    }
    if isinstance(typology, Sample):
        record["sample"] = {"rankings": typology.total, "coverage": typology.coverage}
    if answer:
        record["together"] = {
            "possible": bool(answer.ercs),
            "skeletal_basis": [_condition(problem, erc) for erc in bases(answer.ercs).skeletal]
            if answer.ercs
            else None,
            "conflict": [
                {"input": problem.tableaux[each.tableau].input, "form": each.output}
                for each in answer.conflict
            ],
        }
    if typology.weights:
        record["ot_languages"] = typology.ranked
    if implications is not None:
        mappings = [
            {row: {"input": tableau.input, "form": form} for row, form in spelled.items()}
            for tableau, spelled in zip(problem.tableaux, forms, strict=True)
        ]
        record["t_order"] = [
            {"if": mappings[tableau][row], "then": mappings[implied_tableau][implied_row]}
            for tableau, row, implied_tableau, implied_row in implications
        ]
    return record


def comparison_record(found: Comparison) -> dict[str, Any]:
    def language(match: Match) -> dict[str, Any]:
        typology, winners = found.outputs(match)
        outputs = [typology.forms(*each) for each in enumerate(winners)]
        return {"outputs": outputs, "rankings": list(map(_count, found.rankings(match)))}

    sides = found.first, found.second
    return {
        "inputs": [each.input for each in found.first.problem.tableaux],
        "sets": [[each.name for each in side.problem.constraints] for side in sides],
        **({"theories": list(found.theories)} if found.theories else {}),
        "rankings": [_count(side.total) for side in sides],
        "both": list(map(language, found.both)),
        "only_first": list(map(language, found.only_first)),
        "only_second": list(map(language, found.only_second)),
        "message": f"{wording.comparison(found)} {wording.comparison_caveats(found)}",
    }


def _names(problem: Problem, constraints: Iterable[int]) -> list[str]:
    return [problem.constraints[each].name for each in constraints]


def _condition(problem: Problem, erc: Erc) -> dict[str, Any]:
    """Some constraint of `w` dominates all of `l`."""
    return {"w": _names(problem, erc.w), "l": _names(problem, erc.l)}


def _pair(problem: Problem, index: int) -> dict[str, Any]:
    pair = problem.pair(index)
    return problem.describe(pair) | _condition(problem, pair.erc)


def _bound(problem: Problem, bound: Bound) -> dict[str, Any]:
    tableau = problem.tableaux[bound.tableau]
    by = [tableau.forms[row] for row in bound.by]
    return {"input": tableau.input, "form": tableau.forms[bound.row], "kind": bound.kind, "by": by}


def _count(rankings: int | None) -> int | None:
    """Give None for a count that is too long for Python to write as JSON, or to read back."""
    return None if rankings is None or rankings >= _TOO_LONG_FOR_JSON else rankings
