"""The learner of Berwick (1981): one new rule at each impasse, and no backing up."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import pairwise

from workbench.core.parsifal.grammar.features import END, Cell
from workbench.core.parsifal.grammar.licences import lookahead, packet_of
from workbench.core.parsifal.grammar.nodes import Move, Op, Side
from workbench.core.parsifal.grammar.rules import Parameter
from workbench.core.parsifal.grammar.sentences import force_of
from workbench.core.parsifal.learning.learner import Learner, Result
from workbench.core.parsifal.learning.steps import LEARNED, PARSED, TOO_HARD
from workbench.core.parsifal.learning.word_learning import Heard
from workbench.core.parsifal.parser.interpreter import RuleBase
from workbench.core.parsifal.parser.state import (
    State,
    apply,
    moves_at,
    padded,
    salient,
    snapshot,
    start,
    window,
)

GIVEN = Parameter("subject", True)  # S → NP VP, as in section 5.1 of the paper
TRANSFORMATIONS = (Op.SWITCH, Op.INSERT, Op.TRACE)

_MARKED = 1.0
# What the paper leaves for later work, or never mentions.
_BEYOND = {
    *("attach V2", "attach conj", "attach and", "attach aside", "attach noun", "insert pro"),
    *("open S rel", "open S adv", "open S tag", "open S run-on"),
}
# Closing a phrase is the last resort, and a function word outranks a content word of the same spelling.
_PRIORITIES = {"close": 30, "trace wh": 40, "open PP": 55}
_PRIORITIES |= dict.fromkeys(("attach aux", "attach det", "shift attention", "switch"), 60)
_HEADS = {"object": {"V"}, "auxiliary": {"V", "Aux"}, "determiner": {"N", "Adj"}, "adjective": {"N", "Adj"}}


@dataclass(frozen=True)
class Impasse:
    """The tests that the learner puts an action to. They look no further than the three cells."""

    rules: RuleBase
    sides: Mapping[str, bool]
    words: tuple[Cell, ...]

    def trials(self, state: State) -> Iterator[tuple[Move, str]]:
        """The actions tried, in the paper's order, each with why it failed; the last may hold."""
        for move in moves_at(state, self.words):
            objection = self._objection(state, move)
            yield move, objection
            if not objection:
                return

    def action(self, state: State) -> Move | None:
        return next((move for move, objection in self.trials(state) if not objection), None)

    def _objection(self, state: State, move: Move) -> str:
        if move.action in _BEYOND or (move.op in (Op.SHIFT, Op.SWITCH) and move.item == "V"):
            return "it is not among the paper's schemas"
        if move.cost >= _MARKED or self._misplaced(state, move):
            return "the X-bar conventions do not allow it here"
        if move.side and (objection := self._against_base(state, move.side)):
            return objection
        after = apply(state, move, self.words)
        if after is None:
            return "the buffer has only three cells"
        if move.op is Op.OPEN and not self._begins(after):
            return "the first cell cannot begin that phrase"
        if move.op in TRANSFORMATIONS:
            attachment = self.action(after)
            known = (rule.action for rule in self.rules.rules.values() if rule.active)
            if attachment is None or attachment.action not in known:
                return "no known rule could then attach the first cell, and acquisition may not call itself"
            placed = apply(after, attachment, self.words)
            if move.op is Op.INSERT and not (placed and self._begins(placed)):
                return "the first cell could not follow it"
        return ""

    def _misplaced(self, state: State, move: Move) -> bool:
        assert state.node is not None
        node, reading, second = state.node, move.reading, window(state, self.words)[1]
        if reading is None:
            return False
        if reading.cat == "NP" and lookahead(second).adposition and node.cat == "VP" and not node.head:
            return self.sides.get("adposition", True)  # it is the object of the postposition
        if move.action in ("attach V", "attach aux") and not node.outer_verb and node.kind in ("fin", "imp"):
            auxiliary_follows = not self.sides.get("auxiliary") and any(
                each.cat == "Aux" for each in second.readings
            )
            wanted = ("fin", "") if node.kind == "fin" else ("bare", "imp", "", "fin" * (reading.cls == "do"))
            return reading.form not in wanted and not auxiliary_follows
        if move.action == "attach subj":
            return reading.wh and not self.sides.get("object")  # a wh-phrase goes to the front
        return move.action in ("attach pred", "attach ap") and not node.outer_verb

    def _against_base(self, state: State, side: Side) -> str:
        """A base rule is fixed only when the cells fit one expansion of the X-bar schema and no other."""
        assert state.node is not None
        if side.parameter in self.sides:
            settled = Parameter(side.parameter, self.sides[side.parameter])
            return "" if settled.before == side.before else f"the base rules already put {settled}"
        first, second, third = window(state, self.words)
        heads = _HEADS.get(side.parameter)
        head_follows = heads is not None and any(each.cat in heads for each in second.readings)
        if side.parameter == "adposition":
            clear = not side.before or not lookahead(third).nominal
        elif side.parameter == "clause":
            clear = side.before == self.sides.get("object")
        elif side.parameter == "object" and side.before:
            clear = (
                head_follows and not state.node.outer_verb and not third.readings and state.node.kind == "fin"
            )
        else:
            clear = heads is None or head_follows == side.before
        one_category = len({each.cat for each in first.readings}) < 2 or side.parameter == "complementizer"
        return (
            ""
            if clear and (one_category or first.costs)
            else "more than one expansion of the X-bar schema fits"
        )

    def _begins(self, state: State) -> bool:
        """Whether the first cell is what a phrase just opened would begin with."""
        assert state.node is not None
        move = self.action(state)
        if move is None or state.node.cat != "VP" or move.op is not Op.OPEN:
            return move is not None
        return self.sides.get("object", state.node.kind == "fin" and move.action == "open NP")


