"""The parser at work: the sentence, the growing tree, the stack of open nodes, and the buffer."""

from PySide6.QtCore import QEasingCurve, QEvent, QPointF, QRectF, Qt, QVariantAnimation, Signal
from PySide6.QtGui import QColor, QFont, QFontMetricsF, QKeyEvent, QPainter, QPaintEvent, QPen, QWheelEvent
from PySide6.QtWidgets import QScrollBar, QWidget

from workbench.core.parsifal.explanation.story import Scene, Story
from workbench.core.parsifal.grammar.features import Cell
from workbench.core.parsifal.parser.trees import Tree
from workbench.gui import theme
from workbench.gui.panels.inspector import poses
from workbench.gui.panels.inspector.poses import Poses
from workbench.gui.panels.inspector.tree_painter import Pose, TreePainter
from workbench.gui.panels.inspector.wording import Verdict, cell_features, state_in_words
from workbench.render.nearest import key_to
from workbench.render.tree import Layout, dotted

_SMALLEST, _LARGEST = 0.62, 1.45  # A tree that would be smaller scrolls instead.
_LEFT = (Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter).value
_CENTRED = Qt.AlignmentFlag.AlignCenter.value
_STEPS = {Qt.Key.Key_Left: -1, Qt.Key.Key_Right: 1, Qt.Key.Key_Home: -(10**6), Qt.Key.Key_End: 10**6}


