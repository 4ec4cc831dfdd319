"""workbench show"""

from typing import Any

import click

from workbench.api.projects import as_parsifal, as_phonotactics
from workbench.cli import arguments
from workbench.cli.common import load, print_json, tell_of_faults
from workbench.cli.tableaux import table_text
from workbench.core.ot.document import OtDocument
from workbench.core.ot.notation import write_number, write_weight
from workbench.core.ot.source import UNLISTED, Source
from workbench.core.ot.tableau import TypedTableau
from workbench.render.tableau import shown_input


@click.command()
@arguments.file
@arguments.system
@arguments.as_json
def show(file: str, reading: arguments.Reading, system: tuple[str, ...], as_json: bool) -> None:
    """Print what was read."""
    document = load(file, reading, system)
    tell_of_faults(document)
    if document.kind == "phonotactics":
        from workbench.cli.show_words import show_words

        show_words(as_phonotactics(document), as_json)
        return
    if not isinstance(document, OtDocument):
        from workbench.cli.show_parsifal import show_language

        show_language(as_parsifal(document), as_json)
        return
    names = [each.name for each in document.constraints]
    weights = document.grammar.record(names).get("weights")
    if as_json:
        fixed = [[names[high], names[low]] for high, low in document.fixed]
        tableaux = list(map(_described, document.table, document.problem.sources))
        shown = {"constraints": names, "tableaux": tableaux, "fixed": fixed, "hidden": document.hidden}
        print_json(shown | ({"weights": weights} if weights else {}))
        return
    print(f"Constraints: {', '.join(names)}")
    if weights:
        print(f"Weights: {', '.join(map(write_weight, weights.values()))}")
    for high, low in document.fixed:
        print(f"Fixed: {names[high]} ≫ {names[low]}")
    for tableau, source in zip(document.table, document.problem.sources, strict=True):
        rows = [[shown_input(tableau.input), "Frequency", *(each.label for each in document.constraints)]]
        for form, frequency, marks in zip(
            tableau.forms, tableau.frequencies.tolist(), tableau.violations.tolist(), strict=True
        ):
            rows.append([form, write_number(frequency), *map(write_number, marks)])
        print("\n" + table_text(rows, [" │ "] * (len(names) + 1)))
        if not source.complete:
            print(UNLISTED)


def _described(tableau: TypedTableau, source: Source) -> dict[str, Any]:
    cells = zip(
        tableau.forms, tableau.overts, tableau.frequencies.tolist(), tableau.violations.tolist(), strict=True
    )
    candidates: list[dict[str, Any]] = [
        {
            "form": form,
            "overt": overt,
            "frequency": int(heard) if heard.is_integer() else heard,
            "violations": marks,
        }
        for form, overt, heard, marks in cells
    ]
    for name, labels in tableau.labels.items():
        for candidate, label in zip(candidates, labels, strict=True):
            candidate.setdefault("labels", {})[name] = label
    return {"input": tableau.input, "candidates": candidates, "complete": source.complete}
