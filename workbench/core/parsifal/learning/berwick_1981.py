"""The acquisition procedure of Berwick (1981), section 4.

The learner parses a grammatical sentence with the rules that it has. When no rule can fire, it makes
a single new rule:

1. It tries to attach the first item in the buffer, as far as the X-bar conventions allow.
2. Failing that, it tries to switch the first two cells, then to insert a lexical item, then a trace.
3. The first action that works becomes the action of the new rule, and the parser's present state
   becomes its pattern.
4. If a rule with the same action is already in the same packet, the two are merged.

Acquisition may not call itself: an action works only if it needs no second new rule. If none works, the
rest of the sentence is ignored. The learner never backs up.

Here, unlike in the paper, opening a phrase, shifting attention and closing a phrase need rules too, and
rules are merged only if they are for the same item. `docs/algorithms.md` lists every departure.
"""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import pairwise

from workbench.core.parsifal.grammar.features import END, Cell
from workbench.core.parsifal.grammar.licences import Licences, licences_of, lookahead, packet_of
from workbench.core.parsifal.grammar.nodes import Move, Op, Side
from workbench.core.parsifal.grammar.rules import DEFAULT_PRIORITY, Parameter
from workbench.core.parsifal.grammar.sentences import force_of
from workbench.core.parsifal.learning.learner import Learner, Result
from workbench.core.parsifal.learning.steps import LEARNED, PARSED, TOO_HARD
from workbench.core.parsifal.learning.word_learning import Heard
from workbench.core.parsifal.parser.interpreter import RuleBase
from workbench.core.parsifal.parser.state import (
    State,
    apply,
    initial_pattern,
    moves_at,
    padded,
    snapshot,
    start,
    window,
)

GIVEN = Parameter("subject", before=True)  # S → NP VP, as in section 5.1 of the paper

ORDER_OF_ACTIONS = (
    Op.ATTACH,  # the paper's attach,
    Op.OPEN,  # which may first have to open the phrase that the item belongs in
    Op.SHIFT,  # the attention shift of note 16, which builds the NP that a switch needs
    Op.SWITCH,  # the paper's switch
    Op.INSERT,  # the paper's insertion of a lexical item
    Op.TRACE,  # the paper's insertion of a trace
    Op.CLOSE,  # only when nothing more can be done in the phrase
)
TRANSFORMATIONS = (Op.SWITCH, Op.INSERT, Op.TRACE)

# Closing a phrase is the last resort, and a function word outranks a content word of the same spelling.
_PRIORITIES = {"close": 30, "trace wh": 40, "open PP": 55}
_PRIORITIES |= dict.fromkeys(("attach aux", "attach det", "shift attention", "switch"), 60)
# For each kind of dependent, the categories in the second cell which show that its head is still to come.
_HEADS = {"object": {"V"}, "auxiliary": {"V", "Aux"}, "determiner": {"N", "Adj"}, "adjective": {"N", "Adj"}}


class Berwick1981(Learner):
    def learn_from(self, index: int, heard: Heard) -> Result:
        """Parse a sentence from left to right, and acquire a rule wherever none fires."""
        words = with_one_category(self.words.with_guesses(heard, new_uses=False))
        force = force_of(heard.text) or "."
        state: State | None = start(force)
        moves: list[Move] = []
        used: list[int] = []
        while state and state.node:
            if firing := self.rules.fire(state, words):
                move, number = firing[0], firing[1].number
            elif acquired := self._acquire(state, words, len(moves)):
                move, number = acquired, self.general[acquired.key]
            else:
                break
            moves.append(move)
            used.append(number)
            state = apply(state, move, words)
        if state is None or state.node:
            where = f" in the packet “{packet_of(state.node)}”" if state and state.node else ""
            kept = f" Kept: {self.summary()}." if self.summary() else ""
            note = f"Too hard: no single new rule gets past the impasse{where}.{kept}"
            return Result(TOO_HARD, note, force, moves, used)
        self.words.learn(index, heard, moves, cautious=False)
        if news := self.summary():
            return Result(LEARNED, f"Learned: {news}.", force, moves, used)
        return Result(PARSED, "Parsed.", force, (), used)

    def impasse(self, words: tuple[Cell, ...]) -> "Impasse":
        return Impasse(licences_of("1981", self.revisions), self.rules, self.sides, words)

    def _acquire(self, state: State, words: tuple[Cell, ...], at: int) -> Move | None:
        """Make one rule for a state in which none fires. Return its move, or None if no action works."""
        move = self.impasse(words).first_that_works(state)
        if move is None:
            return None
        description = snapshot(state, window(state, words))
        existing = self.general_rule(move)
        if existing is None:
            priority = _PRIORITIES.get(move.action, DEFAULT_PRIORITY)
            self.add_rule(move, initial_pattern(description), at, priority=priority)
        elif existing.active:
            self.merge(existing, description, at)
        else:  # The user has switched this rule off.
            return None
        if move.side:  # The attachment fixes a base rule, such as VP → V NP.
            self.sides.setdefault(move.side.parameter, move.side.before)
        return move


