"""The trial loop of the GLA, HG and Noisy HG, for numba to compile. It is called through `compiled`.

A *competition* is a list of rows that compete: an input's candidates, or a datum's parses. Ranking one
filters its survivors one constraint at a time. Few sets of survivors ever occur, so each is numbered when it
first turns up, and a filter becomes one look-up. A full table of sets is emptied, which changes no result.
"""

from collections.abc import Callable
from typing import Any, TypeVar, cast

import numba
import numpy as np
from numpy.random import Generator
from numpy.typing import NDArray

from workbench.core.ot.violations import Floats
from workbench.core.ot.weighted.kernel_data import IDLE, UNKNOWN, Competitions, Data, Ints, Rule, Survivors
from workbench.core.ot.weighted.rules import Parsing, Update

Function = TypeVar("Function", bound=Callable[..., Any])

LOWEST_KEY = -(2**63)
# A row is compared with at most this many others to see whether it is bounded.
MOST_BOUNDERS = 300
# Knuth's multiplicative hash is kept to 30 bits, and its upper part is folded onto the lower.
HASH_FACTOR, HASH_MASK, HASH_FOLD = 2654435761, 0x3FFFFFFF, 13
SIGN_BIT = 63


def _compiled(function: Function, **options: Any) -> Function:
    # These options are private to numba, so pyproject.toml bounds its version. Nothing here allocates, and
    # counting references to the arrays would cost more than a trial does. Python calls none of it directly.
    options |= {"_nrt": False, "no_cpython_wrapper": True, "no_cfunc_wrapper": True}
    return cast(Function, numba.njit(error_model="numpy", **options)(function))


def _inlined(function: Function) -> Function:
    return _compiled(function, forceinline=True)


@_compiled
def drop_bounded(marks: Floats, rows: Ints, starts: Ints) -> None:
    """Close up each competition over the rows that an earlier one equals or simply bounds: they never win."""
    kept = start = 0
    for competition in range(1, len(starts)):
        first = kept
        for row in rows[start : starts[competition]]:
            for rival in rows[first : min(kept, first + MOST_BOUNDERS)]:
                if _bounds(marks[rival], marks[row]):
                    break
            else:
                if kept == first or rows[kept - 1] != row:
                    rows[kept] = row
                    kept += 1
        start, starts[competition] = starts[competition], kept


@_inlined
def _bounds(rival: Floats, marks: Floats) -> bool:
    """Say whether the rival is nowhere worse. A loop with no early exit compiles to vector instructions."""
    worse = False
    for constraint in range(len(marks)):
        worse |= rival[constraint] > marks[constraint]
    return not worse


@_compiled
def _filter(marks: Floats, table: Survivors, rows: Ints, constraint: int | np.int64) -> int:
    """Return the move to the rows that do best on the constraint, or to all of them if it is -1."""
    fewest = np.inf
    for row in rows:
        fewest = min(fewest, marks[row, constraint])
    start = end = table.ends[table.newest[0]]
    code = 0
    for row in rows:
        if constraint < 0 or marks[row, constraint] == fewest:
            table.pool[end] = row
            end += 1
            code = (code + row + 1) * HASH_FACTOR & HASH_MASK
    kept = table.pool[start:end]
    if len(kept) == 1:
        return ~int(kept[0])
    slot = (code ^ code >> HASH_FOLD) & len(table.slots) - 1
    while table.slots[slot]:
        known: int = table.slots[slot]
        if _same(kept, table.pool[table.ends[known - 1] : table.ends[known]]):
            return known
        slot = slot + 1 & len(table.slots) - 1
    new: int = table.newest[0] + 1
    table.newest[0] = table.slots[slot] = new
    table.ends[new] = end
    moves, model = table.moves[new], marks[kept[0]]
    moves[:] = IDLE
    for row in kept:
        other = marks[row]
        for each in range(len(moves)):
            moves[each] |= other[each] != model[each]
    return new


