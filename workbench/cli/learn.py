"""workbench learn"""

import math
from pathlib import Path
from typing import Any

import click

from workbench import api
from workbench.api.learning import configured
from workbench.api.projects import as_parsifal, as_phonotactics, tell
from workbench.cli import arguments
from workbench.cli.common import load, print_json, split_assignments, tell_of_faults
from workbench.cli.progress import with_progress
from workbench.cli.results import check_outputs
from workbench.cli.tableaux import table_text
from workbench.core.errors import blamed_on
from workbench.core.ot.document import OtDocument

_MOST_LISTED = 20  # items of one list in the report
_LABELS = {
    "optimal": "The best fit there is",
    "unbounded": "Weights that grow without limit",
    "confounded": "Constraints that the data cannot tell apart",
    "unrivalled": "Forms with no rival",
    "aic": "AIC",
    "bic": "BIC",
}
# The lists that a report on paradigms has, each with the columns of its table.
_TABLES = {
    "lexicon": ("morpheme", "underlying", "alternants", "open"),
    "predictions": ("row", "column", "form"),
    "exceptions": ("row", "column", "form", "opacity"),
}


@click.command()
@arguments.file
@arguments.data("Learn from these data, in place of the project's.")
@click.option(
    "--lexicon", type=click.Choice(["english"]), help="Add this example's words to a corpus's lexicon."
)
@click.option("--learner", help="By default the project's own or, with --data, the one that suits the data.")
@click.option("--start", help=arguments.START)
@arguments.trials
@arguments.seed
@arguments.option
@arguments.system
@click.option("--save", type=arguments.PATH, help="Write the project, with what was learned, to FILE.toml.")
@arguments.as_json
def learn(
    file: str,
    reading: arguments.Reading,
    data: Path | None,
    lexicon: str | None,
    start: str | None,
    option: tuple[str, ...],
    system: tuple[str, ...],
    save: Path | None,
    as_json: bool,
    **settings: Any,
) -> None:
    """Learn a grammar from the data."""
    check_outputs((), (), save)
    document = load(file, reading, system, [data] if data else [])
    if isinstance(document, OtDocument) and (document.over_segments or (document.system and not data)):
        tell_of_faults(document)
    elif not isinstance(document, OtDocument):
        tell(fault.message for fault in as_parsifal(document).rule_faults())
    with blamed_on(file):
        if lexicon:
            document = api.with_english_lexicon(document)
        document = configured(document, start, split_assignments(option), **settings)
        learned, report = api.Learned.of(
            document, list(with_progress(document.learn(plotted=False), "Learning"))
        )
    if save:
        api.save(learned, save)
    if as_json:
        print_json(report)
        return
    print(f"{document.learners()[document.learner_name].title}\n")
    if learned.kind == "phonotactics":
        from workbench.cli.show_words import print_constraints

        print_constraints(as_phonotactics(learned))
        print(report["message"])
    else:
        _print_report(report)


def _print_report(report: dict[str, Any]) -> None:
    if "strata" in report and "conflict" not in report:
        for ranking in report.get("levels", [report]):
            print(f"{ranking['level'].capitalize()} level\n" if "level" in ranking else "", end="")
            for place, stratum in enumerate(ranking["strata"]):
                print(f"{'≫' if place else ' '} {', '.join(stratum)}")
            print()
    if report.get("converged") and (derivations := report.get("derivations")):
        print("".join(" → ".join(each["derivation"]) + "\n" for each in derivations))
    if "status" in report:
        print(f"{table_text(_estimates(report))}\n")
    elif weights := report.get("weights"):
        for name in sorted(weights, key=weights.get, reverse=True):
            print(f"{weights[name]:10.3f}  {name}")
        print()
    unprinted = {"learner", "strata", "weights", "message", "constraints", "cut_short"}
    unprinted |= {"standard_errors", "intervals", "status", "levels", "derivations", "moves", "fewest_moves"}
    unprinted.update(_TABLES if "lexicon" in report else ())
    if found := [
        each for each in report.get("constraints", ()) if each["found"] and each["name"] != each["definition"]
    ]:
        print("".join(f"{each['name']} is {each['definition']}\n" for each in found))
    for key, headings in _TABLES.items() if "lexicon" in report else ():
        if rows := [[_plain(each.get(name, "")) for name in headings] for each in report[key]]:
            print(f"{key.capitalize()}\n{table_text([list(headings), *rows])}\n")
    # A fit that is the best possible is no failure of the learner's, even if it misses some of the data.
    if report.get("optimal"):
        unprinted |= {"converged", "exceptions"}
    for key, value in report.items():
        if key in unprinted or value in ([], None):
            continue
        label = _LABELS.get(key) or key.replace("_", " ").capitalize()
        if isinstance(value, list):
            print(f"{label}: {len(value):,}")
            for each in value[:_MOST_LISTED]:
                print(f"  {_plain(each)}")
            if len(value) > _MOST_LISTED:
                print("  … (--json lists them all)")
        else:
            print(f"{label}: {_plain(value)}")
    if "message" in report:
        print(f"\n{report['message']}")


def _estimates(report: dict[str, Any]) -> list[list[str]]:
    """Set out MaxEnt's weights as its own table does, heaviest first."""
    from workbench.core.ot.weighted.estimates import Estimate
    from workbench.render.statistics.weights import HEADINGS, weight_row

    rows = [HEADINGS]
    for name in sorted(report["status"], key=report["weights"].get, reverse=True):
        weight, status, error, ends = (
            report[key][name] for key in ("weights", "status", "standard_errors", "intervals")
        )
        interval = (ends[0], math.inf if ends[1] is None else ends[1]) if ends else None
        rows.append(weight_row(name, Estimate(0, weight, status, error, interval)))
    return rows


def _plain(value: object) -> str:
    if isinstance(value, dict):
        return ", ".join(f"{key} {_plain(each)}" for key, each in value.items())
    if isinstance(value, list):
        return ", ".join(map(_plain, value))
    if isinstance(value, bool):
        return "yes" if value else "no"
    return f"{value:g}" if isinstance(value, float) else str(value)
