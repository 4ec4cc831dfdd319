"""The natural classes of an inventory, each with its simplest description."""

from functools import lru_cache
from typing import NamedTuple

from workbench.core.phonology.features import MINUS, PLUS, Feature
from workbench.core.phonology.inventory import Class, Inventory

# Complexity is counted in features. Those that phonologists reach for first count for one, and others more.
_USUAL = (
    *("sonorant", "continuant", "voice", "nasal", "spread gl"),
    *("high", "low", "back", "round", "long", "stress", "high tone"),
)
_LESS_USUAL = (
    *("consonantal", "labial", "coronal", "dorsal", "strident", "lateral", "anterior"),
    *("front", "constr gl", "low tone"),
)
# The lack of one of these seldom defines a class.
_PRIVATIVE = (
    *("nasal", "spread gl", "constr gl", "labial", "coronal", "dorsal", "lateral", "strident"),
    *("labiodental", "tap", "trill", "unreleased", "distributed"),
)
_SHORT_NAMES = {"syllabic": "syl", "sonorant": "son", "continuant": "cont", "consonantal": "cons"}
MAJOR_CLASS, ONE_SEGMENT = 0.3, 2.1
_LESS_USUAL_FEATURE, _RARE_FEATURE, _ABSENCE, _NEGATION = 1.1, 1.4, 0.4, 1.0
_MOST_FEATURES = 3
_CACHED_INVENTORIES = 4


class NaturalClass(NamedTuple):
    members: Class
    complexity: float
    # It is written as these values in brackets, unless it has a symbol of its own.
    values: tuple[str, ...] = ()
    symbol: str = ""

    def written(self, *variables: str) -> str:
        """Write it in the notation of constraints, with any further conditions, such as αvoice."""
        if self.symbol and not variables:
            return self.symbol
        return f"[{','.join((*(self.values or filter(None, [self.symbol])), *variables))}]"

    def complement(self, inventory: Inventory) -> "NaturalClass":
        inside = ",".join(self.values) or self.symbol.removeprefix("[").removesuffix("]")
        return NaturalClass(
            inventory.everything - self.members, self.complexity + _NEGATION, symbol=f"[^{inside}]"
        )


def short_name(inventory: Inventory, feature: Feature) -> str:
    name = _SHORT_NAMES.get(feature.name, feature.name.lower())
    return name if inventory.table.has(name) and inventory.table.feature(name) == feature else feature.name


def complexity_of(inventory: Inventory, feature: Feature) -> float:
    columns_of = inventory.table.columns_of
    if not feature.binary or feature.columns[0] in columns_of(_USUAL):
        return 1
    return _LESS_USUAL_FEATURE if feature.columns[0] in columns_of(_LESS_USUAL) else _RARE_FEATURE


def contrastive_features(inventory: Inventory) -> list[Feature]:
    """List the features in which some two segments differ, with the most usual first."""
    features = (Feature(name, (column,)) for column, name in enumerate(inventory.table.features))
    varying = (each for each in features if len(set(inventory.values(each))) > 1)
    return sorted(varying, key=lambda each: complexity_of(inventory, each))


def _by_one_value(inventory: Inventory) -> list[NaturalClass]:
    table, classes = inventory.table, []
    privative, syllabic = table.columns_of(_PRIVATIVE), table.columns_of(["syllabic"])
    for feature in contrastive_features(inventory):
        for value in (PLUS, MINUS):
            complexity, symbol = complexity_of(inventory, feature), ""
            if feature.columns == syllabic:
                complexity, symbol = MAJOR_CLASS, "V" if value == PLUS else "C"
            elif value == MINUS and feature.columns[0] in privative:
                complexity += _ABSENCE
            values = (value + short_name(inventory, feature),)
            classes.append(NaturalClass(inventory.having(value, feature), complexity, values, symbol))
    return classes


@lru_cache(maxsize=_CACHED_INVENTORIES)
def natural_classes(inventory: Inventory) -> list[NaturalClass]:
    """List every class that three features or one symbol can name, with the simplest first."""
    simplest = {inventory.everything: NaturalClass(inventory.everything, 0)}
    singles = _by_one_value(inventory)

    def offer(found: NaturalClass) -> bool:
        known = simplest.get(found.members)
        if better := bool(found.members) and (known is None or found.complexity < known.complexity):
            simplest[found.members] = found
        return better

    latest = list(filter(offer, singles))
    for _ in range(_MOST_FEATURES - 1):
        narrower = (
            NaturalClass(one.members & other.members, one.complexity + other.complexity, values)
            for one in latest
            for other in singles
            if (values := one.values + other.values)
        )
        latest = [each for each in list(filter(offer, narrower)) if simplest[each.members] is each]
    for place, spelling in enumerate(inventory.spellings):
        # In brackets a symbol cannot run into its neighbour, or be taken for C, V or a repeat.
        plain = len(spelling) == 1 and spelling.islower() and not inventory.spaced
        offer(NaturalClass(frozenset({place}), ONE_SEGMENT, symbol=spelling if plain else f"[{spelling}]"))
    return sorted(simplest.values(), key=lambda each: (each.complexity, -len(each.members), each.written()))