@dataclass(frozen=True)
class Impasse:
    """The search for an action where no rule fires. It looks no further than the three cells."""

    licences: Licences
    rules: RuleBase
    sides: Mapping[str, bool]  # the base parameters set so far
    words: tuple[Cell, ...]

    def trials(self, state: State) -> Iterator[tuple[Move, str]]:
        """Try the actions in the paper's order. Yield each with its objection, until one has none."""
        possible = moves_at(self.licences, state, self.words)
        for op in ORDER_OF_ACTIONS:
            for move in possible:
                if move.op is op:
                    objection = self._objection(state, move)
                    yield move, objection
                    if not objection:
                        return

    def first_that_works(self, state: State) -> Move | None:
        return next((move for move, objection in self.trials(state) if not objection), None)

    def _objection(self, state: State, move: Move) -> str:
        """Say why an action does not work, or return "" if it does."""
        if self._misplaced(state, move):
            return "the X-bar conventions do not allow it here"
        if move.side and (objection := self._against_base_rules(state, move.side)):
            return objection
        after = apply(state, move, self.words)
        if after is None:
            return "the buffer has only three cells"
        if move.op is Op.OPEN and not self._can_begin(after):
            return "the first cell cannot begin that phrase"
        return self._needs_another_rule(move, after) if move.op in TRANSFORMATIONS else ""

    def _needs_another_rule(self, transformation: Move, after: State) -> str:
        """Apply the ban on recursion: after a transformation, a known rule must attach the first cell."""
        attachment = self.first_that_works(after)
        known = (rule.action for rule in self.rules.rules.values() if rule.active)
        if attachment is None or attachment.action not in known:
            return "no known rule could then attach the first cell, and acquisition may not call itself"
        if transformation.op is Op.INSERT:
            attached = apply(after, attachment, self.words)
            if not (attached and self._can_begin(attached)):
                return "the first cell could not follow it"
        return ""

    def _misplaced(self, state: State, move: Move) -> bool:
        """Tell whether the buffer shows that the first cell belongs elsewhere than this move attaches it."""
        assert state.node is not None
        node, reading, second = state.node, move.reading, window(state, self.words)[1]
        if reading is None:
            return False
        if reading.cat == "NP" and lookahead(second).adposition and node.cat == "VP" and not node.head:
            return self.sides.get("adposition", True)  # It is the object of the postposition.
        if move.action in ("attach V", "attach aux") and not node.outer_verb and node.kind in ("fin", "imp"):
            # The outermost verb must have the form that the clause needs, unless an auxiliary follows it.
            if node.kind == "fin":
                right_form = reading.form in ("fin", "")
            else:
                do_support = reading.cls == "do" and reading.form == "fin"
                right_form = reading.form in ("bare", "imp", "") or do_support
            auxiliary_follows = any(each.cat == "Aux" for each in second.readings)
            return not (right_form or (auxiliary_follows and not self.sides.get("auxiliary")))
        if move.action == "attach subj":
            return reading.wh and not self.sides.get("object")  # A wh-phrase goes to the front.
        return move.action in ("attach pred", "attach ap") and not node.outer_verb

    def _against_base_rules(self, state: State, side: Side) -> str:
        """Object to an order that a base rule forbids, or that the cells do not settle.

        As in section 5.1, a base rule is fixed only when one expansion of the X-bar schema fits.
        """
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
            verb_is_last = head_follows and not third.readings
            clear = verb_is_last and not state.node.outer_verb and state.node.kind == "fin"
        else:
            clear = heads is None or head_follows == side.before
        ambiguous = len({each.cat for each in first.readings}) > 1 and side.parameter != "complementizer"
        # A word whose category is a guess takes the one that its position gives it.
        if clear and (first.costs or not ambiguous):
            return ""
        return "more than one expansion of the X-bar schema fits"

    def _can_begin(self, state: State) -> bool:
        """Tell whether the first cell is what a phrase just opened would begin with."""
        assert state.node is not None
        move = self.first_that_works(state)
        if move is None or state.node.cat != "VP" or move.op is not Op.OPEN:
            return move is not None
        # A VP begins with another phrase only if objects precede the verb, or may yet turn out to.
        return self.sides.get("object", state.node.kind == "fin" and move.action == "open NP")


def with_one_category(cells: Sequence[Cell]) -> tuple[Cell, ...]:
    """Resolve the ambiguities that the paper's words lack, and pad the cells.

    “Have” is taken for an auxiliary, and “which” before a noun for a determiner.
    """
    resolved = []
    for cell, following in pairwise((*cells, END)):
        cats = {each.cat for each in cell.readings}
        noun_follows = any(each.core in ("N", "N mass", "Adj") for each in following.readings)
        dropped = "V" if "Aux" in cats else "N" if "Det" in cats and noun_follows else ""
        kept = tuple(each for each in cell.readings if each.cat != dropped)
        resolved.append(cell if cell.costs else Cell(kept, cell.name))
    return padded(resolved)
