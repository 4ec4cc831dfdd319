"""From what a user names, a file or an example, to a session."""

from collections.abc import Sequence
from pathlib import Path

from workbench import formats
from workbench.core.document import AnyDocument
from workbench.core.errors import InputError
from workbench.core.ot.document import OtDocument
from workbench.core.ot.generators import generators
from workbench.formats.choices import NO_CHOICES, Choices
from workbench.project.examples import example_path, examples
from workbench.project.session import Session


def locate(name: str) -> Path:
    """A file of that name wins over an example."""
    path = Path(name)
    if not path.is_file() and (example := example_path(name)):
        return example
    if not path.suffix and not path.exists():
        known = ", ".join(each.name for each in examples())
        raise InputError(f"{name}: there is no such file or example; the examples are {known}")
    return path


def open_session(path: Path) -> tuple[Session, tuple[str, ...]]:
    """The session, and notes on what was read. Examples and other tools' files open as unnamed copies."""
    document, notes = formats.open_file(path)
    example = example_path(path.stem)
    is_example = example is not None and path.samefile(example)
    session = Session(document, path.stem, example=is_example)
    if path.suffix.lower() == ".toml" and not is_example:
        session.belongs_to(path)
    return session, notes


def recover_session(path: Path) -> Session:
    return Session(formats.open_file(path).document, path.stem, in_no_file=True)


def new_session(system: str) -> Session:
    """An empty project: `ot` for explicit tableaux, `parsifal`, or the name of a generator."""
    if system == "parsifal":
        from workbench.core.parsifal.document import ParsifalDocument

        return Session(ParsifalDocument())
    if system == "ot":
        return Session(OtDocument())
    return Session(OtDocument.generated(system, hidden=generators()[system].hidden))


def data_parts(document: AnyDocument, path: Path, choices: Choices = NO_CHOICES) -> list[str]:
    """What can be chosen among in a data file: its languages, or a corpus's speakers."""
    if isinstance(document, OtDocument):
        return list(formats.languages(document, path, choices))
    from workbench.formats.corpora import speakers

    return list(speakers(path))


def with_data(
    document: AnyDocument, path: Path, parts: Sequence[str] = (), choices: Choices = NO_CHOICES
) -> formats.Imported:
    """The document with the data of this file, or of those of its parts that are named."""
    if isinstance(document, OtDocument):
        changed, notes = formats.with_data(document, path, parts[0] if parts else None, choices)
        assert isinstance(changed, OtDocument)
        if (changed.entries, changed.tableaux) != (document.entries, document.tableaux):
            # The project's learner was chosen for its own data, which may be of another kind.
            changed = changed.with_settings(learner="")
        return formats.Imported(changed, notes)
    from workbench.core.parsifal.document import ParsifalDocument
    from workbench.formats.corpora import with_corpus

    assert isinstance(document, ParsifalDocument)
    language, remarks = with_corpus(document, path, parts)
    return formats.Imported(language, tuple(remarks))
