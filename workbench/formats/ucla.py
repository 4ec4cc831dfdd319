"""Reading the UCLA Phonotactic Learner's grammars, in the layouts of 2008 and of Wilson's later program."""

import re
from collections.abc import Mapping, Sequence
from contextlib import suppress
from pathlib import Path

from workbench.core.errors import InputError, blamed_on
from workbench.core.ot.constraint import Constraint
from workbench.core.ot.notation import read_number
from workbench.core.ot.phonotactics.grammar import Phonotactics
from workbench.core.wording import quoted
from workbench.formats.limits import MOST_CONSTRAINTS, within
from workbench.formats.text import decode, read_bytes

PLAIN_TIER, EDGE_FEATURE = "default", "wb"
ANYTHING = "{[],#}"  # The learner's [] matches an edge too.
_CLASS = re.compile(r"\[(\^?)([^\[\]]*)\](\*?)")
_EDGE_VALUE = re.compile(r"([+-])(?:wb|word_boundary)")
_VALUE = re.compile(r"[+-]\w+")
_OLDER_ROW = re.compile(r"(?P<constraint>\S.*?)\s+\(tier=(?P<tier>[^()]+)\)\s*(?P<weight>\S*).*")
_NEWER_ROW = re.compile(r"(?P<tier>[^\t]+)\t(?P<constraint>[^\t]+)\t?(?P<weight>[^\t]*).*")
_PROJECTION = re.compile(r"(\S+)\s+((?:[+-]\w+[, ]*)+)")


def read_grammar(
    text: str, projections: Sequence[Path] = ()
) -> tuple[tuple[Constraint, ...], Phonotactics | None]:
    """A tier's name may spell out its features. If it does not, files of `projections` may give them."""
    weights, defined = dict[str, float](), _defined(projections)
    for number, line in enumerate(text.splitlines(), 1):
        if not (line := line.strip()) or line.casefold().startswith("projection\t"):
            continue
        with blamed_on(f"line {number}"):
            row = _OLDER_ROW.fullmatch(line) or _NEWER_ROW.fullmatch(line)
            if not row or row["tier"].isspace():
                raise InputError(f"{quoted(line)} is not a constraint with its tier")
            definition = _sequence(row["constraint"].strip()) + _tier(row["tier"].strip(), defined)
            # Two rows with one definition give the same marks, so their weights add up.
            weights[definition] = weights.get(definition, 0) + read_number(row["weight"] or "0")
    within(len(weights), MOST_CONSTRAINTS, "constraints")
    if not weights:
        raise InputError("there are no constraints in this file")
    grammar = Phonotactics(tuple(weights.values())) if any(weights.values()) else None
    return tuple(Constraint(each, pattern=each) for each in weights), grammar


def _sequence(text: str) -> str:
    text = text.removeprefix("*")
    if not (classes := list(_CLASS.finditer(text))) or _CLASS.sub("", text).strip():
        raise InputError(f"{quoted(text)} is not a row of classes in brackets")
    written = [_class(*each.groups()) for each in classes]
    # No edge can stand between two symbols.
    written[1:-1] = [each.replace(ANYTHING, "[]") for each in written[1:-1]]
    return "*" + "".join(written)


def _class(complement: str, inside: str, star: str) -> str:
    values = [each.strip() for each in inside.split(",") if each.strip()]
    edges = [found[1] for each in values if (found := _EDGE_VALUE.fullmatch(each))]
    if rest := [each for each in values if not _EDGE_VALUE.fullmatch(each)]:
        return f"[{complement}{','.join(rest)}]{star}"
    return (ANYTHING if not edges else "#" if (edges[0] == "+") != bool(complement) else "[]") + star


def _tier(name: str, defined: Mapping[str, str]) -> str:
    """Return a definition's “on” clause. A tier that no file defines keeps its name, for the Classes tab."""
    if name.casefold() == PLAIN_TIER:
        return ""
    features = name if name[0] in "+-" else defined.get(name)
    return f" on [{','.join(_VALUE.findall(features))}]" if features else f" on {name}"


def _defined(projections: Sequence[Path]) -> dict[str, str]:
    """Give the features of each tier that the files name. The first definition of a name holds."""
    defined: dict[str, str] = {}
    for path in projections:
        with suppress(InputError):
            for name, features in _PROJECTION.findall(decode(read_bytes(path))[0]):
                defined.setdefault(name, features)
    return defined
