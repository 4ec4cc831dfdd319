"""From what a user names, a file or an example, to a session."""

from pathlib import Path
from typing import cast

from workbench import formats
from workbench.core.document import AnyDocument
from workbench.core.errors import InputError, blamed_on
from workbench.core.ot.constraint import Constraint
from workbench.core.ot.document import OtDocument
from workbench.core.ot.generators import WORDS, generators
from workbench.formats.choices import NO_CHOICES, Choices
from workbench.formats.results import Phonology
from workbench.project.examples import example_path, examples
from workbench.project.session import AnySession, Session


def locate(name: str) -> Path:
    """A file of that name wins over an example."""
    path = Path(name)
    if not path.is_file() and (example := example_path(name)):
        return example
    if not path.suffix and not path.exists():
        known = ", ".join(each.name for each in examples())
        raise InputError(f"{name}: there is no such file or example; the examples are {known}")
    return path


def with_phonology(
    path: Path, choices: Choices, constraints: Path | None = None, features: Path | None = None
) -> formats.Imported:
    """Open a file with the constraints and the feature table of two others. Forms alone are then words."""
    if not constraints and not features:
        return formats.open_file(path, choices)
    from workbench.formats.phonology import has_faithfulness, read_feature_table
    from workbench.project.ot_edits import with_feature_table

    table = read_feature_table(features) if features else None
    document, notes = formats.open_file(
        path, choices, Phonology(table, bool(constraints and has_faithfulness(constraints)))
    )
    if not isinstance(document, OtDocument):
        raise InputError(f"{path}: this is a Parsifal project, which has no constraints or features")
    if features:
        with blamed_on(features):
            document = with_feature_table(document, table)
    return formats.Imported(with_constraint_file(document, constraints) if constraints else document, notes)


def with_constraint_file(document: OtDocument, path: Path) -> OtDocument:
    """The file is all of Con for words. Any other project takes its constraints' definitions from it."""
    from workbench.formats.phonology import read_constraint_file

    if document.kind == "phonotactics":
        # The default learner for given constraints weighs them, where the project's own might search anew.
        document = document.with_settings(learner="")
        if formats.is_for_word_list(path):
            return cast(OtDocument, formats.with_data(document, path).document)
    by_line = read_constraint_file(path)
    with blamed_on(path):
        return _with_constraints(document, by_line)


def _with_constraints(document: OtDocument, by_line: dict[int, Constraint]) -> OtDocument:
    from workbench.project.ot_edits import with_definitions, with_listed_constraints

    if not document.over_segments:
        return with_definitions(document, list(by_line.values()))
    rows = {each.name: row for row, (each, _) in enumerate(document.listed_constraints)}
    listed = [(each, True) for each in by_line.values()]
    document = with_listed_constraints(document, listed, [rows.get(each.name) for each, _ in listed])
    if document.mistakes:
        place, mistake = next(iter(document.mistakes.items()))
        raise mistake.at(f"line {list(by_line)[place]}, {document.constraints[place].name}")
    return document


def open_session(path: Path) -> AnySession:
    """A project file. An example opens as an unnamed copy."""
    example = example_path(path.stem)
    document = formats.open_file(path).document
    session = Session(document, path.stem, example=example is not None and path.samefile(example))
    if not session.example:
        session.belongs_to(path)
    return session


def recover_session(path: Path) -> AnySession:
    return Session(formats.open_file(path).document, path.stem, in_no_file=True)


def new_session(system: str) -> AnySession:
    """An empty project: `ot` for explicit tableaux, `paradigms`, another kind, or a generator's name."""
    if system == "parsifal":
        from workbench.core.parsifal.document import ParsifalDocument

        return Session(ParsifalDocument())
    if system == "phonotactics":
        from workbench.core.ot.phonotactics.document import PhonotacticDocument

        return Session(PhonotacticDocument())
    if system == "ot":
        return Session(OtDocument())
    if system == "paradigms":
        from workbench.core.ot.paradigms.table import Morpheme, Paradigms

        return Session(OtDocument.generated(WORDS, paradigms=Paradigms((Morpheme(), Morpheme()))))
    return Session(OtDocument.generated(system, hidden=generators()[system].hidden))


def with_data(document: AnyDocument, path: Path, choices: Choices = NO_CHOICES) -> formats.Imported:
    """The document with the data of this file."""
    changed, notes = formats.with_data(document, path, choices)
    return formats.Imported(ready_for_data(document, changed), notes)


def ready_for_data(before: AnyDocument, after: AnyDocument) -> AnyDocument:
    """A project's learner was chosen for its own data, and those of another file may be of another kind."""
    if not (isinstance(before, OtDocument) and isinstance(after, OtDocument)) or after.kind != "ot":
        return after
    old, new = before.about.origin, after.about.origin
    same_file = old is not None and new is not None and old.file == new.file
    same_data = (after.entries, after.tableaux) == (before.entries, before.tableaux)
    return after if same_file or same_data else after.with_settings(learner="")


def speakers_in(path: Path) -> list[str]:
    """List a corpus's speakers. Any other file has none, and its error is reported when it is imported."""
    try:
        return list(formats.corpus(path).speakers)
    except InputError:
        return []
