"""For one state of the parser: why each rule fires or not, and why each action tried holds or not."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from workbench.core.parsifal.grammar.features import Cell
from workbench.core.parsifal.grammar.licences import packet_of
from workbench.core.parsifal.grammar.nodes import Move, Node, Op
from workbench.core.parsifal.grammar.rules import Features, Rule, in_order
from workbench.core.parsifal.learning.berwick_1981 import TRANSFORMATIONS, Berwick1981
from workbench.core.parsifal.learning.careful import Careful
from workbench.core.parsifal.learning.learner import Learner
from workbench.core.parsifal.parser.interpreter import RuleBase
from workbench.core.parsifal.parser.rejection import described, why_incomplete
from workbench.core.parsifal.parser.state import State, apply, moves_at, snapshot, window

_CONCEIVABLE = 8  # the most that a rival derivation may cost and still be mentioned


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


def check_rules(
    rules: RuleBase, state: State, words: tuple[Cell, ...], fired: Rule | None
) -> Iterator[Check]:
    """Check every rule of the active packets: first the one that fired, then the others that are licensed."""
    assert state.node is not None
    cells = window(state, words)
    seen = snapshot(state, cells)
    possible = moves_at(rules.licences, state, words)
    licensed = {each.key for each in possible}
    viable = {each.key for each in rules.candidates(state, words)}
    packets = {packet_of(state.node), f"{state.node.cat} end", *(each.packet for each in possible)}
    in_packets = [each for each in rules.rules.values() if each.packet in packets]
    for rule in sorted(in_packets, key=lambda each: (each != fired, each.key not in licensed)):
        missing = rule.pattern - seen
        lacks = ", ".join(in_order(missing))
        if rule == fired and missing:
            why = f"no pattern matches, and this one is nearest: it lacks only {lacks}"
        elif rule == fired:
            why = "it matches"
        elif rule.disabled:
            why = "it is disabled"
        elif rule.key in rules.disabled_keys:
            why = "the rule that it refines is disabled"
        elif rule.provisional:
            why = "it is provisional until a second sentence needs it"
        elif rule.key not in licensed:
            why = _why_unlicensed(rule, state.node, cells[0], possible)
        elif missing:
            why = f"its pattern needs {lacks}"
        elif rule.key not in viable or fired is None:
            why = "no rule could take the next cell after it"
        else:
            why = f"rule {fired.number} outranks it (priority {fired.priority} against {rule.priority})"
        yield Check(rule, rule == fired, why, missing)


def _item(item: str) -> str:
    return f"[{item}]" if item else "the plain case"


def _why_unlicensed(rule: Rule, node: Node, first: Cell, possible: Sequence[Move]) -> str:
    other_items = [each.item for each in possible if each.action == rule.action]
    if rule.action == "close":
        if other_items:
            return f"it closes {_item(rule.item)}, and this node is {_item(other_items[0])}"
        return why_incomplete(node)
    if other_items:
        return f"it is for {_item(rule.item)}, not {_item(other_items[0])}"
    if first.readings:
        return f"it cannot be done with {described(first)} in the first cell"
    return "the buffer is empty"


def list_trials(
    learner: Learner, state: State, words: tuple[Cell, ...], taken: Move | None
) -> Iterator[Trial]:
    """List what a learner tried at an impasse. `taken` is the move that it chose, if any."""
    if all(each.op is not Op.ATTACH for each in moves_at(learner.rules.licences, state, words)):
        first = window(state, words)[0]
        no_place = f"X-bar theory has no place for {described(first)} here"
        yield Trial("attach", False, no_place if first.readings else "the buffer is empty")
    if isinstance(learner, Careful):
        yield from _careful_trials(learner, state, words, taken)
    elif isinstance(learner, Berwick1981):
        yield from _trials_of_1981(learner, state, words)


def _trials_of_1981(learner: Berwick1981, state: State, words: tuple[Cell, ...]) -> Iterator[Trial]:
    for move, objection in learner.impasse(words).trials(state):
        transforms = move.op in TRANSFORMATIONS
        success = "a known rule can now attach the first cell" if transforms else "X-bar theory allows it"
        yield Trial(move.action, not objection, objection or success)
        if not objection and move.side:  # The later impasses of the sentence were met with this value set.
            learner.sides.setdefault(move.side.parameter, move.side.before)


def _careful_trials(
    learner: Careful, state: State, words: tuple[Cell, ...], taken: Move | None
) -> Iterator[Trial]:
    for move in {each.key: each for each in moves_at(learner.rules.licences, state, words)}.values():
        action = f"{move.action} [{move.item}]" if move.item else move.action
        if taken and move.key == taken.key:
            yield Trial(action, True, "it leads to the simplest analysis of the whole sentence")
            continue
        after = apply(state, move, words)
        if learner.deriver.cost(move) == math.inf:
            why = "no known rule could follow it, and acquisition may not call itself"
        elif move.side and learner.sides.get(move.side.parameter, move.side.before) != move.side.before:
            why = f"it goes against the parameter for the {move.side.parameter}"
        elif after and learner.deriver.cheapest([after], words, _CONCEIVABLE):
            why = "the sentence could be finished, but only with newer or more marked steps"
        else:
            why = "the sentence could not be finished after it"
        yield Trial(action, False, why)
