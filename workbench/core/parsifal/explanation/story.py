"""The action-by-action story of one sentence, recomputed on demand for the inspector."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

from workbench.core.parsifal.document import ParsifalDocument
from workbench.core.parsifal.grammar.features import Cell
from workbench.core.parsifal.grammar.licences import packet_of
from workbench.core.parsifal.grammar.nodes import Move, Op
from workbench.core.parsifal.grammar.rules import Rule, in_order
from workbench.core.parsifal.grammar.sentences import Sentence
from workbench.core.parsifal.learning import berwick_1981 as classic
from workbench.core.parsifal.learning.careful import Careful
from workbench.core.parsifal.learning.learner import Learner
from workbench.core.parsifal.learning.search import cheapest, follow
from workbench.core.parsifal.learning.steps import REMOVED, TOO_HARD, WAITED, Change, Step
from workbench.core.parsifal.parser.interpreter import RuleBase
from workbench.core.parsifal.parser.parsing import Parser
from workbench.core.parsifal.parser.rejection import described, lack
from workbench.core.parsifal.parser.state import (
    PLACES,
    Features,
    State,
    apply,
    moves_at,
    padded,
    snapshot,
    start,
    window,
)
from workbench.core.parsifal.parser.trees import Builder, Tree, built


@dataclass(frozen=True)
class Check:
    """One rule of the active packet, laid against the state."""

    rule: Rule
    fires: bool
    why: str  # why it does not fire; for the one that does, how it matches
    missing: Features = frozenset()  # features of its pattern that the state lacks


@dataclass(frozen=True)
class Trial:
    """An action that the learner tried at an impasse."""

    action: str
    held: bool
    why: str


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
    checks: tuple[Check, ...] = ()
    impasse: bool = False  # no rule took the right action
    trials: tuple[Trial, ...] = ()
    changes: tuple[Change, ...] = ()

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
        """Up to three cells. A word has no label until it is attached."""
        return self._built.buffer(3)

    @cached_property
    def upcoming(self) -> tuple[str, ...]:
        return tuple(each.word for each in self._built.buffer()[3:])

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
    """A pattern or a snapshot, cell by cell, in the order of `state.PLACES`."""
    pairs = [feature.split(":", 1) for feature in in_order(features)]
    return {place: [name for where, name in pairs if where == place] for place in PLACES}


def story_of_sentence(parser: Parser, sentence: str | Sentence) -> Story:
    parse = parser.parse(sentence)
    if parse.state is None:
        return Story(parse.sentence, (), False, None, parse.reason)
    teller = _Teller(parser.rules, parse.words, parse.cells)
    scenes = teller.scenes(parse.force, [move for move, _ in parse.firings], f"Rejected {parse.reason}.")
    return Story(parse.sentence, tuple(scenes), parse.accepted, parse.tree, parse.reason)


def story_of_step(document: ParsifalDocument, steps: Sequence[Step], index: int) -> Story:
    """What happened in `steps[index]`."""
    step = steps[index]
    sentence = document.training[step.sentence]
    before, after = (document.grammar_at(steps, position) for position in (index, index + 1))
    learner = document.learner(type(before)(before.rules, after.parameters, after.words, before.nearest))
    heard = learner.vocabulary.hear(sentence)
    if isinstance(learner, Careful):
        heard = heard._replace(
            cells=[learner.parser.lexicon.cell(word) for word in heard.words], tagged=False
        )
    else:
        learner.sides = {each.name: each.before for each in before.parameters}
    cells = learner.vocabulary.widened(heard, stretch=False)
    words = padded(cells) if isinstance(learner, Careful) else classic.as_heard(cells)
    if step.path:
        moves = [
            move
            for _, move in follow(
                start(step.force), words, len(step.path), lambda at, move: move.key == step.path[at]
            )
        ]
        force = step.force
    else:
        parse = learner.parser.attempt(sentence.text, heard.words, words)
        moves, force = [move for move, _ in parse.firings], parse.force
    teller = _Teller(learner.rules, heard.words, words, learner, step)
    scenes = tuple(teller.scenes(force, moves, step.note))
    finished = not scenes[-1].packet
    accepted = finished and step.outcome not in (WAITED, TOO_HARD)
    return Story(sentence.text, scenes, accepted, scenes[-1].tree if finished else None, step.note)


class _Teller:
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
        checks = tuple(self._checks(state, seen, fired[1] if fired else None))
        impasse = rule is None
        trials = tuple(self._trials(state, move)) if impasse and self._learner else ()
        for change in changes:
            self._rules.remove(change.rule.number) if change.what == REMOVED else self._rules.put(change.rule)
            if impasse and move and change.rule.key == move.key and change.what != REMOVED:
                rule = change.rule
        if move:
            note = _narration(move, waiting, impasse and bool(self._step), fired[1] if fired else None)
        action = move.action if move else ""
        return Scene(*view, packet_of(state.node), seen, action, note, rule, checks, impasse, trials, changes)

    def _fired(self, state: State, move: Move | None) -> tuple[Move, Rule] | None:
        """What fires; or, where only later rules are lacking, the rule for the action that was taken."""
        fired = self._rules.fire(state, self._cells)
        if fired is None and move and move.key in self._rules.by_key:
            return self._rules.best([move], snapshot(state, window(state, self._cells)))
        return fired

    def _checks(self, state: State, seen: Features, fired: Rule | None) -> Iterator[Check]:
        assert state.node is not None
        cells = window(state, self._cells)
        possible = moves_at(state, self._cells)
        keys = {each.key for each in possible}
        viable = {each.key for each in self._rules.candidates(state, self._cells)}
        packets = {packet_of(state.node), f"{state.node.cat} end", *(each.packet for each in possible)}
        rules = [each for each in self._rules.rules.values() if each.packet in packets]
        for rule in sorted(rules, key=lambda each: (each != fired, each.key not in keys)):
            missing = rule.pattern - seen
            lacks = ", ".join(in_order(missing))
            if rule == fired:
                why = (
                    f"no pattern matches, and this one is nearest: it lacks only {lacks}"
                    if missing
                    else "it matches"
                )
            elif rule.key in self._rules.barred and not rule.disabled:
                why = "the rule that it refines is disabled"
            elif not rule.active:
                why = (
                    "it is disabled"
                    if rule.disabled
                    else "it is provisional until a second sentence needs it"
                )
            elif rule.key not in keys:
                why = _unlicensed(rule, state, cells[0], possible)
            elif missing:
                why = f"its pattern needs {lacks}"
            elif rule.key not in viable or fired is None:
                why = "no rule could take the next cell after it"
            else:
                why = f"rule {fired.number} outranks it (priority {fired.priority} against {rule.priority})"
            yield Check(rule, rule == fired, why, missing)

    def _trials(self, state: State, taken: Move | None) -> Iterator[Trial]:
        assert self._learner is not None
        possible = moves_at(state, self._cells)
        if all(each.op is not Op.ATTACH for each in possible):
            first = window(state, self._cells)[0]
            why = (
                f"X-bar theory has no place for {described(first)} here"
                if first.readings
                else "the buffer is empty"
            )
            yield Trial("attach", False, why)
        if isinstance(self._learner, Careful):
            yield from self._weighed(self._learner, state, possible, taken)
            return
        for move, objection in classic.Impasse(self._rules, self._learner.sides, self._cells).trials(state):
            transforms = move.op in classic.TRANSFORMATIONS
            success = "a known rule can now attach the first cell" if transforms else "X-bar theory allows it"
            yield Trial(move.action, not objection, objection or success)
            if not objection and move.side:
                self._learner.sides.setdefault(move.side.parameter, move.side.before)

    def _weighed(
        self, learner: Careful, state: State, possible: Sequence[Move], taken: Move | None
    ) -> Iterator[Trial]:
        for move in {each.key: each for each in possible}.values():
            action = f"{move.action} [{move.item}]" if move.item else move.action
            if taken and move.key == taken.key:
                yield Trial(action, True, "it leads to the simplest analysis of the whole sentence")
                continue
            after = apply(state, move, self._cells)
            if learner.price(move) == math.inf:
                why = "no known rule could follow it, and acquisition may not call itself"
            elif move.side and learner.sides.get(move.side.parameter, move.side.before) != move.side.before:
                why = f"it goes against the parameter for the {move.side.parameter}"
            elif after and cheapest([after], self._cells, learner.price, 8):
                why = "the sentence could be finished, but only with newer or more marked steps"
            else:
                why = "the sentence could not be finished after it"
            yield Trial(action, False, why)


def _item(item: str) -> str:
    return f"[{item}]" if item else "the plain case"


def _unlicensed(rule: Rule, state: State, first: Cell, possible: Sequence[Move]) -> str:
    assert state.node is not None
    alike = [each.item for each in possible if each.action == rule.action]
    if rule.action == "close":
        return (
            f"it closes {_item(rule.item)}, and this node is {_item(alike[0])}" if alike else lack(state.node)
        )
    if alike:
        return f"it is for {_item(rule.item)}, not {_item(alike[0])}"
    return (
        f"it cannot be done with {described(first)} in the first cell"
        if first.readings
        else "the buffer is empty"
    )


def _narration(move: Move, waiting: Sequence[Tree], impasse: bool, fired: Rule | None) -> str:
    first, second = (
        " ".join(leaf.word for leaf in each.walk() if leaf.word)
        for each in (*waiting, Tree(""), Tree(""))[:2]
    )
    done = {
        Op.ATTACH: f"Attach “{first}” to the {move.node.cat} as {move.slot}.",
        Op.OPEN: f"Open {move.action[5:]}.",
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
