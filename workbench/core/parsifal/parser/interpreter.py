"""Parsifal's control loop: find the rule that matches, fire it, and never back up."""

from collections.abc import Sequence

from workbench.core.parsifal.grammar.features import END, Cell
from workbench.core.parsifal.grammar.licences import Licences, Lookahead, lookahead
from workbench.core.parsifal.grammar.nodes import Move, Node, Op
from workbench.core.parsifal.grammar.rules import Features, Rule
from workbench.core.parsifal.parser.state import State, apply, snapshot, start, window

Firing = tuple[Move, Rule]
_REMEMBERED = 40_000  # answers in each cache, so that a long corpus cannot fill the memory
_CELLS_AHEAD = 2  # how many cells an action must leave the parser able to take
_NO_MATCH = (-1000, 0, 0)  # a rank below that of any rule


def _word_set_aside(cells: tuple[Cell, ...]) -> bool:
    """Tell whether a word that an attention shift put back in the buffer is still waiting."""
    return any(each.readings[0].cat not in ("NP", "PP", "AP") and not each.readings[0].null for each in cells)


class RuleBase:
    """A grammar's rules, indexed by key, and the interpreter that runs them. Only a learner changes one."""

    def __init__(self, rules: Sequence[Rule], nearest: bool, licences: Licences) -> None:
        self.nearest, self.licences = nearest, licences
        self.rules: dict[int, Rule] = {}
        self.by_key: dict[str, list[Rule]] = {}  # the rules in force, highest priority first
        self._choices: dict[tuple[Node | None, Cell, Lookahead], tuple[Move, ...]] = {}
        self._ways_on: set[object] = set()
        self._dead_ends: set[object] = set()
        # To disable a rule is to disable the diagnostic rules that refine it.
        general = [rule for rule in rules if not rule.diagnostic]
        active = {rule.key for rule in general if rule.active}
        self.disabled_keys = {rule.key for rule in general if rule.disabled} - active
        for rule in rules:
            self.put(rule)

    def put(self, rule: Rule) -> None:
        """Add a rule, or replace the one that has its number."""
        known = rule.key in self.by_key
        self._unlist(rule.number)
        self.rules[rule.number] = rule
        if rule.active and rule.key not in self.disabled_keys:
            listed = self.by_key.setdefault(rule.key, [])
            listed.append(rule)
            listed.sort(key=lambda each: (-each.priority, -len(each.pattern), each.number))
        if known != (rule.key in self.by_key):
            self._forget(rule.key)

    def remove(self, number: int) -> None:
        listed = self.rules[number].key in self.by_key
        self._unlist(number)
        if listed and (key := self.rules[number].key) not in self.by_key:
            self._forget(key)
        del self.rules[number]

    def _forget(self, key: str) -> None:
        """Drop the answers that a key's coming or going may have changed. A new key leaves a yes a yes."""
        self._choices.clear()
        self._dead_ends.clear()
        if key not in self.by_key:
            self._ways_on.clear()

    def _unlist(self, number: int) -> None:
        if (old := self.rules.get(number)) and old.active and old.key not in self.disabled_keys:
            self.by_key[old.key].remove(old)
            if not self.by_key[old.key]:
                del self.by_key[old.key]

    def choices(self, node: Node | None, first: Cell, second: Lookahead) -> tuple[Move, ...]:
        """List the licensed moves that have rules and that some rule can follow."""
        found = self._choices.get((node, first, second))
        if found is None:
            moves = self.licences.moves(node, first, second)
            found = tuple(
                each for each in moves if each.key in self.by_key and self._leads_on(each, first, second)
            )
            if len(self._choices) > _REMEMBERED:
                self._choices.clear()
            self._choices[node, first, second] = found
        return found

    def _leads_on(self, move: Move, first: Cell, second: Lookahead) -> bool:
        """The first cell must be able to begin an opened phrase, or to follow an inserted word or trace."""
        if move.op is Op.OPEN and move.child:
            return bool(self.choices(move.child, first, second))
        if move.op in (Op.INSERT, Op.TRACE):
            return any(
                self.choices(each.node, first, second)
                for each in self.choices(move.node, move.cell, Lookahead())
            )
        return True

    def candidates(self, state: State, words: tuple[Cell, ...]) -> Sequence[Move]:
        """Narrow the choices to those after which there are rules for the rest of the first two cells."""
        first, second, _ = window(state, words)
        moves = self.choices(state.node, first, lookahead(second))
        if len(moves) < 2 or not self.nearest:
            return moves
        horizon = state.position + max(0, _CELLS_AHEAD - len(state.cells))
        viable = [each for each in moves if self._goes_on(apply(state, each, words), words, horizon)]
        # If the sentence is bound to fail, taking what can be taken lets it fail at the word to blame.
        return viable or [each for each in moves if each.op is Op.ATTACH] or moves

    def _goes_on(self, state: State | None, words: tuple[Cell, ...], horizon: int) -> bool:
        """Tell whether the open nodes have rules for the words up to `horizon`, and for a full stop after.

        These are the FIRST and FOLLOW sets of a predictive parser. Nothing is built, and the third
        cell is the last that is looked at.
        """
        if state is None or state.node is None:
            return state is not None
        position, cells = state.position, state.cells
        if position > horizon or (
            position == horizon and words[position] is not END and not _word_set_aside(cells)
        ):
            return True
        question = (state.node, state.stack, cells, words[position:horizon], lookahead(words[horizon]))
        if question in self._ways_on:
            return True
        if question in self._dead_ends:
            return False
        first, second, _ = window(state, words)
        moves = self.choices(state.node, first, lookahead(second))
        answer = any(self._goes_on(apply(state, move, words), words, horizon) for move in moves)
        alike = self._ways_on if answer else self._dead_ends
        if len(alike) > _REMEMBERED:
            alike.clear()
        alike.add(question)
        return answer

    def best(self, moves: Sequence[Move], seen: Features) -> Firing | None:
        """Pick the matching rule of highest priority, or failing that the rule with the nearest pattern."""
        # A rank prefers the fewest missing features, then the higher priority, then the longer pattern.
        best, best_rank = None, _NO_MATCH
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
        """Find the rule that fires in a state, with its move. None is an impasse."""
        moves = self.candidates(state, words)
        if len(moves) == 1 and self.nearest:  # A sole rule fires whatever its pattern, so spare the snapshot.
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
