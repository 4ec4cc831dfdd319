"""Which file a project's data were read from, and how, so that the file can be read again."""

from dataclasses import dataclass


@dataclass(frozen=True)
class RowChoice:
    """The role of a row. Its words find it again after rows have been inserted above it."""

    number: int
    role: str
    words: str | None = None


@dataclass(frozen=True)
class Choices:
    """What the user has said about how to read a file. An empty choice is left to the reader."""

    kind: str = ""
    sheet: str = ""
    encoding: str = ""
    language: str = ""
    speakers: tuple[str, ...] = ()
    priors: str = ""  # the tool whose convention a priors file with no header follows
    columns: tuple[tuple[str, str], ...] = ()  # a column's heading or letter, and its role
    rows: tuple[RowChoice, ...] = ()


@dataclass(frozen=True)
class Origin:
    file: str  # its name alone, since a project that is shared must not give away its author's folders
    choices: Choices = Choices()
    added: bool = False  # it was loaded into a project, as opposed to opened as one
    accepted: tuple[str, ...] = ()  # the reader's guesses that the user has seen and let stand