def as_heard(cells: Sequence[Cell]) -> tuple[Cell, ...]:
    """The paper's words have one category: “have” is an auxiliary, and “which” before a noun a determiner."""
    heard = []
    for cell, following in pairwise((*cells, END)):
        cats = {each.cat for each in cell.readings}
        noun_follows = any(each.core in ("N", "N mass", "Adj") for each in following.readings)
        dropped = "V" if "Aux" in cats else "N" if "Det" in cats and noun_follows else ""
        kept = tuple(each for each in cell.readings if each.cat != dropped)
        heard.append(cell if cell.costs else Cell(kept, cell.name))
    return padded(heard)


class Classic(Learner):
    def learn_from(self, index: int, heard: Heard) -> Result:
        words = as_heard(self.vocabulary.widened(heard, stretch=False))
        force = force_of(heard.text) or "."
        state: State | None = start(force)
        moves: list[Move] = []
        used = []
        while state and state.node:
            firing = self.rules.fire(state, words)
            move = firing[0] if firing else self._acquire(state, words, len(moves))
            if move is None:
                break
            moves.append(move)
            used.append(firing[1].number if firing else self.general[move.key])
            state = apply(state, move, words)
        if state is None or state.node:
            where = f" in the packet “{packet_of(state.node)}”" if state and state.node else ""
            kept = f" Kept: {self.summary()}." if self.summary() else ""
            note = f"Too hard: no single new rule gets past the impasse{where}.{kept}"
            return Result(TOO_HARD, note, force, moves, used)
        self.vocabulary.learn(index, heard, moves, cautious=False)
        if news := self.summary():
            return Result(LEARNED, f"Learned: {news}.", force, moves, used)
        return Result(PARSED, "Parsed.", force, (), used)

    def _acquire(self, state: State, words: tuple[Cell, ...], at: int) -> Move | None:
        move = Impasse(self.rules, self.sides, words).action(state)
        if move is None:
            return None
        seen = snapshot(state, window(state, words))
        if (number := self.general.get(move.key)) is None:
            self.add_rule(move, salient(seen), at, priority=_PRIORITIES.get(move.action, 50))
        elif not self.rules.rules[number].active:
            return None
        elif not self.rules.rules[number].pattern <= seen:
            self.merge(self.rules.rules[number], seen, at)
        if move.side:
            self.sides.setdefault(move.side.parameter, move.side.before)
        return move
