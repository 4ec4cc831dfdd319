"""An open project: the document, its history, its file, and the run being watched."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from operator import call
from pathlib import Path
from typing import Any, Generic, NamedTuple, TypeVar, cast

from workbench.core.document import AnyDocument, Document, Experiment, Grammar, Step

LONGEST_HISTORY = 500
UNTITLED = "Untitled"


# The kind of document. The kinds of its grammar and its steps follow from it.
Project = TypeVar("Project", bound=AnyDocument, covariant=True)


class Earlier(NamedTuple, Generic[Project]):
    label: str
    document: Project


@dataclass
class Run:
    """Steps arrive while the learner works, and are never changed afterwards."""

    document: AnyDocument
    steps: list[Any] = field(default_factory=list)
    position: int = 0  # how many steps have been played
    reached: int = 0  # the furthest position so far
    finished: bool = False


def _stamp(path: Path) -> tuple[int, int] | None:
    """Return a file's time of change and its size, which show whether it has been written since."""
    try:
        status = path.stat()
    except OSError:
        return None
    return status.st_mtime_ns, status.st_size


class Session(Generic[Project]):
    def __init__(
        self,
        document: Project,
        name: str = UNTITLED,
        *,
        example: bool = False,
        in_no_file: bool = False,
    ) -> None:
        self.document, self.name, self.example = document, name, example
        self.path: Path | None = None
        self.read_from: dict[str, Path] = {}  # where the files are that the document's origins name
        self.run: Run | None = None
        self.past: list[Earlier[Project]] = []
        self.future: list[Earlier[Project]] = []
        self.saved = None if in_no_file else document
        self.stale = False  # the document has changed since the run
        self._stamp: tuple[int, int] | None = None
        self._grammar: tuple[Run, int, Any] | None = None

    @property
    def live_run(self) -> Run | None:
        return None if self.stale else self.run

    @property
    def grammar(self: "Session[Document[Grammar, Any]]") -> Grammar:
        """The grammar at the timeline's cursor, or else the document's own."""
        if not (run := self.live_run):
            return self.document.grammar
        if not self._grammar or self._grammar[0] is not run or self._grammar[1] != run.position:
            self._grammar = run, run.position, run.document.grammar_at(run.steps, run.position)
        grammar: Grammar = self._grammar[2]
        return grammar

    @property
    def position(self) -> int:
        return run.position if (run := self.live_run) else self.document.position

    @property
    def played(self: "Session[Document[Any, Step]]") -> list[Step]:
        """The steps up to the cursor."""
        return run.steps[: run.position] if (run := self.live_run) else []

    def current(self) -> Project:
        """The document with what was learned up to the cursor: what Save writes, and edits start from."""
        if self.position == self.document.position:
            return self.document
        return replace(self.document, learned=self.grammar if self.position else None, position=self.position)

    def go_to(self, position: int) -> None:
        if run := self.live_run:
            run.position = max(0, min(position, len(run.steps)))
            run.reached = max(run.reached, run.position)
            if run.document.grows and not self._is_at(run, self.document, run.position):
                at, kept = cast(Project, run.document.at(run.steps, run.position)), self.document
                self.document = replace(at, **kept.apart_from_runs, experiment=kept.experiment)

    @staticmethod
    def _is_at(run: Run, document: AnyDocument, position: int) -> bool:
        """Say whether a document is the run's project as it stands at this position, its grammar aside."""
        if not run.document.grows:
            return run.document.learns_like(document)
        return document.position == position and run.document.at(run.steps, position).learns_like(document)

    def watch(self, run: Run) -> bool:
        """Follow a run of the present document, from the present position.

        A grammar saved by another release, or changed in a text editor, may not lie on the run. Then
        the grammar is kept and the run is refused.
        """
        position, grammar = self.position, self.grammar
        if position > len(run.steps) or (
            position
            and (
                run.document.grammar_at(run.steps, position) != grammar
                or not self._is_at(run, self.current(), position)
            )
        ):
            unsaved = self.modified
            self._become(replace(self.current(), position=0))
            self.saved = self.saved if unsaved else self.document
            return False
        self.run, self.stale = run, False
        self.go_to(position)
        return True

    def edit(self, label: str, change: Callable[[Project], Project], *, continues: bool = False) -> bool:
        """Apply a change, and say whether it changed anything. If it raises, all is left as it was.

        A change that `continues` one with the same label, as typing does, is undone along with it.
        """
        before = self.current()
        after = change(before)
        if after.learns_like(before):
            if (after.apart_from_runs, after.learned) == (before.apart_from_runs, before.learned):
                return False
        else:
            # The learned grammar stays in force, but no run of the new document leads to it.
            after = replace(after, position=0)
        if not (continues and self.past and self.past[-1].label == label and not self.future):
            self.past = [*self.past[1 - LONGEST_HISTORY :], Earlier(label, before)]
        self.future.clear()
        self._become(after)
        return True

    def keep(self, experiment: Experiment) -> None:
        """Results stand apart from the history of edits, so that Undo never takes them away."""
        self.document = replace(self.document, experiment=experiment)

    def forget_learned(self) -> None:
        """Make way for a fresh run. Undoing the last edit, if there is one, brings the grammar back."""
        if self.past:
            self._become(replace(self.document, learned=None, position=0))
        else:
            self.edit("Restart", lambda document: replace(document, learned=None, position=0))

    def undo(self) -> None:
        self._swap(self.past, self.future)

    def redo(self) -> None:
        self._swap(self.future, self.past)

    def _swap(self, source: list[Earlier[Project]], sink: list[Earlier[Project]]) -> None:
        if source:
            label, document = source.pop()
            sink.append(Earlier(label, self.current()))
            self._become(document)

    def _become(self, document: Any) -> None:
        """Make this the open document, keep the experiment's results, and see whether the run is stale."""
        if document.experiment is not self.document.experiment:
            document = replace(document, experiment=self.document.experiment)
        self.document = document
        if run := self.run:
            on_timeline = document.learned is None or 0 < document.position <= len(run.steps)
            self.stale = not (on_timeline and self._is_at(run, document, document.position))
            self.go_to(document.position)

    @property
    def modified(self) -> bool:
        """Merely playing an example is not work that could be lost."""
        saved, document = self.saved, self.document
        if saved is None or document.apart_from_runs != saved.apart_from_runs:
            return True
        if not document.learns_like(saved) and not (
            (run := self.live_run) and run.document.learns_like(saved)
        ):
            return True
        if document.experiment is not saved.experiment:
            return True
        if self.example:
            return False
        return self.position != saved.position or (not self.position and document.learned != saved.learned)

    @property
    def origin_path(self) -> Path | None:
        """Where the file is that the data came from. A saved project looks for it in its own folder."""
        if not (origin := self.document.about.origin):
            return None
        found = self.read_from.get(origin.file) or (self.path and self.path.parent / Path(origin.file).name)
        return found if found and found.is_file() else None

    def belongs_to(self, path: Path) -> None:
        self.path, self.name, self.example, self._stamp = path.absolute(), path.stem, False, _stamp(path)

    @property
    def changed_on_disk(self) -> bool:
        """Whether something else has written the file since it was opened or saved."""
        return self.path is not None and _stamp(self.path) not in (self._stamp, None)

    def save(self, path: Path, perform: Callable[[Callable[[], None]], None] = call) -> None:
        """`perform` carries out the writing, and may let the cursor move meanwhile."""
        document = self.current()
        perform(lambda: save_document(document, path))
        self.saved = document
        self.belongs_to(path)


AnySession = Session[AnyDocument]


def save_document(document: AnyDocument, path: Path) -> None:
    from workbench.formats import atomic, project_file

    atomic.write_file(path, project_file.dumps(document).encode())
