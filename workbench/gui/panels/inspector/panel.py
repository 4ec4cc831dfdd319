"""The inspector: one sentence, the learner's or a typed one, action by action."""

from collections.abc import Callable
from dataclasses import replace
from itertools import chain

from PySide6.QtCore import Qt
from PySide6.QtGui import QFont, QPalette, QResizeEvent
from PySide6.QtWidgets import QHBoxLayout, QLineEdit, QMenu, QSplitter, QVBoxLayout, QWidget

from workbench.core.parsifal.analysis.analyst import Analysis
from workbench.core.parsifal.document import ParsifalDocument
from workbench.core.parsifal.explanation.story import Story, story_of_sentence, story_of_step
from workbench.core.parsifal.grammar.nodes import Move
from workbench.core.parsifal.grammar.sentences import Sentence
from workbench.core.parsifal.learning.steps import Step
from workbench.core.parsifal.parser.state import moves_at
from workbench.core.parsifal.parser.trees import Tree
from workbench.gui import theme
from workbench.gui.controller import BRIEF_MS, Controller
from workbench.gui.pacer import Pacer
from workbench.gui.panels.base import Panel
from workbench.gui.panels.inspector import account, export, wording
from workbench.gui.panels.inspector.player import Player
from workbench.gui.panels.inspector.stage import Stage
from workbench.gui.widgets.basic import Placeholder, named, tool_button
from workbench.gui.widgets.caption import Caption
from workbench.project import parsifal_edits
from workbench.render.nearest import key_to, marked_tree

_WORTH_WATCHING_MS = 500
_LEAST_WIDTH_BESIDE = 44  # in lines of text
_STAGE_PRINT = 0.9  # of the size of the action's sentence, when presenting
_ACROSS, _DOWN = Qt.Orientation.Horizontal, Qt.Orientation.Vertical
_PRESENTING = "→ takes the parser’s next action, and ← takes it back.\nTab skips a sentence, and Esc leaves."
_BEGIN = (
    "To start a language:\n\n1. Under Lexicon in the editor, type some words and their categories.\n"
    "2. Under Training, type sentences made of them.\n3. Press Play, and watch the parser learn here."
)


