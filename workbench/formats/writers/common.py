"""What the exports of an Optimality Theory project's data share."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace

import numpy as np

from workbench.core.document import Settings
from workbench.core.errors import InputError
from workbench.core.ot.document import OtDocument
from workbench.core.ot.generators.entries import written_out
from workbench.core.ot.study_plan import NO_STUDY
from workbench.core.ot.tableau import TypedTableau
from workbench.core.wording import itemised
from workbench.formats.families import with_families

EMPTY = "∅"
FAMILIES = "which constraints are faithfulness"


def require_tableaux(document: OtDocument) -> None:
    if not document.constraints or not document.problem.tableaux:
        raise InputError("the project needs at least one constraint and one tableau")


def tableaux_of(document: OtDocument) -> Sequence[TypedTableau]:
    require_tableaux(document)
    return document.table


def with_every_candidate(document: OtDocument) -> tuple[OtDocument, list[str]]:
    """For a format that can only list candidates: all of a generator's if they can be, and else a warning."""
    if not document.generator:
        return document, []
    if document.problem.derives:
        return _as_stages(document)
    if document.words:
        return _with_losers(document), [
            "This is not all of Gen. The losers written require of a ranking all that Gen does. A constraint "
            "added to them, weights or a typology would overlook the rest; do that in the workbench."
        ]
    try:
        tableaux = written_out(document.generator, document.problem)
    except InputError as error:
        return document, [
            f"This is not all of Gen: {error}. Those written include every winner under these constraints. "
            "A constraint added to them, or a MaxEnt fit, would overlook the rest; do that in the workbench."
        ]
    table = replace(document, tableaux=tableaux, system="", system_options={}, entries=())
    return table, ["The generator is not exported, but all its candidates for these inputs are."]


def _as_stages(document: OtDocument) -> tuple[OtDocument, list[str]]:
    """Turn derivations into a table, with a tableau for each stage and its optimum as the winner."""
    from workbench.core.ot.analysis.explanation import requirements
    from workbench.core.ot.analysis.wording import caveats

    analysis = requirements(document.problem, document.grammar)
    if analysis.impossibility or not analysis.origins:
        raise InputError("each step is written as a tableau, and no ranking derives these data")
    problem = analysis.problem
    tableaux = tuple(
        TypedTableau.of(each.input, each.forms, each.violations, problem.row_frequencies(index))
        for index, each in enumerate(problem.tableaux)
    )
    table = OtDocument(
        about=document.about, constraints=problem.constraints, fixed=problem.fixed, tableaux=tableaux
    )
    lost = (
        "The losers written require of a ranking all that Gen does. Nothing in the file chains the tableaux."
    )
    return table, [*caveats(analysis), lost]


def _with_losers(document: OtDocument) -> OtDocument:
    """Turn words into a table, with one parse for each form and the losers that matter."""
    from workbench.core.ot.analysis.searching import with_arguments
    from workbench.core.ot.hidden.choice import with_chosen_parses

    problem = with_arguments(with_chosen_parses(document.problem)[0])
    tableaux = []
    for index, source in enumerate(problem.sources):
        tableau = document.grammar.illustrated(source, document.problem.overts(index)).tableau
        frequencies = problem.row_frequencies(index)
        padded = np.pad(frequencies, (0, len(tableau) - len(frequencies)))
        tableaux.append(TypedTableau.of(tableau.input, tableau.forms, tableau.violations, padded))
    return replace(document, tableaux=tuple(tableaux), system="", system_options={}, entries=(), hidden=False)


def one_line(text: str) -> str:
    """Text for a cell, which tabs, line breaks and control characters would break up."""
    if text.isprintable():
        return text
    return "".join(" " if each < " " or each in "\x7f\x85\u2028\u2029\ufffe\uffff" else each for each in text)


def names_of(document: OtDocument) -> tuple[list[str], list[str]]:
    """Full and short names, none of them blank."""
    names = [one_line(each.name).strip() or f"C{at}" for at, each in enumerate(document.constraints, 1)]
    shorts = [
        one_line(each.short).strip() or name for each, name in zip(document.constraints, names, strict=True)
    ]
    return names, shorts


def filled(text: str) -> str:
    """An empty cell would mean the input above, or no candidate at all."""
    return one_line(text).strip() or EMPTY


def has_overts(document: OtDocument) -> bool:
    return any(tuple(each.forms) != tuple(each.overts) for each in document.problem.tableaux)


def losses(document: OtDocument, holder: str, held: Collection[str] = ()) -> Iterator[str]:
    """What the project has and a format has no place for, apart from what it is said to hold."""
    constraints, tableaux = document.constraints, document.problem.tableaux
    guessed = with_families(*names_of(document))
    present = {
        "short names": any(each.short for each in constraints),
        "definitions": any(each.definition for each in constraints),
        "patterns": any(each.pattern for each in constraints),
        "classes of segments": bool(document.classes),
        "the features of segments": bool(document.feature_table or document.segments),
        FAMILIES: any(mine.family != guess.family for mine, guess in zip(constraints, guessed, strict=True)),
        "priors": any(each.mu is not None or each.sigma is not None for each in constraints),
        "labels": bool(document.label_names),
        "overt forms": has_overts(document),
        "the ranking or weights": document.start is not None or document.learned is not None,
        "the constraints that are switched off": bool(document.switched_off),
        "the data that no candidate has": bool(document.left_out),
        "the models and their statistics": document.study != NO_STUDY,
        "the experiment": document.experiment is not None,
        "the lesson": bool(document.lesson),
        "the project’s notes": bool(document.about.notes),
        "the learner’s settings": document.settings != Settings(),
    }
    if lost := [what for what, there in present.items() if there and what not in held]:
        yield f"{holder} has no place for {itemised(lost, len(lost))}."
    lowest = min((each.violations.min(initial=0) for each in tableaux), default=0)
    if lowest < 0 and "rewards" not in held and not any(each.violations.max(initial=0) for each in tableaux):
        yield "No mark is positive, so these rewards will be taken for violations when the file is read."
    if not all(each.input.strip() and all(map(str.strip, each.forms)) for each in tableaux):
        yield f"An empty input or candidate was written as {EMPTY}."
