"""A word list and its grammar, as the UCLA Phonotactic Learner has them."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import combinations, islice, product
from typing import TypeVar

from workbench.core.errors import InputError
from workbench.core.ot.notation import write_number
from workbench.core.ot.phonotactics.document import PhonotacticDocument
from workbench.core.phonology.features import MINUS, PLUS, Feature
from workbench.core.phonology.inventory import Class, Inventory
from workbench.core.phonology.patterns import Choice, Expression, Item, Repeat, Row
from workbench.core.wording import counted, listed
from workbench.formats.results import Companion, Exported
from workbench.formats.ucla import EDGE_FEATURE, PLAIN_TIER

_EDGE: Class = frozenset({-1})  # The word edge is treated as a segment, under a number that none has.
_MOST_ROWS = 200  # that one constraint may be written out as
_LONGEST_RUN = "3"  # the longest n-gram that the file of projections asks the learner to consider
_Item = TypeVar("_Item")


class _Unwritable(Exception):
    """The learner's notation cannot say the same."""


def _lines(rows: Iterable[Sequence[str]]) -> bytes:
    return "".join("\t".join(row) + "\n" for row in rows).encode()


def _name(feature: str) -> str:
    return feature.replace(" ", "_")


def _features(inventory: Inventory, more: Mapping[Class, str]) -> Companion:
    """`more` names a further feature for each of some classes."""
    rows = [("", *map(_name, inventory.table.features), *more.values())]
    for place, (spelling, segment) in enumerate(zip(inventory.spellings, inventory.segments, strict=True)):
        rows.append((spelling, *segment.values, *(PLUS if place in each else MINUS for each in more)))
    return Companion("{0}-features.txt", "features", _lines(rows))


def write_words(document: PhonotacticDocument) -> Exported:
    words, spellings = document.word_list, document.inventory.spellings
    if not words.words:
        raise InputError("the project has no words that can be read")
    has_counts = bool((words.counts != 1).any())
    counts = [[write_number(each)] * has_counts for each in words.counts.tolist()]
    rows = (
        [" ".join(spellings[each] for each in word), *count]
        for word, count in zip(words.words, counts, strict=True)
    )
    notes = [f"Left out {counted(len(words.unread), 'word')} that cannot be read."] * bool(words.unread)
    return Exported(_lines(rows), notes, [_features(words.inventory, {})])


def write_grammar(document: PhonotacticDocument) -> Exported:
    """A constraint with alternatives or variables becomes a row for each, all with its weight."""
    if not document.constraints:
        raise InputError("the project has no constraints yet")
    document.require_definitions()
    inventory, rows, lost = document.inventory, list[tuple[str, ...]](), list[str]()
    tiers: dict[str, str] = {}
    invented: dict[Class, str] = {}  # a feature for each tier that is no natural class
    for constraint, marker, weight in zip(
        document.constraints, document.markers, document.grammar.numbers, strict=True
    ):
        assert marker
        seen = marker.pattern.tier.segments if marker.pattern.tier else inventory.everything
        if (tier := _values(seen, inventory.everything, inventory)) is None:
            tier = [PLUS + invented.setdefault(seen, f"tier{len(invented) + 1}")]
        try:
            sequences = _written(marker.pattern.body, seen, inventory)
        except _Unwritable:
            lost.append(constraint.name)
            continue
        tiers["".join(tier)] = ",".join(tier)
        rows += (("".join(tier) or PLAIN_TIER, each, repr(weight)) for each in sequences)
    every = ",".join([EDGE_FEATURE, *map(_name, inventory.table.features)])
    projections = [(name, features, every, "2", _LONGEST_RUN) for name, features in tiers.items() if name]
    return Exported(
        _lines([("projection", "constraint", "weight"), *rows]),
        [f"Its notation cannot say {listed(lost)}, so its scores will differ from the workbench’s."]
        * bool(lost),
        [
            _features(inventory, invented),
            Companion(
                "{0}-projections.txt",
                "tiers",
                _lines([(PLAIN_TIER, "any", "all", _LONGEST_RUN), *projections]),
            ),
        ],
    )


def _written(body: Expression, seen: Class, inventory: Inventory) -> list[str]:
    """Write a pattern on the tier of some segments as rows of classes, of which no two match at one place."""
    sequences = list(dict.fromkeys(filter(all, _sequences(body, seen))))
    if any(all(map(frozenset.intersection, *two)) for two in combinations(sequences, 2)):
        raise _Unwritable
    rows = (product(*(_classes(each, seen, inventory) for each in sequence)) for sequence in sequences)
    return ["".join(each) for own in rows for each in _few(own)]


def _few(alternatives: Iterator[_Item]) -> list[_Item]:
    if len(found := list(islice(alternatives, _MOST_ROWS + 1))) > _MOST_ROWS:
        raise _Unwritable
    return found


def _sequences(expression: Expression, seen: Class) -> list[tuple[Class, ...]]:
    if isinstance(expression, Repeat):
        raise _Unwritable
    if isinstance(expression, Row):
        parts = product(*(_sequences(each, seen) for each in expression.parts))
        return _few(sum(each, ()) for each in parts)
    if isinstance(expression, Choice):
        options = [sequence for each in expression.options for sequence in _sequences(each, seen)]
        single = all(len(each) == 1 for each in options)
        return [(frozenset().union(*(each[0] for each in options)),)] if single else options
    return [(expression.segments & seen if isinstance(expression, Item) else _EDGE,)]


def _classes(members: Class, seen: Class, inventory: Inventory) -> list[str]:
    """Write a set of segments as one class or, failing that, as several that do not overlap."""
    if members >= _EDGE:
        rest = _classes(members - _EDGE, seen, inventory) if members - _EDGE else []
        return ["[]"] if members - _EDGE == seen else [f"[+{EDGE_FEATURE}]", *rest]
    if (values := _values(members, seen, inventory)) is not None:
        return [f"[{','.join(values) or MINUS + EDGE_FEATURE}]"]
    if values := _values(seen - members, seen, inventory):
        return [f"[^{','.join(values)}]"]
    if len(members) == 1:  # Another segment has every value that it has.
        raise _Unwritable
    return [each for segment in sorted(members) for each in _classes(frozenset({segment}), seen, inventory)]


def _values(members: Class, among: Class, inventory: Inventory) -> list[str] | None:
    """Return feature values that pick `members` out of `among`, with no redundant one, or else None."""
    classes = {
        value + _name(name): inventory.having(value, Feature(name, (column,)))
        for column, name in enumerate(inventory.table.features)
        for value in (PLUS, MINUS)
    }
    shared = [each for each, having in classes.items() if members <= having]
    for value in reversed(shared.copy()):
        if among.intersection(*(classes[each] for each in shared if each != value)) == members:
            shared.remove(value)
    return shared if among.intersection(*map(classes.__getitem__, shared)) == members else None