class InspectorPanel(Panel[ParsifalDocument]):
    def __init__(self, controller: Controller[ParsifalDocument]) -> None:
        super().__init__(controller)
        self.story: Story | None = None
        self.typed: Sentence | None = None  # shown in place of the learner's sentence
        self._analysis: Analysis | None = None  # of the typed sentence
        self._nearest: Tree | None = None  # its marked tree, if it is rejected
        self._step: Step | None = None
        self._allowed: list[Move] = []
        self._position, self._milliseconds = controller.session.position, 0
        self._presenting = False
        self._unnamed: int | None = None  # an action that an exercise is asking about
        self.pacer = Pacer(self, self._retell, 50)
        self.stage, self.account, self.player = Stage(), account.Account(), Player()
        self.caption, self.empty = Caption(2), Placeholder()
        self.entry = named(QLineEdit(placeholderText="Type a sentence to parse"), "Sentence to parse")
        self.entry.setClearButtonEnabled(True)
        self.entry.setToolTip(
            "Press Return to parse it with the grammar as it is at this point of the timeline."
        )
        self.export = tool_button("Export Tree", "Save or copy the tree", QMenu(self))
        self.export.menu().aboutToShow.connect(self._offer_exports)
        self.add_training = tool_button(
            "Add to Training", "Let the learner hear this sentence", self._add_training
        )
        self.add_test = tool_button("Add to Tests", "Type * in front of an ungrammatical one", self._add_test)
        self.add_words = tool_button("Add Words", "Put its unknown words in the lexicon", self._add_words)
        self.teach = tool_button(
            "Teach", "Add the words and rules that it needs, and add it to the training", self._teach
        )
        self._lay_out()
        self.entry.returnPressed.connect(lambda: self.inspect(self.entry.text()))
        self.entry.textChanged.connect(lambda text: self.inspect("") if self.typed and not text else None)
        self.player.shown.connect(self._show_action)
        self.player.taken_over.connect(self._hold)
        self.stage.stepped.connect(self.player.step)
        self.account.followed.connect(self._follow)
        controller.sentence_wanted.connect(self.inspect)
        controller.action_wanted.connect(self._show_asked_action)

    def _lay_out(self) -> None:
        self.first_focus = self.entry
        self._tools = QWidget()
        tools, additions = QHBoxLayout(self._tools), QHBoxLayout()
        tools.addWidget(self.entry, 9)
        tools.addWidget(self.player, 10)
        tools.addWidget(self.export)
        for button in (self.teach, self.add_words, self.add_training, self.add_test):
            additions.addWidget(button)
        additions.addStretch()
        self._splitter = QSplitter(handleWidth=8, childrenCollapsible=False)
        left = QVBoxLayout(QWidget(self._splitter))
        self._beside = QWidget(self._splitter)
        right = QVBoxLayout(self._beside)
        left.addWidget(self.stage, 1)
        left.addWidget(self.caption)
        right.addWidget(self.account, 1)
        right.addLayout(additions)
        for column in (left, right):
            column.setContentsMargins(8 if column is left else 0, 4, 2, 2)
            column.setSpacing(2)
        self._splitter.setSizes([6300, 3700])
        for page in (self._splitter, self.empty):
            page.setBackgroundRole(QPalette.ColorRole.Base)
            page.setAutoFillBackground(True)
        layout = QVBoxLayout(self)
        layout.setContentsMargins(0, 2, 0, 0)
        layout.setSpacing(4)
        tools.setContentsMargins(8, 2, 4, 0)
        layout.addWidget(self._tools)
        layout.addWidget(self._splitter, 1)
        layout.addWidget(self.empty, 1)

    @property
    def tree(self) -> Tree | None:
        """The finished tree of the sentence on show or, if it is rejected, the nearest."""
        return self._nearest or (self.story.tree if self.story else None)

    def analysis(self) -> Analysis:
        """That of the tree on show. A learner's derivation need not be the one that the parser would find."""
        if self._analysis:
            return self._analysis
        assert self.story and self._step
        document, last = self.controller.document, self.story.scenes[-1]
        found = document.analyst(self.controller.grammar).analyse(document.training[self._step.sentence])
        return replace(found, words=last.words, moves=last.done)

    def inspect(self, asked: str | Sentence) -> None:
        """Parse a sentence with the grammar at the cursor. With none, go back to the learner's sentence."""
        document, text = self.controller.document, (asked if isinstance(asked, str) else asked.text).strip()
        # A sentence of a tagged corpus is parsed with its tags, as it is in the test suite.
        listed = (
            each for each in chain(document.tests, document.training, document.treebank) if each.text == text
        )
        typed = asked if isinstance(asked, Sentence) else next(listed, Sentence(text))
        self.typed = typed if text else None
        if text != self.entry.text().strip():
            self.entry.setText(text)
            self.entry.setCursorPosition(0)
        if self.controller.playing and text:
            self.controller.pause()
        self.refresh()

    def refresh(self) -> None:
        self._position, self._milliseconds = self.controller.session.position, 0
        self.pacer.now()

    def show_step(self, milliseconds: int) -> None:
        """Play and Step return to the learner's sentences. A typed one stays through any other move."""
        position = self.controller.session.position
        stepped = position == self._position + 1 and milliseconds not in (0, BRIEF_MS)
        self.typed = None if stepped or self.controller.playing else self.typed
        self._position, self._milliseconds = position, milliseconds if stepped else 0
        if self._milliseconds >= _WORTH_WATCHING_MS:
            self.pacer.now()
        else:
            self.pacer.request()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit()

    def _fit(self) -> None:
        """In a narrow panel the account of the rules goes under the tree, and in a presentation it goes."""
        presenting, em = self._presenting, theme.base_metrics().height()
        self._tools.setVisible(not presenting)
        self._beside.setVisible(not presenting)
        self._splitter.setOrientation(_ACROSS if self.width() >= _LEAST_WIDTH_BESIDE * em else _DOWN)
        self.caption.fill(self.height() if presenting else 0)
        for widget in (self.stage, self.empty):
            widget.setFont(theme.label_font(self.caption.font(), _STAGE_PRINT) if presenting else QFont())

    def set_presenting(self, presenting: bool) -> None:
        self._presenting = presenting
        self._fit()
        self.refresh()

    def advance(self, steps: int) -> None:
        """Take one action or, at either end of the sentence, go on to the next sentence or the one before."""
        if self.story and 0 <= self.player.at + steps <= self.player.last:
            self.player.step(steps)
        else:
            self.skip(steps)

    def skip(self, steps: int) -> None:
        if self.typed:
            self.inspect("")
        if steps > 0:
            self.controller.forward()
        else:
            self.controller.back()

    def _show_asked_action(self, at: int, named: bool) -> None:
        if self.typed or self.pacer.pending:
            self.inspect("")
        self._unnamed = None if named else at
        self.player.rest_at(at)

    def _hold(self) -> None:
        """The user is going through this sentence, so no other may take its place."""
        if self.controller.playing:
            self.controller.pause()
        if self.pacer.pending:
            self.refresh()
        if not (self.account.hasFocus() or self.player.isAncestorOf(self.window().focusWidget())):
            self.stage.setFocus()  # so that the arrow keys carry on

    def _retell(self) -> None:
        run, self._step = self.controller.session.live_run, None if self.typed else self.controller.step
        self.story, self._unnamed, unknown = None, None, False
        self._analysis = self._nearest = None
        if self.typed:
            self._analysis = self.controller.document.analyst(self.controller.grammar).analyse(self.typed)
            parser, parse = self._analysis.parser, self._analysis.parse
            self.story = story_of_sentence(parser, self.typed)
            self._nearest = None if parse.accepted else marked_tree(self._analysis)
            stuck = (
                parse.state and parse.state.node and moves_at(parser.rules.licences, parse.state, parse.cells)
            )
            keys = {rule.key for rule in self.controller.grammar.rules}
            self._allowed = list({move.key: move for move in stuck or () if move.key not in keys}.values())
            unknown = bool(parse.unknown)
            self.stage.show_story(self.story, wording.ACCEPTED if parse.accepted else wording.REJECTED)
        elif run and self._step:
            self.story = story_of_step(self.controller.document, run.steps, run.position - 1)
            self.stage.show_story(self.story, wording.OUTCOMES[self._step.outcome])
        self.add_words.setVisible(unknown)
        good = bool(self.typed and self.typed.grammatical)
        self.teach.setVisible(bool(good and self._nearest and self._analysis and not self._analysis.repairs))
        self.add_training.setVisible(good)
        self.add_test.setVisible(bool(self.typed))
        self.export.setEnabled(self.tree is not None)
        self._splitter.setVisible(bool(self.story))
        self.empty.setVisible(not self.story)
        self.empty.setText("" if self.story else self._standing())
        # A presenter goes through a new sentence by hand, from its beginning.
        by_hand = self._presenting and self._milliseconds > 0 and not self.controller.playing
        story = self.story or Story("", (), False, None, "")
        self.player.load(story, 0 if by_hand else self._milliseconds, self._nearest is not None)
        if by_hand:
            self.player.rest_at(0)

    def _standing(self) -> str:
        if self._presenting:
            return _PRESENTING
        if not self.controller.document.training:
            return _BEGIN
        if self.controller.grammar.rules:
            return (
                "Type a sentence above to parse it with the present rules,\nor press Play to learn from "
                "the training sentences."
            )
        return (
            "The parser has no rules yet.\n\nPress Play to watch it learn from the training sentences,\nor "
            "Step to take them one at a time."
        )

    def _show_action(self, milliseconds: int) -> None:
        if not (story := self.story):
            return
        if self._analysis and self._nearest and self.player.at_nearest:
            self.stage.show_nearest(self._nearest)
            self.account.say(account.of_nearest(story, self._analysis, self._grammar_named()))
            key = key_to(self._nearest)
            self.caption.say(f"The nearest derivation{f': {key}' if key else ''}.")
            return
        scene = story.scenes[self.player.at] if story.scenes else None
        if scene:
            self.stage.show_scene(scene, milliseconds)
        if self.player.at == self._unnamed:
            self.account.say(())
            self.caption.say("")
            return
        if scene and scene.action and not self.player.hurried:
            self.account.say(account.of_action(scene))
        elif self._step:
            self.account.say(account.of_step(story, self._step))
        elif self._analysis:
            self.account.say(account.of_typed(story, self._analysis, self._grammar_named(), self._allowed))
        self.caption.say(story.reason if self.player.hurried else scene.note if scene else "")

    def _grammar_named(self) -> str:
        if position := self.controller.session.position:
            return f"the grammar at step {position:,}"
        return "the present grammar" if self.controller.grammar.rules else "a grammar with no rules yet"

    def _follow(self, kind: str, number: int) -> None:
        if kind == "action":
            self.player.go_to(number)
        elif kind == "write":
            move = self._allowed[number]
            self.controller.edit("Write Rule", lambda old: parsifal_edits.with_rule_for(old, move))
            self._show_cell("rules", len(self.controller.grammar.rules) - 1, "action")
        elif kind == "word" and self._analysis:
            entry = self._analysis.new_uses[number]
            self.controller.edit("Correct Word", lambda old: parsifal_edits.with_corrected(old, entry))
            self.controller.told.emit(
                f"“{entry.word}” is now listed in the lexicon as {entry.category}.", False
            )
        elif number in (numbers := [rule.number for rule in self.controller.grammar.rules]):
            self._show_cell("rules", numbers.index(number), "action")

    def _show_cell(self, sheet: str, row: int, key: str) -> None:
        self.controller.panel_wanted.emit("editor")
        self.controller.cell_wanted.emit(sheet, row, key)

    def _teach(self) -> None:
        if (typed := self.typed) and self.controller.try_edit(
            "Teach Sentence", lambda old: parsifal_edits.with_taught(old, typed)
        ):
            said = (
                "The grammar now accepts it, and it is in the training. Later runs start from this grammar."
            )
            self.controller.told.emit(said, False)

    def _add_words(self) -> None:
        listed = len(self.controller.document.lexicon)
        self._add("Add Words", parsifal_edits.with_words_of)
        self._show_cell("lexicon", listed, "category")

    def _add_training(self) -> None:
        self._add("Add to Training", parsifal_edits.with_training)
        self._show_cell("training", len(self.controller.document.training) - 1, "text")

    def _add_test(self) -> None:
        self._add("Add to Tests", parsifal_edits.with_tests)
        self._show_cell("tests", len(self.controller.document.tests) - 1, "text")

    def _add(self, label: str, edit: Callable[[ParsifalDocument, list[Sentence]], ParsifalDocument]) -> None:
        if typed := self.typed:
            self.controller.edit(label, lambda old: edit(old, [typed]))

    def _offer_exports(self) -> None:
        self.export.menu().clear()
        if self.story and self.tree:
            export.fill_menu(self.export.menu(), self, self.story.sentence, self.tree, self.analysis)

    def copy(self) -> None:
        if self.tree:
            export.copy_tree(self.tree)
