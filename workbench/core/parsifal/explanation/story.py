"""The action-by-action story of one sentence, recomputed on demand for the inspector."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property

from msgspec.structs import replace

from workbench.core.parsifal.analysis.search import follow
from workbench.core.parsifal.document import ParsifalDocument
from workbench.core.parsifal.explanation.checks import Check, Trial, check_rules, list_trials
from workbench.core.parsifal.grammar.features import Cell
from workbench.core.parsifal.grammar.licences import packet_of
from workbench.core.parsifal.grammar.nodes import Move, Op
from workbench.core.parsifal.grammar.rules import PLACES, Features, Rule, in_order
from workbench.core.parsifal.grammar.sentences import Sentence
from workbench.core.parsifal.learning.berwick_1981 import with_one_category
from workbench.core.parsifal.learning.careful import Careful
from workbench.core.parsifal.learning.learner import Learner
from workbench.core.parsifal.learning.steps import REMOVED, TOO_HARD, WAITED, Change, Step
from workbench.core.parsifal.parser.interpreter import RuleBase
from workbench.core.parsifal.parser.parsing import Parser
from workbench.core.parsifal.parser.rejection import spoken
from workbench.core.parsifal.parser.state import (
    BUFFER_SIZE,
    State,
    apply,
    padded,
    snapshot,
    start,
    window,
)
from workbench.core.parsifal.parser.trees import Builder, Tree, built

_NEW = re.compile(r"\s*\bnew\b\s*")


@dataclass(frozen=True)
class Scene:
    """A parser state, and what is done in it. The last scene of a story has no action."""

    words: Sequence[str]
    done: tuple[Move, ...]  # the actions so far, from which the trees are built when they are asked for
    cells: tuple[Cell, ...]  # the readings of the three cells
    packet: str  # empty once the sentence is closed
    features: Features  # of the five cells, each as "place:feature"; see `by_place`
    action: str
    note: str
    rule: Rule | None = None  # the rule that fires, or that was made or merged here
    _checking: Iterable[Check] = field(default=(), compare=False)
    impasse: bool = False  # no rule took the right action
    trials: tuple[Trial, ...] = ()
    changes: tuple[Change, ...] = ()

    @cached_property
    def checks(self) -> tuple[Check, ...]:
        """Why each rule of the active packets fires or does not."""
        return tuple(self._checking)

    @cached_property
    def _built(self) -> Builder:
        return built(self.words, self.done)

    @cached_property
    def tree(self) -> Tree:
        """What hangs from the root so far."""
        return self._built.tree()

    @cached_property
    def stack(self) -> tuple[Tree, ...]:
        """The open nodes, outermost first. An open NP, PP or AP is not yet in `tree`."""
        return self._built.stack()

    @cached_property
    def buffer(self) -> tuple[Tree, ...]:
        """What the buffer holds, up to three cells. A word has no label until it is attached."""
        return self._built.buffer(BUFFER_SIZE)

    @cached_property
    def upcoming(self) -> tuple[str, ...]:
        """The words that have not yet entered the buffer."""
        return tuple(each.word for each in self._built.buffer()[BUFFER_SIZE:])

    @cached_property
    def held(self) -> tuple[Tree, ...]:
        """Words set aside by an attention shift."""
        return self._built.held()


@dataclass(frozen=True)
class Story:
    sentence: str
    scenes: tuple[Scene, ...]  # none if the parser never began, as with an unknown word
    accepted: bool
    tree: Tree | None
    reason: str  # the step's note, or why a typed sentence was rejected


def by_place(features: Features) -> dict[str, list[str]]:
    """Group the features of a pattern or a snapshot by cell, in the order of `PLACES`."""
    pairs = [feature.split(":", 1) for feature in in_order(features)]
    return {place: [name for where, name in pairs if where == place] for place in PLACES}


def story_of_sentence(parser: Parser, sentence: str | Sentence) -> Story:
    """Tell how the parser deals with a typed sentence, learning nothing."""
    parse = parser.parse(sentence)
    if parse.state is None:
        return Story(parse.sentence, (), False, None, parse.reason)
    narrator = _Narrator(parser.rules, parse.words, parse.cells)
    scenes = narrator.scenes(parse.force, [move for move, _ in parse.firings], f"Rejected {parse.reason}.")
    return Story(parse.sentence, tuple(scenes), parse.accepted, parse.tree, parse.reason)


def story_of_step(document: ParsifalDocument, steps: Sequence[Step], index: int) -> Story:
    """Tell what happened in `steps[index]`, by retracing its derivation with the rules before it."""
    step = steps[index]
    sentence = document.training[step.sentence]
    before, after = (document.grammar_at(steps, position) for position in (index, index + 1))
    # The derivation may rest on words and parameters that this very sentence taught.
    learner = document.learner(replace(after, rules=before.rules))
    heard = learner.words.hear(sentence)
    if isinstance(learner, Careful):
        untagged = [learner.parser.lexicon.cell(word) for word in heard.words]
        heard = heard._replace(cells=untagged, tagged=False)
        words = padded(learner.words.with_guesses(heard, new_uses=False))
    else:  # The 1981 learner sets its parameters on the way.
        learner.sides = {each.name: each.before for each in before.parameters}
        words = with_one_category(learner.words.with_guesses(heard, new_uses=False))
    if step.path:
        trail = follow(
            learner.rules.licences,
            start(step.force),
            words,
            len(step.path),
            lambda at, move: _same_key(move.key, step.path[at]),
        )
        moves, force = [move for _, move in trail], step.force
    else:
        parse = learner.parser.attempt(sentence.text, heard.words, words)
        moves, force = [move for move, _ in parse.firings], parse.force
    narrator = _Narrator(learner.rules, heard.words, words, learner, step)
    scenes = tuple(narrator.scenes(force, moves, step.note))
    finished = not scenes[-1].packet
    accepted = finished and step.outcome not in (WAITED, TOO_HARD)
    return Story(sentence.text, scenes, accepted, scenes[-1].tree if finished else None, step.note)


def _same_key(now: str, then: str) -> bool:
    """A frame that was new when the sentence was heard has since been entered in the lexicon."""
    return _NEW.sub("", now) == _NEW.sub("", then)


class _Narrator:
    """Takes a derivation move by move, and makes the step's changes to the rules as it reaches them."""

    def __init__(
        self,
        rules: RuleBase,
        words: Sequence[str],
        cells: tuple[Cell, ...],
        learner: Learner | None = None,
        step: Step | None = None,
    ) -> None:
        self._rules, self._cells, self._learner, self._step = rules, cells, learner, step
        self._words, self._builder = words, Builder(words)
        self._done: tuple[Move, ...] = ()

    def scenes(self, force: str, moves: Sequence[Move], ending: str) -> Iterator[Scene]:
        state = start(force)
        for at, move in enumerate(moves):
            yield self._scene(state, move, at, "")
            if (after := apply(state, move, self._cells)) is None:
                break
            self._builder.take(move)
            self._done += (move,)
            state = after
        accepted = "Accepted: the buffer is empty and every node is closed."
        yield self._scene(state, None, -1, ending if state.node or self._step else accepted)

    def _scene(self, state: State, move: Move | None, at: int, note: str) -> Scene:
        cells, waiting = window(state, self._cells), self._builder.buffer(2)
        view = self._words, self._done, cells
        changes = tuple(each for each in self._step.changes if each.at == at) if self._step else ()
        if state.node is None:
            return Scene(*view, "", frozenset(), "", note, changes=changes)
        seen = snapshot(state, cells)
        fired = self._fired(state, move)
        rule = fired[1] if fired and move and fired[0].key == move.key else None
        checks: Iterable[Check] = check_rules(self._rules, state, self._cells, fired[1] if fired else None)
        if (
            self._step
        ):  # Its changes are about to be made. Other rules can be checked when they are looked at.
            checks = tuple(checks)
        impasse = rule is None
        trials = (
            tuple(list_trials(self._learner, state, self._cells, move)) if impasse and self._learner else ()
        )
        for change in changes:
            if change.what == REMOVED:
                self._rules.remove(change.rule.number)
            else:
                self._rules.put(change.rule)
                if impasse and move and change.rule.key == move.key:
                    rule = change.rule
        if move:
            note = _narration(move, waiting, impasse and bool(self._step), fired[1] if fired else None)
        action = move.action if move else ""
        return Scene(*view, packet_of(state.node), seen, action, note, rule, checks, impasse, trials, changes)

    def _fired(self, state: State, move: Move | None) -> tuple[Move, Rule] | None:
        """Find the rule that fires or, where only later rules are lacking, the rule for the move taken."""
        fired = self._rules.fire(state, self._cells)
        if fired is None and move and move.key in self._rules.by_key:
            return self._rules.best([move], snapshot(state, window(state, self._cells)))
        return fired


def _narration(move: Move, waiting: Sequence[Tree], impasse: bool, fired: Rule | None) -> str:
    """Say what a move does. `waiting` holds what is in the first two cells."""
    first, second, *_ = (*map(spoken, waiting), "", "")
    done = {
        Op.ATTACH: f"Attach “{first}” to the {move.node.cat} as {move.slot}.",
        Op.OPEN: f"Open {move.action.removeprefix('open ')}.",
        Op.SHIFT: f"Set “{first}” aside and build the NP that begins at “{second}”.",
        Op.SWITCH: f"Switch “{first}” and “{second}”.",
        Op.INSERT: f"Insert the understood subject {move.slot}.",
        Op.TRACE: "Insert a trace of the " + ("subject." if move.slot == "NP" else "fronted phrase."),
        Op.CLOSE: f"Close the {move.node.cat}"
        + (" and drop it into the buffer." if move.cell.readings else "."),
    }[move.op]
    if not impasse:
        return done
    return (
        f"Rule {fired.number} would {fired.action}, which is wrong here. {done}"
        if fired
        else f"No rule fires. {done}"
    )
