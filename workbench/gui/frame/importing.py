"""Bringing another tool's file into the window, by way of the import preview when its reading is in doubt."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

from PySide6.QtWidgets import QMessageBox

from workbench.core.document import AnyDocument
from workbench.formats import Imported
from workbench.formats.choices import MINIMAL_PAIRS, NO_CHOICES, TEST_WORDS, TREEBANK, Choices, doubts_in
from workbench.formats.preview import Preview, preview
from workbench.formats.sources import Place
from workbench.gui.frame.adopting import adopt, offer_recovery, tell_what_was_read
from workbench.gui.frame.import_preview import ImportPreview
from workbench.gui.frame.reading import is_large, read
from workbench.gui.frame.shell import Shell
from workbench.gui.frame.speaker_choice import ask_which_speakers
from workbench.gui.widgets.basic import commit_typing, sentence
from workbench.gui.widgets.dialogs import ask_open_path, message_box, present
from workbench.project.opening import ready_for_data, speakers_in
from workbench.project.reloading import can_reload, reloaded, with_doubts_accepted
from workbench.project.session import UNTITLED, Session

READ_DIFFERENTLY = "Read Differently…"
IMPORTS = {TREEBANK: "Import Treebank", MINIMAL_PAIRS: "Import Minimal Pairs"}
_FIELDS = {TREEBANK: "treebank", MINIMAL_PAIRS: "pairs"}  # where a Parsifal document keeps each

Use = Callable[[Imported], None]


def _only_pairs(imported: Imported) -> bool:
    held = [name for name in ("pairs", "lexicon", "training") if getattr(imported.document, name, ())]
    return held == ["pairs"]


class Importer:
    def __init__(self, window: Shell) -> None:
        self._window = window

    def open(self, place: Place, choices: Choices = NO_CHOICES, *, ask: bool = False) -> None:
        self._bring(place, choices, None, partial(self._adopt_or_add, place), ask)

    def _adopt_or_add(self, place: Place, imported: Imported) -> None:
        """A file of minimal pairs is no project, and is meant for the grammar that is open."""
        session = self._window.session
        if (
            session
            and session.document.kind == "parsifal"
            and isinstance(place, Path)
            and _only_pairs(imported)
        ):
            commit_typing(self._window)
            self._score_on(MINIMAL_PAIRS, imported)
        else:
            self._adopt(place, imported)

    def _score_on(self, kind: str, imported: Imported) -> None:
        """Take a treebank or minimal pairs into the open project, and show its scores on them."""
        controller, field = self._window.controller, _FIELDS[kind]
        replaced = ["They replace the project’s own, which Undo brings back."]
        notes = [*imported.notes, *(replaced if getattr(controller.document, field) else ())]
        controller.edit(IMPORTS[kind], lambda old: replace(old, **{field: getattr(imported.document, field)}))
        controller.panel_wanted.emit("suite")
        controller.scores_wanted.emit(kind)
        self._window.tell(" ".join(notes))

    def _adopt(self, place: Place, imported: Imported) -> None:
        """It opens as an unnamed copy, so that Save never overwrites it."""
        in_file = isinstance(place, Path)
        session = Session(
            imported.document, Path(place.name).stem if in_file else UNTITLED, in_no_file=not in_file
        )
        if adopt(self._window, session):
            self._announce(place, imported.notes)
            if isinstance(place, Path):
                self._window.preferences.remember(place)
                offer_recovery(self._window, place.stem)

    def load_data(self, path: Path, choices: Choices = NO_CHOICES, *, ask: bool = False) -> None:
        """Training data, a priori rankings or priors for the open project."""
        commit_typing(self._window)
        before = self._window.controller.session.current()

        def loaded(imported: Imported) -> None:
            if before.kind == "parsifal":
                for kind, field in _FIELDS.items():
                    if choices.kind == kind or getattr(imported.document, field) != getattr(before, field):
                        self._score_on(kind, imported)
                        return
            self._window.controller.edit("Load Data", lambda _: ready_for_data(before, imported.document))
            kept = ["The grammar that was learned is still in force. Play learns afresh from these data."]
            self._announce(
                path,
                (
                    *imported.notes,
                    *(kept if imported.document.learned and choices.kind != TEST_WORDS else ()),
                ),
            )

        def surveyed(speakers: list[str]) -> None:
            if (chosen := ask_which_speakers(self._window, speakers, choices.kind == TREEBANK)) is not None:
                self._bring(path, replace(choices, speakers=chosen), before, loaded, ask)

        if before.kind == "parsifal" and choices in (NO_CHOICES, Choices(kind=TREEBANK)) and not ask:
            read(self._window, path, surveyed, speakers_in, path)
        else:
            self._bring(path, choices, before, loaded, ask)

    def apply_to(self, path: Path) -> None:
        """Keep a file's data beside the project's own, for the grammar to be applied to."""
        from workbench.project.new_data import applied_to, needs_candidates

        commit_typing(self._window)
        controller = self._window.controller
        before = controller.session.current()

        def loaded(imported: Imported) -> None:
            notes: list[str] = []

            def change(document: Any) -> AnyDocument:
                changed, notes[:] = applied_to(document, imported, path.name)
                return changed

            if controller.try_edit("Apply to New Data", change):
                tell_what_was_read(self._window, tuple(notes))

        def surveyed(onto: bool) -> None:
            self._bring(path, NO_CHOICES, before if onto else None, loaded, ask=False)

        if before.kind == "phonotactics":
            self._bring(
                path, Choices(kind=TEST_WORDS), before, partial(self._take_test_words, path), ask=False
            )
        else:
            read(self._window, path, surveyed, needs_candidates, before, path)

    def _take_test_words(self, path: Path, imported: Imported) -> None:
        self._window.controller.edit(
            "Load Test Words", lambda old: replace(old, **imported.document.apart_from_runs)
        )
        self._window.tell(" ".join(imported.notes))
        self._window.banner.offer(
            READ_DIFFERENTLY, partial(self.load_data, path, Choices(kind=TEST_WORDS), ask=True)
        )

    def reload(self, *, ask: bool = False) -> None:
        """Read the project's file again as it was read before or, if `ask`, as the user now says."""
        commit_typing(self._window)
        session = self._window.controller.session
        if not (origin := session.document.about.origin):
            return
        if not (
            path := session.origin_path
            or ask_open_path(self._window, f"Where is {origin.file}?", ["All files (*)"])
        ):
            return
        if origin.added:
            self.load_data(path, origin.choices, ask=ask)
        else:
            self._bring(path, origin.choices, None, partial(self._replace, path), ask)

    def _replace(self, path: Path, imported: Imported) -> None:
        controller = self._window.controller
        before = controller.session.current()
        if not can_reload(before, imported.document):
            self._adopt(path, imported)
        elif controller.try_edit("Reload", lambda document: reloaded(document, imported.document)):
            undo = (
                ["Undo brings back the project as it was."] if controller.session.current() != before else []
            )
            self._announce(path, (*imported.notes, *undo))

    def _announce(self, place: Place, notes: tuple[str, ...]) -> None:
        tell_what_was_read(self._window, notes)
        session = self._window.controller.session
        origin = session.document.about.origin
        if not isinstance(place, Path):
            self._window.banner.offer(READ_DIFFERENTLY, partial(self.open, place, ask=True))
        elif origin and origin.file == place.name:
            session.read_from[place.name] = place.absolute()
            self._window.banner.offer(READ_DIFFERENTLY, partial(self.reload, ask=True))

    def _bring(self, place: Place, choices: Choices, onto: AnyDocument | None, use: Use, ask: bool) -> None:
        """Read a file, as an addition to `onto` if that is given, and pass what it holds to `use`.

        The preview comes first if the user asked for it, or if the reader had to guess.
        """
        session = self._window.session
        origin = session.document.about.origin if session else None
        accepted = set(origin.accepted if origin and origin.file == place.name else ())

        def confirmed(imported: Imported | None) -> None:
            if imported:
                use(with_doubts_accepted(imported, place.name))

        def show(first: Preview) -> None:
            dialog = ImportPreview(self._window, place, first, onto, is_large(place))
            dialog.accepted.connect(lambda: confirmed(dialog.shown.imported))
            present(dialog)

        def consider(first: Preview) -> None:
            # Guesses that the user has seen and let stand are not asked about again.
            settled = first.imported and set(doubts_in(first.imported.notes)) <= accepted
            if (ask and (first.rows or first.encoding)) or (first.in_doubt and not settled):
                show(first)
            elif first.imported:
                confirmed(first.imported)
            else:
                self._refuse(first, partial(show, first))

        read(self._window, place, consider, preview, place, choices, onto)

    def _refuse(self, first: Preview, show: Callable[[], None]) -> None:
        box = message_box(
            self._window, QMessageBox.Icon.Warning, "That could not be opened.", sentence(str(first.error))
        )
        box.addButton(QMessageBox.StandardButton.Ok)
        if first.columns or first.sheets or first.choices != NO_CHOICES:
            box.addButton(READ_DIFFERENTLY, QMessageBox.ButtonRole.ActionRole).clicked.connect(show)
        present(box)
