"""Parsifal's control loop: find the rule that matches, fire it, and never back up."""

from collections.abc import Sequence

from workbench.core.parsifal.grammar.features import END, Cell
from workbench.core.parsifal.grammar.licences import Lookahead, licensed, lookahead
from workbench.core.parsifal.grammar.nodes import Move, Node, Op
from workbench.core.parsifal.grammar.rules import Rule
from workbench.core.parsifal.parser.state import Features, State, apply, snapshot, start, window

Firing = tuple[Move, Rule]
_REMEMBERED = 100_000  # answers in each cache, so that a long corpus cannot fill the memory


def _set_aside(cells: tuple[Cell, ...]) -> bool:
    """Whether a word that an attention shift put back in the buffer is still waiting."""
    return any(each.readings[0].cat not in ("NP", "PP", "AP") and not each.readings[0].null for each in cells)


class RuleBase:
    """Rules indexed by key. Only a learner changes one."""

    def __init__(self, rules: Sequence[Rule], nearest: bool) -> None:
        self.nearest = nearest
        self.rules: dict[int, Rule] = {}
        self.by_key: dict[str, list[Rule]] = {}  # those in force
        self._choices: dict[tuple[Node | None, Cell, Lookahead], tuple[Move, ...]] = {}
        self._follows: dict[object, bool] = {}
        # To disable a rule is to disable the diagnostic rules that refine it.
        general = [rule for rule in rules if not rule.diagnostic]
        self.barred = {rule.key for rule in general if rule.disabled} - {
            rule.key for rule in general if rule.active
        }
        for rule in rules:
            self.put(rule)

    def put(self, rule: Rule) -> None:
        known = rule.key in self.by_key
        self._unlist(rule.number)
        self.rules[rule.number] = rule
        if rule.active and rule.key not in self.barred:
            listed = self.by_key.setdefault(rule.key, [])
            listed.append(rule)
            listed.sort(key=lambda each: (-each.priority, -len(each.pattern), each.number))
        if known != (rule.key in self.by_key):
            self._choices.clear()
            self._follows.clear()

    def remove(self, number: int) -> None:
        self._unlist(number)
        if self.rules.pop(number).key not in self.by_key:
            self._choices.clear()
            self._follows.clear()

    def _unlist(self, number: int) -> None:
        if (old := self.rules.get(number)) and old.active and old.key not in self.barred:
            self.by_key[old.key].remove(old)
            if not self.by_key[old.key]:
                del self.by_key[old.key]

    def choices(self, node: Node | None, first: Cell, second: Lookahead) -> tuple[Move, ...]:
        """The licensed moves that have rules. A phrase is opened only if the first cell can begin it."""
        found = self._choices.get((node, first, second))
        if found is None:
            moves = licensed(node, first, second)
            found = tuple(
                each for each in moves if each.key in self.by_key and self._leads_on(each, first, second)
            )
            if len(self._choices) > _REMEMBERED:
                self._choices.clear()
            self._choices[node, first, second] = found
        return found

    def _leads_on(self, move: Move, first: Cell, second: Lookahead) -> bool:
        if move.op is Op.OPEN and move.child:
            return bool(self.choices(move.child, first, second))
        if move.op in (Op.INSERT, Op.TRACE):
            return any(
                self.choices(each.node, first, second)
                for each in self.choices(move.node, move.cell, Lookahead())
            )
        return True

    def candidates(self, state: State, words: tuple[Cell, ...]) -> Sequence[Move]:
        """The choices, less those after which there are no rules for the rest of the first two cells."""
        first, second, _ = window(state, words)
        moves = self.choices(state.node, first, lookahead(second))
        if len(moves) < 2 or not self.nearest:
            return moves
        horizon = state.position + max(0, 2 - len(state.cells))
        viable = [each for each in moves if self._goes_on(apply(state, each, words), words, horizon)]
        # If the sentence is bound to fail, taking what can be taken lets it fail at the word to blame.
        return viable or [each for each in moves if each.op is Op.ATTACH] or moves

    def _goes_on(self, state: State | None, words: tuple[Cell, ...], horizon: int) -> bool:
        """Whether the open nodes have rules for the words up to `horizon`, and for a full stop just after.

        These are the FIRST and FOLLOW sets of a predictive parser. Nothing is built, and the third
        cell is the last that is looked at.
        """
        if state is None or state.node is None:
            return state is not None
        position, cells = state.position, state.cells
        if position > horizon or (
            position == horizon and words[position] is not END and not _set_aside(cells)
        ):
            return True
        question = (state.node, state.stack, cells, words[position:horizon], lookahead(words[horizon]))
        if (answer := self._follows.get(question)) is None:
            first, second, _ = window(state, words)
            answer = False
            for move in self.choices(state.node, first, lookahead(second)):
                if answer := self._goes_on(apply(state, move, words), words, horizon):
                    break
            if len(self._follows) > _REMEMBERED:
                self._follows.clear()
            self._follows[question] = answer
        return answer

    def best(self, moves: Sequence[Move], seen: Features) -> Firing | None:
        """The matching rule of highest priority, or failing that the rule with the nearest pattern."""
        best, best_rank = None, (-1000, 0, 0)
        for move in moves:
            for rule in self.by_key[move.key]:
                if rule.pattern <= seen:
                    rank = (0, rule.priority, len(rule.pattern))
                elif self.nearest and not rule.diagnostic:
                    rank = (-len(rule.pattern - seen), rule.priority, 0)
                else:
                    continue
                if rank > best_rank:
                    best, best_rank = (move, rule), rank
        return best

    def fire(self, state: State, words: tuple[Cell, ...]) -> Firing | None:
        moves = self.candidates(state, words)
        if len(moves) == 1 and self.nearest:
            rules = self.by_key[moves[0].key]
            if len(rules) == 1 and not rules[0].diagnostic:
                return moves[0], rules[0]
        return self.best(moves, snapshot(state, window(state, words))) if moves else None

    def run(self, words: tuple[Cell, ...], force: str) -> tuple[list[Firing], State]:
        """Parse padded words as far as the rules go. The last state has no node if they were accepted."""
        state = start(force)
        firings = []
        while state.node is not None:
            firing = self.fire(state, words)
            if firing is None or (after := apply(state, firing[0], words)) is None:
                break
            firings.append(firing)
            state = after
        return firings, state
