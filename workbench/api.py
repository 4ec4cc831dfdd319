"""What the commands do, as functions for scripts. Projects are immutable: each function returns a new one."""

import sys
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

from workbench import formats
from workbench.core.document import AnyDocument
from workbench.core.errors import InputError
from workbench.core.options import Option, Value
from workbench.core.origin import RowChoice
from workbench.core.ot.document import OtDocument
from workbench.core.ot.notation import read_weights
from workbench.core.ot.problem import Problem
from workbench.core.ot.starts import read_start
from workbench.core.ot.steps import Grammar
from workbench.core.ot.weights import Weights
from workbench.formats.choices import Choices
from workbench.project import opening
from workbench.render.tableau import Drawing, View, shown_input

if TYPE_CHECKING:
    from workbench.core.parsifal.document import ParsifalDocument
    from workbench.core.parsifal.parser.parsing import Parse

__all__ = [
    "InputError",
    "Learned",
    "evaluate",
    "learn",
    "load",
    "parse",
    "save",
    "with_data",
    "with_english_lexicon",
]


def tell(notes: Iterable[str]) -> None:
    """Notes on what was read or assumed go to standard error, so that standard output is only the result."""
    for note in notes:
        print(note, file=sys.stderr)


def load(file: str | Path, **choices: Any) -> AnyDocument:
    """A project, another tool's file, or an example by name. The choices say how to read a file."""
    project, notes = formats.open_file(opening.locate(str(file)), _choices(**choices))
    tell(notes)
    return project


def with_data(
    project: AnyDocument, file: str | Path, parts: Sequence[str] = (), **choices: Any
) -> AnyDocument:
    """The project with other training data. `parts` picks a language of a table, or speakers of a corpus."""
    if parts:
        choices |= {"language": parts[0]} if isinstance(project, OtDocument) else {"speakers": tuple(parts)}
    changed, notes = opening.with_data(project, Path(file), _choices(**choices))
    tell(notes)
    return changed


def _choices(
    columns: Mapping[str, str] | None = None, rows: Mapping[int, str] | None = None, **others: Any
) -> Choices:
    chosen_rows = tuple(RowChoice(number, role) for number, role in (rows or {}).items())
    return Choices(columns=tuple((columns or {}).items()), rows=chosen_rows, **others)


def with_english_lexicon(project: AnyDocument) -> AnyDocument:
    """A Parsifal project with the words of the example `english` added to its own."""
    from workbench.project import parsifal_edits

    return parsifal_edits.with_english_lexicon(as_parsifal(project))


def save(
    project: AnyDocument,
    file: str | Path,
    format: str | None = None,
    *,
    comparative: bool = False,
    pooled: bool = False,
) -> None:
    """Write the format that the extension names."""
    tell(formats.export(project, Path(file), format, View(comparative, pooled)))


class Learned(NamedTuple):
    project: AnyDocument  # with the learned grammar in force
    report: dict[str, Any]  # the keys of `workbench learn --json`

    @classmethod
    def of(cls, project: AnyDocument, steps: Sequence[Any]) -> "Learned":
        learned = replace(project, learned=project.grammar_at(steps, len(steps)), position=len(steps))
        return cls(learned, {"learner": project.learner_name, **project.report(steps)})


def learn(
    project: AnyDocument,
    learner: str | None = None,
    *,
    start: str | None = None,
    trials: int | None = None,
    seed: int | None = None,
    options: Mapping[str, Value] | None = None,
) -> Learned:
    """Whatever is not given is as the project has it."""
    project = configured(project, start, options or {}, learner=learner, trials=trials, seed=seed)
    return Learned.of(project, list(project.learn()))


def configured(
    project: AnyDocument, start: str | None, options: Mapping[str, Value], **settings: Any
) -> AnyDocument:
    if given := {name: value for name, value in settings.items() if value is not None}:
        project = project.with_settings(**given)
    if start is not None:
        ranked = as_ot(project)
        project = replace(ranked, start=read_start(start, ranked.constraints, ranked.fixed))
    if options:
        values = checked_options(options, project.learners()[project.learner_name].options)
        project = project.with_settings(options={**project.settings.options, **values})
    return project


