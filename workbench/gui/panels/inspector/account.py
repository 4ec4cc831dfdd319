"""The pane beside the tree, which says why: the rule that fires, the others, and what an impasse taught."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from html import escape
from itertools import groupby
from operator import attrgetter

from PySide6.QtCore import QEvent, QUrl, Signal
from PySide6.QtWidgets import QFrame, QTextBrowser

from workbench.core.parsifal.analysis.analyst import Analysis
from workbench.core.parsifal.analysis.scoring import has_tree
from workbench.core.parsifal.explanation.story import Scene, Story, by_place
from workbench.core.parsifal.grammar.nodes import Move
from workbench.core.parsifal.grammar.rules import Features, Rule
from workbench.core.parsifal.learning.steps import MERGED, NEW, REMOVED, Change, Step
from workbench.core.wording import counted
from workbench.gui import theme
from workbench.gui.panels.inspector.wording import PLACES, five_cells, why_not
from workbench.gui.widgets.basic import sentence
from workbench.render.nearest import advice, score_text
from workbench.render.parsifal_scores import wrong_heads

_MOST_LISTED = 40
_CHANGED = {NEW: "New rule {}", MERGED: "Merged into rule {}"}


class Account(QTextBrowser):
    followed = Signal(str, int)  # a link: "action", "rule", "write" or "word", and a number

    def __init__(self) -> None:
        super().__init__(openLinks=False)
        self.setAccessibleName("Explanation")
        self.setTabChangesFocus(True)
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setMinimumWidth(140)
        self._html = ""
        self.anchorClicked.connect(self._follow)
        self._restyle()

    def say(self, parts: Iterable[str]) -> None:
        if (html := "".join(parts)) != self._html:
            self._html = html
            self.setHtml(html)

    def _follow(self, url: QUrl) -> None:
        self.followed.emit(url.scheme(), int(url.path()))

    def _restyle(self) -> None:
        colours = theme.colours()
        self.document().setDefaultStyleSheet(
            "p { margin: 0 0 3px 0 } .title { font-weight: bold; margin-top: 7px } .name { white-space: pre }"
            f".faint, s {{ color: {colours.faint.name()} }} a {{ color: {colours.accent.name()} }}"
            f".good {{ color: {colours.good.name()} }} .bad {{ color: {colours.bad.name()} }}"
            f".band {{ background-color: {colours.window.name()} }}"
        )
        self.setHtml(self._html)

    def changeEvent(self, event: QEvent) -> None:
        super().changeEvent(event)
        if event.type() == QEvent.Type.PaletteChange:
            self._restyle()


def _title(html: str, look: str = "") -> str:
    return f'<p class="title"><span class="{look}">{html}</span></p>'


def _line(text: str, look: str = "") -> str:
    return f'<p class="{look}">{escape(text)}</p>'


def _link(kind: str, number: int, text: str) -> str:
    return f'<a href="{kind}:{number}">{escape(text)}</a>'


def _table(rows: Iterable[Sequence[str]]) -> str:
    body = "".join(
        f'<tr><td class="name">{first}</td><td width="100%">{second}</td></tr>' for first, second in rows
    )
    return f'<table cellspacing="0" cellpadding="2" width="100%">{body}</table>'


def _doing(rule: Rule | Move) -> str:
    return escape(f"{rule.action} [{rule.item}]" if rule.item else rule.action)


def of_action(scene: Scene) -> Iterator[str]:
    """One action: the impasse if there was one, the rule against the five cells, and the other rules."""
    change = next(
        (each for each in scene.changes if scene.rule and each.rule.number == scene.rule.number), None
    )
    if scene.impasse:
        yield _title("Impasse: no rule does this yet")
        yield from _trials(scene)
    if rule := scene.rule:
        named = _link("rule", rule.number, str(rule.number))
        heading = _CHANGED.get(change.what if change and scene.impasse else "", "Rule {} fires")
        yield _title(f"{heading.format(named)}: {_doing(rule)}")
        dropped = change.dropped if change else frozenset()
        yield _pattern(scene, rule.pattern, dropped)
        if dropped:
            yield _line("The merge drops the features struck out.", "faint")
        elif rule.pattern - scene.features:
            yield _line("No pattern matches exactly, and this is the nearest.", "faint")
    for other in scene.changes:
        if other is not change:
            yield f"<p>{_change(other)}</p>"
    yield from _others(scene, "Other rules in this packet")


def _trials(scene: Scene) -> Iterator[str]:
    if scene.trials:
        yield _table(
            (
                '<b class="good">✓</b>' if trial.held else '<b class="bad">✗</b>',
                f'<b>{escape(trial.action)}</b> <span class="faint">{"holds" if trial.held else "fails"}:'
                f"</span> {escape(trial.why)}",
            )
            for trial in scene.trials
        )


def _pattern(scene: Scene, pattern: Features, dropped: Features) -> str:
    """What each of the five cells holds, beside what the rule asks of it."""
    asked = by_place(pattern | dropped)

    def marked(place: str, name: str) -> str:
        feature, text = f"{place}:{name}", escape(name)
        if feature in dropped:
            return f"<s>{text}</s>"
        return text if feature in scene.features else f'<b class="bad">✗{text}</b>'

    heads = '<td></td><td class="name">holds  </td><td width="100%">the pattern asks for</td>'
    rows = [f'<tr class="faint">{heads}</tr>']
    for at, ((place, title), held) in enumerate(zip(PLACES.items(), five_cells(scene), strict=True)):
        wants = " ".join(marked(place, name) for name in asked[place]) or '<i class="faint">anything</i>'
        rows.append(
            f'<tr class="{"" if at % 2 else "band"}"><td class="faint name">{title} </td>'
            f'<td class="name"><b>{escape(held)}</b>  </td><td>{wants}</td></tr>'
        )
    return f'<table cellspacing="0" cellpadding="2" width="100%">{"".join(rows)}</table>'


def _others(scene: Scene, title: str) -> Iterator[str]:
    """Rules that fail for one reason share a line, which names each of their actions once."""
    groups: dict[str, list[Rule]] = defaultdict(list)
    for check in scene.checks:
        if not scene.rule or check.rule.number != scene.rule.number:
            groups[why_not(check)].append(check.rule)
    if groups:
        yield _title(title)
    for why, rules in list(groups.items())[:_MOST_LISTED]:
        firsts = {rule.action: rule.number for rule in reversed(rules)}
        links = ", ".join(_link("rule", number, action) for action, number in reversed(firsts.items()))
        which = f"rule {rules[0].number}" if len(rules) == 1 else f"{len(rules)} rules"
        yield f'<p>{links} <span class="faint">({which}):</span> {escape(why)}</p>'
    yield from _rest(len(groups))


def _rest(total: int) -> Iterator[str]:
    if total > _MOST_LISTED:
        yield _line(f"… and {total - _MOST_LISTED:,} more", "faint")


def _change(change: Change) -> str:
    number = change.rule.number
    named = str(number) if change.what == REMOVED else _link("rule", number, str(number))
    return f"Rule {named} {change.what}: {_doing(change.rule)}"


def of_step(story: Story, step: Step) -> Iterator[str]:
    """All that one training sentence taught. Each change leads to the action that made it."""
    yield _title(f"Sentence {step.trial:,} of the run")
    if step.parameters:
        yield _title("Word order so far")
        yield _line(sentence("; ".join(map(str, step.parameters))))
    if words := [f"{entry.word} ({entry.category})" for entry, added in step.words if added]:
        yield _title("Words learned")
        yield _line(", ".join(dict.fromkeys(words)))
    if step.changes:
        yield _title("Changes to the rules")
        yield _table(
            (
                f'<span class="{"good" if each.what == NEW else "faint"}">{each.what}</span>',
                f'<a href="action:{each.at}">{_doing(each.rule)}</a>'
                if 0 <= each.at < len(story.scenes)
                else _doing(each.rule),
            )
            for each in sorted(step.changes, key=lambda each: each.what != NEW)[:_MOST_LISTED]
        )
        yield from _rest(len(step.changes))
    if story.scenes and story.scenes[-1].packet:
        yield from _trials(story.scenes[-1])
        yield from _others(story.scenes[-1], "Why no rule fires")
    if len(story.scenes) > 1:
        yield _line("Use ‹ and › above to see each action.", "faint")


def _verdict(analysis: Analysis, grammar_named: str) -> Iterator[str]:
    if analysis.accepted:
        yield _title(f"Accepted by {grammar_named}", "good")
    else:
        yield _title(f"Rejected by {grammar_named}", "bad")
        yield _line(sentence(analysis.parse.reason))


def _score(analysis: Analysis) -> str:
    gloss = "Higher is better, and about 0 is ordinary."
    return f'<p>Score: <b>{score_text(analysis)}</b>. <span class="faint">{gloss}</span></p>'


def _heads(analysis: Analysis) -> Iterator[str]:
    """Set the heads beside those of the treebank, if the sentence is from one."""
    if not has_tree(analysis.sentence):
        return
    if not (wrong := wrong_heads(analysis)):
        yield _title("Every head is as in the treebank", "good")
        return
    yield _title(counted(len(wrong), "wrong head"), "bad")
    rows = [("word", "head found", "treebank’s", "relation")]
    rows += [(each.word, each.found, each.wanted, each.relation) for each in wrong[:_MOST_LISTED]]
    body = "".join(
        f'<tr class="{"faint" if not at else "band" if at % 2 else ""}">'
        f"{''.join(f'<td>{escape(cell)}</td>' for cell in row)}</tr>"
        for at, row in enumerate(rows)
    )
    yield f'<table cellspacing="0" cellpadding="3">{body}</table>'
    yield from _rest(len(wrong))


def of_typed(story: Story, analysis: Analysis, grammar_named: str, allowed: Sequence[Move]) -> Iterator[str]:
    """The parser's verdict on a typed sentence. `allowed` are the licensed actions where it stopped."""
    yield from _verdict(analysis, grammar_named)
    if story.accepted and story.tree:
        yield _score(analysis)
        yield from _heads(analysis)
        yield _line(story.tree.bracketing())
        yield _line(
            f"It took {counted(len(story.scenes) - 1, 'action')}. Use ‹ and › above to go through them.",
            "faint",
        )
    elif story.scenes:
        if allowed:
            offers = (f'<a href="write:{at}">{_doing(move)}</a>' for at, move in enumerate(allowed))
            yield f"<p>Write a rule for an action that is possible here: {', '.join(offers)}.</p>"
        yield from _others(story.scenes[-1], "Why no rule in this packet fires")


def of_nearest(story: Story, analysis: Analysis, grammar_named: str) -> Iterator[str]:
    """What the nearest derivation of a rejected sentence needs. A link beside a word corrects it."""
    yield from _verdict(analysis, grammar_named)
    if story.scenes:
        yield f"<p>{_link('action', len(story.scenes) - 1, 'See where the parser is stuck')}</p>"
    yield _score(analysis)
    yield from _heads(analysis)
    pieces = advice(analysis)
    for heading, group in groupby(pieces[:_MOST_LISTED], attrgetter("heading")):
        yield _title(heading)
        for _, text, entry in group:
            offer = ""
            if entry and analysis.sentence.grammatical:
                offer = _link("word", analysis.new_uses.index(entry), "Correct the word")
            yield f"<p>{escape(sentence(text))} {offer}</p>"
    yield from _rest(len(pieces))
