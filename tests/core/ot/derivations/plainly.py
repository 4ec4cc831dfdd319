"""Harmonic Serialism and Stratal OT by brute force. It shares no code with the workbench's derivations."""

from functools import cache
from itertools import combinations

from tests.core.ot.brute_force import optimal
from tests.core.ot.words import CONSTRAINTS, candidates, marks_of, parses

INSERTABLE = "pi"
LONGEST = 6  # segments. A derivation that grows past this is not followed.


def _changes(parse, whole_segments):
    """From p to m is two changes, since b lies between them."""
    count = len(parse.deleted) + len(parse.inserted) + CONSTRAINTS["Linearity"](parse)
    for sound in parse.sounds:
        if sound.origins[1:]:
            count += 1
        elif sound.origins and (before := parse.input[sound.origins[0]]) != sound.segment:
            count += 1 + (not whole_segments and {before, sound.segment} == set("pm"))
    return count


@cache
def step(input, names, whole_segments=False):
    """List each candidate of one step as its sound, its marks, and whether it has a change."""
    return [
        (each.text, marks_of(each, names), bool(changes))
        for each in parses(input, names, INSERTABLE, 1)
        if (changes := _changes(each, whole_segments)) <= 1
    ]


def winners(rows, order):
    return [rows[each] for each in optimal([row[1] for row in rows], order)] if rows else []


def serial(input, names, order):
    """Return the outputs, or None if the derivation runs away or reaches a form with no candidate."""
    met, waiting, outputs = {input}, [input], set()
    while waiting:
        if len(form := waiting.pop()) > LONGEST or not (best := winners(step(form, names), order)):
            return None
        outputs |= {text or "∅" for text, _, changed in best if not changed}
        waiting += {text for text, _, changed in best if changed} - met
        met.update(waiting)
    return outputs


@cache
def stratal(input, names, orders):
    """Follow one morpheme through the levels. Gen must not insert."""
    forms = {input}
    for order in orders:
        rows = (candidates(each.strip("∅"), names, "", 0) for each in forms)
        forms = {text for each in rows for text, _ in winners(each, order)}
    return forms


@cache
def moves(one, other):
    """Count the fewest constraints that must move to turn one total ranking into another."""
    for size in range(len(one), 0, -1):
        if set(combinations(one, size)) & set(combinations(other, size)):
            return len(one) - size
    return 0