def checked_options(given: Mapping[str, Value], options: Sequence[Option]) -> dict[str, Value]:
    known = {option.name: option for option in options}
    if unknown := [name for name in given if name not in known]:
        raise InputError(f"there is no option “{unknown[0]}”; the options are: {', '.join(known) or 'none'}")
    return {name: known[name].read(value) for name, value in given.items()}


def as_ot(project: AnyDocument) -> OtDocument:
    if not isinstance(project, OtDocument):
        raise InputError("this is a Parsifal project, and that is for Optimality Theory")
    return project


def as_parsifal(project: AnyDocument) -> "ParsifalDocument":
    from workbench.core.parsifal.document import ParsifalDocument

    if not isinstance(project, ParsifalDocument):
        raise InputError("this is an Optimality Theory project, and that is for Parsifal")
    return project


def evaluate(
    project: AnyDocument,
    ranking: str | None = None,
    inputs: Sequence[str] = (),
    *,
    pooled: bool = False,
    weights: str | None = None,
) -> list[dict[str, Any]]:
    """The optimum for each input, as `workbench evaluate --json` gives it."""
    return list(map(_optimum, drawings(project, ranking, inputs, pooled=pooled, weights=weights)))


def _optimum(drawing: Drawing) -> dict[str, Any]:
    tableau, best = drawing.tableau, drawing.rows[0]
    optimum = {
        "input": tableau.input,
        "form": tableau.forms[best],
        "overt": tableau.overts[best],
        "violations": tableau.violations[best].tolist(),
        "ties": [tableau.forms[row] for row in sorted(drawing.optimal - {best})],
        "undecided": drawing.evaluation.undecided,
    }
    if drawing.weights and drawing.probabilities is None:
        tell([f"{shown_input(tableau.input)}: {drawing.remark}"])
    elif drawing.weights and drawing.probabilities is not None:
        [heard] = drawing.weights.overt_probabilities(tableau, [tableau.overts[best]], drawing.probabilities)
        optimum |= {"probability": drawing.probabilities.item(best), "overt_probability": heard}
    return optimum


def drawings(
    project: AnyDocument, ranking: str | None, inputs: Sequence[str], *, pooled: bool, weights: str | None
) -> Iterator[Drawing]:
    document = as_ot(project)
    grammar = _grammar_asked_for(document, ranking, weights)
    problem = _asked_for(document, inputs) if inputs else document.problem
    if not inputs and document.system:
        tell(fault.message for fault in document.faults())
    return (Drawing(problem, index, grammar, pooled=pooled) for index in range(len(problem.tableaux)))


def _grammar_asked_for(document: OtDocument, ranking: str | None, weights: str | None) -> Grammar:
    """Typed numbers are of the same kind as the project's own, or else are MaxEnt weights."""
    if weights is None:
        return (
            document.grammar if ranking is None else read_start(ranking, document.constraints, document.fixed)
        )
    if ranking is not None:
        raise InputError("give a ranking or weights, not both")
    values = read_weights(weights, document.constraints, document.fixed)
    own = document.grammar
    return replace(own, values=values) if isinstance(own, Weights) else Weights(values, "maxent")


def _asked_for(document: OtDocument, inputs: Sequence[str]) -> Problem:
    if generator := document.generator:
        return Problem(
            document.constraints, tuple(generator.tableau(generator.read_input(each)) for each in inputs)
        )
    tableaux = []
    for input in inputs:
        found = [each for each in document.tableaux if each.input == input]
        found = found or [each for each in document.tableaux if each.input.strip("/ ") == input.strip("/ ")]
        if not found:
            raise InputError(f"there is no tableau for “{input}”")
        tableaux += found
    return replace(document.problem, tableaux=tuple(tableaux))


def parse(project: AnyDocument, sentences: Iterable[str]) -> list[dict[str, Any]]:
    """Each sentence's parse, as `workbench parse --json` gives it. Nothing is learned."""
    from workbench.core.parsifal.grammar.sentences import Sentence

    parser = as_parsifal(project).parser()
    return [described_parse(parser.parse(Sentence(each))) for each in sentences]


def described_parse(found: "Parse") -> dict[str, Any]:
    tree = found.tree.bracketing() if found.tree else None
    return {
        "sentence": found.sentence,
        "accepted": found.accepted,
        "tree": tree,
        "reason": found.reason or None,
    }
