"""Initial hierarchies that are known by name (Tesar & Smolensky, chapters 4 and 5)."""

from collections.abc import Sequence
from typing import NamedTuple

from workbench.core.errors import InputError
from workbench.core.ot.constraint import Constraint, Fixed
from workbench.core.ot.grammars.base import Grammar
from workbench.core.ot.grammars.ranking import Ranking
from workbench.core.ot.grammars.stratal import ranking_of
from workbench.core.ot.hierarchy import Hierarchy
from workbench.core.ot.notation import read_ranking, write_ranking
from workbench.core.wording import listed

TITLES = {
    "flat": "Flat: all in one stratum",
    "foot-form-high": "Foot form high",
    "wsp-high": "WSP over foot form",
    "markedness-high": "Markedness over faithfulness",
}
_FOOT_FORM = {"ftnonfinal", "footnonfin", "footnonfinal", "ftnonfin", "trochaic", "iambic"}


class Start(NamedTuple):
    title: str
    hierarchy: Hierarchy


def named_starts(constraints: Sequence[Constraint]) -> dict[str, Start]:
    """Return the named initial hierarchies that make sense for these constraints."""
    names = ["".join(filter(str.isalpha, each.name.casefold())) for each in constraints]
    foot_form = {place for place, name in enumerate(names) if name in _FOOT_FORM}
    wsp = {place for place, name in enumerate(names) if name == "wsp"}
    markedness = {place for place, each in enumerate(constraints) if each.family == "markedness"}
    everything = set(range(len(constraints)))
    tops = {
        "flat": [],
        "foot-form-high": [foot_form],
        "wsp-high": [wsp, foot_form],
        "markedness-high": [markedness],
    }
    return {
        name: Start(TITLES[name], Hierarchy.of([*top, everything.difference(*top)]))
        for name, top in tops.items()
        if all(stratum and stratum != everything for stratum in top)
    }


def read_start(text: str, constraints: Sequence[Constraint], fixed: Fixed = ()) -> Hierarchy:
    """Read a name from `named_starts`, or a ranking. The result respects the fixed rankings."""
    known, name = named_starts(constraints), text.strip().casefold()
    if name in known:
        return known[name].hierarchy.respecting(fixed)
    if name in TITLES:
        raise InputError(f"the start {name} does not suit these constraints; choose from {', '.join(known)}")
    return read_ranking(text, constraints, fixed)


def read_rankings(
    text: str, constraints: Sequence[Constraint], fixed: Fixed, levels: Sequence[str]
) -> Ranking:
    """Read one ranking or, where there are levels, one for each with ; between, perhaps after its name."""
    parts = text.split(";") if levels else [text]
    if len(parts) > max(1, len(levels)):
        raise InputError(f"there are {len(parts)} rankings, but the levels are only {listed(levels)}")
    hierarchies = []
    for place, part in enumerate(parts):
        name, _, rest = part.partition(":")
        if (level := name.strip().casefold().removesuffix(" level")) in levels:
            if level != levels[place]:
                raise InputError(f"the levels must come in their order, which is {listed(levels)}")
            part = rest
        hierarchies.append(read_start(part, constraints, fixed))
    return ranking_of(hierarchies)


def write_rankings(grammar: Grammar, constraints: Sequence[Constraint], levels: Sequence[str]) -> str:
    rankings = [write_ranking(each, constraints) for each in grammar.hierarchies(len(levels))]
    return "; ".join(f"{level}: {each}" for level, each in zip(levels, rankings, strict=False)) or rankings[0]