@_inlined
def _same(these: Ints, those: Ints) -> bool:
    if len(these) != len(those):
        return False
    differences = 0
    for place in range(len(these)):
        differences |= these[place] ^ those[place]
    return not differences


@_inlined
def _ranked_optimum(competitions: Competitions, table: Survivors, competition: int, values: Floats) -> int:
    """Only the highest constraint that tells the survivors apart matters, so the values are never sorted."""
    newest = table.newest[0]
    if newest + len(values) + 2 > len(table.moves) or table.ends[newest] + table.reserve > len(table.pool):
        table.newest[0] = UNKNOWN
        table.opening[:] = UNKNOWN
        table.slots[:] = 0
    if table.opening[competition] == UNKNOWN:
        rows = competitions.rows[competitions.starts[competition] : competitions.starts[competition + 1]]
        table.opening[competition] = _filter(competitions.marks, table, rows, np.int64(-1))
    keys = table.keys
    for constraint in range(len(keys)):
        # An integer that sorts as the value does, with the constraint in its last bits. The greatest of some
        # integers is found several at a time.
        bits = np.float64(values[constraint]).view(np.int64)
        keys[constraint] = (bits ^ (bits >> SIGN_BIT & ~LOWEST_KEY)) & ~table.place_bits | constraint
    state: int = table.opening[competition]
    while state > 0:
        moves, top = table.moves[state], LOWEST_KEY
        for constraint in range(len(keys)):
            key = keys[constraint]
            top = max(top, LOWEST_KEY if moves[constraint] == IDLE else key)
        highest = top & table.place_bits
        if moves[highest] == UNKNOWN:
            rows = table.pool[table.ends[state - 1] : table.ends[state]]
            moves[highest] = _filter(competitions.marks, table, rows, highest)
        state = moves[highest]
    return ~state


@_inlined
def _weighted_optimum(competitions: Competitions, competition: int, weights: Floats) -> int:
    start, end = competitions.starts[competition], competitions.starts[competition + 1]
    penalties = competitions.penalties[: end - start]
    penalties[:] = 0
    for constraint in range(len(weights)):
        weight, column = (
            max(weights[constraint], competitions.least_weight),
            competitions.columns[constraint, start:end],
        )
        for place in range(len(penalties)):
            penalties[place] += weight * column[place]
    best, least = 0, np.inf
    for place in range(len(penalties)):
        if penalties[place] < least:
            best, least = place, penalties[place]
    row: int = competitions.rows[start + best]
    return row


@_inlined
def _optimum(competitions: Competitions, table: Survivors, competition: int, values: Floats) -> int:
    if competitions.ranked:
        return _ranked_optimum(competitions, table, competition, values)
    return _weighted_optimum(competitions, competition, values)


@_inlined
def _add_noise(values: Floats, noise: float, random: Generator, noisy: Floats) -> None:
    for constraint in range(len(values)):
        noisy[constraint] = values[constraint] + noise * random.standard_normal()


@_inlined
def _holds(competitions: Competitions, competition: int, row: int) -> bool:
    found = False
    for each in competitions.rows[competitions.starts[competition] : competitions.starts[competition + 1]]:
        found |= each == row
    return found


@_compiled
def count_outputs(
    competitions: Competitions, table: Survivors, inputs: int, samples: Floats, counts: Floats
) -> None:
    """Evaluate every input under each row of values, and count the wins of each candidate."""
    for input in range(inputs):
        for sample in range(len(samples)):
            counts[_optimum(competitions, table, input, samples[sample])] += 1