class Stage(QWidget):
    stepped = Signal(int)  # by so many actions

    def __init__(self) -> None:
        super().__init__(accessibleName="Parser")
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setMinimumSize(220, 110)
        self.story: Story | None = None
        self.scene: Scene | None = None
        self.nearest: Tree | None = None  # shown in place of a scene
        self.verdict = Verdict("", None)
        self.now, self._before = Poses(), Poses()
        self._cells_before: tuple[Cell, ...] = ()
        self._pen = TreePainter(self.font())
        self._laid: Layout | None = None
        self._scale, self._origin = 1.0, QPointF()
        self._across, self._down = QScrollBar(Qt.Orientation.Horizontal, self), QScrollBar(self)
        for bar in (self._across, self._down):
            bar.hide()
            bar.setFocusPolicy(Qt.FocusPolicy.TabFocus)
            bar.setAccessibleName("Scroll the tree")
            bar.valueChanged.connect(self._pose)
        self.motion = QVariantAnimation(self, startValue=0.0, endValue=1.0)
        self.motion.setEasingCurve(QEasingCurve.Type.InOutQuad)
        self.motion.valueChanged.connect(lambda _: self.update())

    def show_story(self, story: Story, verdict: Verdict) -> None:
        self.story, self.verdict = story, verdict
        self.setAccessibleDescription(f"{story.sentence} {verdict.text}")
        self._begin(None)

    def show_nearest(self, tree: Tree) -> None:
        """The nearest derivation is not the parser's, so it has no stack or buffer."""
        self.motion.stop()
        self._begin(tree)
        self.setAccessibleDescription(f"Nearest derivation: {tree.bracketing()} {key_to(tree)}".strip())

    def _begin(self, nearest: Tree | None) -> None:
        self.scene, self.nearest, self.now = None, nearest, Poses()
        self._lay_out()
        for bar in (self._across, self._down):
            bar.setValue(0)
        self._fit()

    def _lay_out(self) -> None:
        scenes = self.story.scenes if self.story else ()
        tree = self.nearest or (poses.whole_tree(scenes[-1]) if scenes else None)
        self._laid = self._pen.layout(tree) if tree else None

    def show_scene(self, scene: Scene, milliseconds: int) -> None:
        if self.nearest:
            self._begin(None)
            milliseconds = 0
        self._before = Poses(self.texts(), self.now.branches)
        self._cells_before, self.scene = self.scene.cells if self.scene else (), scene
        self._follow()
        self._pose()
        self.motion.stop()
        if milliseconds:
            self.motion.setDuration(milliseconds)
            self.motion.start()
        self.setAccessibleDescription(state_in_words(scene))

    @property
    def share(self) -> float:
        running = self.motion.state() == QVariantAnimation.State.Running
        return float(self.motion.currentValue()) if running else 1.0

    def texts(self) -> dict[int, Pose]:
        """Every label and word, where it is at this moment."""
        return (
            self.now.texts
            if self.share == 1
            else poses.between(self._before.texts, self.now.texts, self.share)
        )

    # The bands of the stage, from the top: sentence, tree, stack, buffer.

    def _band(self, from_bottom: float, height: float) -> QRectF:
        line = self._pen.line
        return QRectF(
            line * 3.1, self.height() - line * from_bottom, self.width() - line * 3.1 - 2, line * height
        )

    def tree_room(self) -> QRectF:
        top = self._pen.line * 1.6
        return QRectF(0, top, self.width(), max(1, self._band(0 if self.nearest else 4.5, 0).top() - top))

    def cell(self, place: int) -> QRectF:
        band = self._band(2.75, 2.6)
        width = min(band.width() * 0.245, self._pen.line * 9)
        return QRectF(band.left() + place * width, band.top(), width - 4, band.height())

    def _word_room(self, place: int) -> QRectF:
        line = self._pen.line
        return self.cell(place).adjusted(line * 0.55, 0, -line * 0.55, -line * 0.95)

    def _fit(self) -> None:
        room, size = (
            self.tree_room(),
            self._pen.size(self._laid) if self._laid else self.tree_room().size() / 9,
        )
        self._scale = max(
            _SMALLEST, min(_LARGEST, room.width() / size.width(), room.height() / size.height())
        )
        size, thick = size * self._scale, self._down.sizeHint().width()
        spare = QPointF(max(0, room.width() - size.width()) / 2, max(0, room.height() - size.height()) / 4)
        self._origin = room.topLeft() + spare + self._pen.origin * self._scale
        for bar, needed, given in (
            (self._across, size.width(), room.width()),
            (self._down, size.height(), room.height()),
        ):
            bar.setVisible(needed > given + 1)
            bar.setRange(0, int(needed - given + thick) if needed > given + 1 else 0)
            bar.setPageStep(int(given))
            bar.setSingleStep(int(self._pen.row))
        box = room.toRect()
        self._across.setGeometry(0, box.bottom() - thick, box.width() - thick, thick)
        self._down.setGeometry(box.right() - thick, box.top(), thick, box.height() - thick)
        self._pose()

    def _follow(self) -> None:
        """In a tree too large for the stage, keep the current node in view."""
        if self._laid and self.scene and self.scene.packet:
            node = self.scene.stack[-1]
            place, room = self._laid.places[(node.children or (node,))[-1].identity], self.tree_room()
            at = place.x * self._scale, place.row * self._pen.row * self._scale
            for bar, wanted, extent in zip(
                (self._across, self._down), at, (room.width(), room.height()), strict=True
            ):
                if not 0.1 < (wanted - bar.value()) / extent < 0.7:
                    bar.setValue(int(wanted - extent * 0.4))

    def _pose(self) -> None:
        self.update()
        if not (shown := self.nearest or self.scene) or not self._laid or not self.story:
            return
        origin = self._origin - QPointF(self._across.value(), self._down.value())
        self.now = poses.in_tree(shown, self._laid, origin, self._scale, self._pen)
        if not (scene := self.scene):
            return
        for place, item in enumerate(scene.buffer):
            self.now.texts |= poses.in_cell(item, self._word_room(place), self._pen)
        for item in scene.held[-1:]:
            self.now.texts |= poses.in_cell(item, self._held_room(), self._pen)
        first = self.story.scenes[0]
        spoken_words = len(first.buffer) + len(first.upcoming)  # A word's identity is its place, from 1.
        to_come = list(enumerate(scene.upcoming, spoken_words - len(scene.upcoming) + 1))
        room = self._band(2.0, 2.0)
        room.setLeft(self.cell(3).left() + 4)
        self.now.texts |= poses.in_line(to_come, room, self._pen)

    def _held_room(self) -> QRectF:
        room = self._band(4.3, 1.3)
        room.setLeft(room.right() - self._pen.line * 3.5)
        return room

    def paintEvent(self, event: QPaintEvent) -> None:
        painter, colours = QPainter(self), theme.colours()
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        if self.story:
            self._paint_heading(painter, colours, self.story.sentence)
        if self.scene:
            self._paint_stack(painter, colours, self.scene)
            self._paint_buffer(painter, colours, self.scene)
        if (self.scene or self.nearest) and self._laid:
            self._paint_tree(painter, colours, self._laid)

    def _say(
        self, painter: QPainter, room: QRectF, text: str, font: QFont, colour: QColor, flags: int = _LEFT
    ) -> None:
        painter.setFont(font)
        painter.setPen(colour)
        painter.drawText(
            room, flags, QFontMetricsF(font).elidedText(text, Qt.TextElideMode.ElideRight, room.width())
        )

    def _chip(self, painter: QPainter, room: QRectF, fill: QColor, edge: QColor | None = None) -> None:
        painter.setPen(QPen(edge, 1.2) if edge else Qt.PenStyle.NoPen)
        painter.setBrush(fill)
        painter.drawRoundedRect(room, 5, 5)

    def _paint_heading(self, painter: QPainter, colours: theme.Colours, sentence: str) -> None:
        line, font = self._pen.line, theme.symbol_font(self.font(), bold=True)
        width = QFontMetricsF(font).horizontalAdvance(self.verdict.text) + line
        badge = QRectF(self.width() - width - 2, line * 0.15, width, line * 1.3)
        inks = {True: (colours.good, colours.good_wash), False: (colours.bad, colours.bad_wash)}
        ink, wash = (
            (colours.accent, colours.accent_wash) if self.verdict.good is None else inks[self.verdict.good]
        )
        self._chip(painter, badge, wash)
        self._say(painter, badge, self.verdict.text, font, ink, _CENTRED)
        room = QRectF(2, -line * 0.2, badge.left() - 8, line * 2)
        natural = QFontMetricsF(theme.form_font(self.font(), 1.3)).horizontalAdvance(sentence[:200])
        size = 1.3 * max(0.7, min(1, room.width() / (natural + line)))
        self._say(painter, room, sentence, theme.form_font(self.font(), size), colours.ink)

    def _paint_stack(self, painter: QPainter, colours: theme.Colours, scene: Scene) -> None:
        """Open nodes from the outermost to the current one.

        Outer ones shrink to their labels, then drop out.
        """
        band, font = self._band(4.3, 1.3), theme.symbol_font(self.font())
        self._say(
            painter, QRectF(2, band.top(), band.left(), band.height()), "Stack", self.font(), colours.faint
        )
        metrics = QFontMetricsF(font)
        if not scene.packet:
            self._say(painter, band, "every node is closed", self.font(), colours.faint)
            return
        if scene.held:
            band.setRight(self._held_room().left() - metrics.horizontalAdvance("set aside "))
            self._say(
                painter,
                QRectF(band.topRight(), self._held_room().bottomLeft()),
                "set aside",
                self.font(),
                colours.faint,
            )
            self._chip(painter, self._held_room(), colours.paper, colours.rule)
        outer, current = scene.stack[:-1], f"{dotted(scene.stack[-1])} •"
        labels = [node.label for node in outer]
        packet = f"packet: {scene.packet}"
        for chips in ([*map(dotted, outer[-9:]), current], [*labels, current], ["…", *labels[-2:], current]):
            widths = [metrics.horizontalAdvance(each) + 14 for each in chips]
            if len(outer) < 3 and chips[0] == "…":
                chips, widths = chips[1:], widths[1:]
            if sum(widths) + 4 * len(chips) + metrics.horizontalAdvance(packet) < band.width():
                break
        for at, (text, width) in enumerate(zip(chips, widths, strict=True), 1):
            room, last = (
                QRectF(band.left(), band.top(), min(width, band.width()), band.height()),
                at == len(chips),
            )
            self._chip(painter, room, colours.accent if last else colours.accent_wash)
            self._say(painter, room, text, font, colours.paper if last else colours.accent, _CENTRED)
            band.setLeft(room.right() + 4)
        self._say(painter, band.adjusted(2, 0, 0, 0), packet, self.font(), colours.faint)

    def _paint_buffer(self, painter: QPainter, colours: theme.Colours, scene: Scene) -> None:
        first, small = self.cell(0), theme.label_font(self.font(), 0.9)
        self._say(
            painter,
            QRectF(2, first.top(), first.left(), first.height()),
            "Buffer",
            self.font(),
            colours.faint,
        )
        if scene.upcoming:
            above = self._band(2.85, 0.9)
            above.setLeft(self.cell(3).left() + 4)
            self._say(painter, above, "to come", small, colours.faint)
        cells = scene.cells if self.share > 0.5 else self._cells_before
        stuck = bool(scene.packet) and not scene.action
        for place in range(3):
            room, filled = self.cell(place), place < len(scene.buffer)
            if place == 0 and (stuck or (scene.impasse and scene.packet)):
                self._chip(
                    painter,
                    room,
                    *((colours.bad_wash, colours.bad) if stuck else (colours.note_wash, colours.ink)),
                )
            else:
                self._chip(
                    painter,
                    room,
                    colours.window if filled else colours.paper,
                    colours.faint if filled else colours.rule,
                )
            self._say(
                painter,
                room.adjusted(4, 0, 0, -room.height() * 0.62),
                str(place + 1),
                theme.label_font(self.font(), 0.75),
                colours.faint,
            )
            if place < len(cells) and cells[place].readings:
                below = room.adjusted(3, room.height() - self._pen.line * 1.1, -3, 0)
                self._say(painter, below, cell_features(cells[place]), small, colours.faint, _CENTRED)

    def _paint_tree(self, painter: QPainter, colours: theme.Colours, laid: Layout) -> None:
        texts, share, room, pen = self.texts(), self.share, self.tree_room(), self._pen
        near = room.adjusted(-100, -30, 100, 30)
        seen = {key for key, pose in texts.items() if pose.in_tree and near.contains(pose.x, pose.y)}
        old, new = self._before.branches if share < 1 else {}, self.now.branches
        painter.setClipRect(room)
        for (parent, child), loose in (old | new).items():
            if (
                parent in texts
                and child in texts
                and (texts[child].y > near.top() and texts[parent].y < near.bottom())
            ):
                painter.setOpacity(
                    (1 - share) ** 2
                    if (parent, child) not in new
                    else 1
                    if (parent, child) in old
                    else share**2
                )
                pen.branch(
                    painter, colours.faint if loose else colours.ink, texts[parent], texts[child], loose
                )
        painter.setOpacity(1)
        for arrow in laid.arrows:
            trace, target = texts.get(-arrow.trace), texts.get(-arrow.target)
            if trace and target and trace.in_tree and target.in_tree:
                floor = self._origin.y() - self._down.value() + arrow.floor * pen.row * self._scale
                pen.arrow(painter, colours.accent, trace, target, floor)
        for key in seen:
            pen.text(painter, colours, texts[key])
        painter.setClipping(False)
        for pose in texts.values():
            if not pose.in_tree and pose.opacity:
                pen.text(painter, colours, pose)

    def event(self, event: QEvent) -> bool:
        if event.type() == QEvent.Type.FontChange:
            self._pen = TreePainter(self.font())
            self._lay_out()
        if event.type() in (QEvent.Type.FontChange, QEvent.Type.Resize):
            self._fit()
        if (
            isinstance(event, QKeyEvent)
            and event.key() in _STEPS
            and not event.modifiers() & ~Qt.KeyboardModifier.KeypadModifier
        ):
            if event.type() == QEvent.Type.KeyPress:
                self.stepped.emit(_STEPS[Qt.Key(event.key())])
            event.accept()
            return True
        return super().event(event)

    def wheelEvent(self, event: QWheelEvent) -> None:
        sideways = abs(event.angleDelta().x()) > abs(event.angleDelta().y()) or self._down.isHidden()
        bar, turned = self._across if sideways else self._down, event.angleDelta()
        bar.setValue(bar.value() - (turned.x() + turned.y()) // 2)