@_inlined
def _update(values: Floats, winner: Floats, loser: Floats, noisy: Floats, update: int, step: float) -> None:
    """Move the values after an error, by the perceptron rule, the symmetric rule or Magri's."""
    if update == Update.PERCEPTRON:
        for each in range(len(values)):
            values[each] += step * (loser[each] - winner[each])
    elif update == Update.SYMMETRIC:
        for each in range(len(values)):
            values[each] += step * np.sign(loser[each] - winner[each])
    else:
        promoted, demoted, pivot = 0, 0, -np.inf
        for each in range(len(values)):
            if winner[each] < loser[each]:
                promoted, pivot = promoted + 1, max(pivot, noisy[each])
        if not promoted:  # No ranking helps this winner, and demoting for it would never end.
            return
        for each in range(len(values)):
            if winner[each] > loser[each] and noisy[each] >= pivot:
                demoted += 1
                values[each] -= step
        for each in range(len(values)):
            if winner[each] < loser[each]:
                values[each] += step * demoted / (promoted + 1)


@_inlined
def _keep_in_bounds(values: Floats, rule: Rule) -> None:
    """A fixed pair that has come too close parts evenly, so that the lower can carry the higher up."""
    for pair in range(len(rule.fixed) - 1, -1, -1):
        high, low = rule.fixed[pair, 0], rule.fixed[pair, 1]
        lack = max(values[low] + rule.gap - values[high], 0.0)
        values[high] += lack / 2
        values[low] -= lack / 2
    for each in range(len(values)):
        values[each] = max(values[each], rule.floors[each])
    for pair in range(len(rule.fixed)):
        high, low = rule.fixed[pair, 0], rule.fixed[pair, 1]
        values[low] = min(values[low], values[high] - rule.gap)


@_compiled
def _parse_afresh(
    competitions: Competitions, table: Survivors, rule: Rule, input: int, parses: int, values: Floats,
    noisy: Floats, random: Generator,
) -> int:  # fmt: skip
    """Return the parse that RRIP or EIP gives the datum, or -1 if EIP gives up."""
    certain = competitions.starts[parses + 1] - competitions.starts[parses] == 1
    if rule.parsing == Parsing.EIP or (rule.parsing == Parsing.EIP_THEN_RRIP and not certain):
        for _ in range(rule.draws):
            _add_noise(values, rule.noise, random, noisy)
            output = _optimum(competitions, table, input, noisy)
            if _holds(competitions, parses, output):
                return output
    if rule.parsing == Parsing.EIP:
        return -1
    _add_noise(values, rule.noise, random, noisy)
    return _optimum(competitions, table, parses, noisy)


@_compiled
def run_trials(
    competitions: Competitions, table: Survivors, data: Data, rule: Rule, values: Floats, scratch: Floats,
    random: Generator, outcome: NDArray[np.int64], trials: int, plasticity: float,
) -> None:  # fmt: skip
    """Present data at random and change `values` on each error.

    The `outcome` is the number of errors, then the datum, winner and loser of the last of them. The winner is
    -1 if no parse was found. If there was no error, the datum is the last one presented.
    """
    errors, shown, winner, loser = 0, 0, -1, -1
    noisy, first_datum = scratch[0], len(competitions.starts) - 1 - len(data.input)
    for _ in range(trials):
        chance = random.random()
        datum = data.guide[int(chance * len(data.guide))]
        while data.cumulative[datum] <= chance:
            datum += 1
        input, parses = data.input[datum], first_datum + datum
        _add_noise(values, rule.noise, random, noisy)
        output = _optimum(competitions, table, input, noisy)
        if _holds(competitions, parses, output):
            shown = shown if errors else datum
            continue
        errors, shown, loser = errors + 1, datum, output
        if rule.parsing == Parsing.RIP:
            winner = _optimum(competitions, table, parses, noisy)
        else:
            winner = _parse_afresh(competitions, table, rule, input, parses, values, scratch[1], random)
        if winner >= 0:
            update, heard, said = rule.update, competitions.marks[winner], competitions.marks[loser]
            if update == Update.MIXED:
                variants = data.attested[loser] and not _bounds(said, heard)
                update = Update.SYMMETRIC.value if variants else Update.MAGRI.value
            _update(values, heard, said, noisy, update, plasticity)
            _keep_in_bounds(values, rule)
    outcome[0], outcome[1], outcome[2], outcome[3] = errors, shown, winner, loser
