"""Reading classes of segments, and the sequences that are made of them."""

import math
import re
from collections.abc import Mapping
from contextlib import suppress
from typing import NamedTuple, cast, get_args

from workbench.core.errors import InputError
from workbench.core.phonology.alphabet import Segment, UnknownSymbol, folded
from workbench.core.phonology.features import MINUS, MINUS_SIGNS, PLUS, Feature, opposite, value_of
from workbench.core.phonology.inventory import Class, Inventory
from workbench.core.phonology.patterns import (
    BREAK,
    EDGE,
    NOTHING,
    Choice,
    Expression,
    Item,
    Repeat,
    Role,
    Row,
)
from workbench.core.phonology.scanner import Scanner
from workbench.core.wording import quoted

MOST_REPEATS, DEEPEST_NESTING, MOST_READINGS = 8, 8, 256

VARIABLES = "αβγδ"
ROLES = "|".join(filter(None, get_args(Role)))
_SIGNS = re.escape(PLUS + MINUS_SIGNS)
_SIGN = rf"[{_SIGNS}]\s*[{VARIABLES}]?|[{VARIABLES}0](?=\s*[A-Za-z])"
# A feature's name may have spaces in it, and ends before the next sign.
_NAME = rf"[^\s,;{_SIGNS}()\[\]]+(?:[ _](?![{VARIABLES}0]|(?:{ROLES})\b)[^\s,;{_SIGNS}()\[\]]+)*"
_ENDS_A_ROW = r"$|[|),}_/]|(?<=\s)(?:on|in)\s"
_SYLLABLE_EDGE = r"\\?\.|\]\s*σ|σ\s*\[|\[\s*σ"
_SHORTEST_BARE_FEATURE = 3  # letters; anything shorter in brackets is a list of segments


class Variable(NamedTuple):
    name: str
    values: tuple[str, ...]  # that it ranges over


class Expressions:
    """This reads on from a scanner. Each variable stands for the value that `bound` gives it, if any."""

    def __init__(
        self, scanner: Scanner, inventory: Inventory, named: Mapping[str, str], bound: Mapping[str, str]
    ) -> None:
        self.scanner, self.inventory, self._named, self._bound = scanner, inventory, named, bound
        self.variables: dict[str, Variable] = {}
        self.classes: dict[str, Class] = {}
        self._depth = 0
        self._repeats = 1

    def choice(self, between: str = r"\|") -> Expression:
        options = [self._row()]
        while self.scanner.take(between):
            options.append(self._row())
        return Choice(tuple(options)) if options[1:] else options[0]

    def _row(self) -> Expression:
        parts = []
        while not self.scanner.sees(_ENDS_A_ROW):
            parts.append(self._repeated())
        return Row(tuple(parts))

    def _repeated(self) -> Expression:
        scanner, start = self.scanner, self.scanner.skip_spaces()
        in_parentheses, part = scanner.sees(r"\("), self._unit()
        if scanner.take(r"[*₀0]"):
            return Repeat(part)
        if scanner.take(r"[+₁]"):
            return Row((part, Repeat(part)))
        if count := scanner.take(r"\{(\d{1,3})(?:(,)(\d{0,3}))?\}"):
            least, most = int(count[1]), int(count[3] or count[1])
            self._repeats *= max(most, 1)
            if not least <= most <= MOST_REPEATS or self._repeats > MOST_READINGS:
                raise scanner.mistake(f"a count runs upwards, to {MOST_REPEATS} at most", start)
            more = [Repeat(part)] if count[2] and not count[3] else [Choice((part, NOTHING))] * (most - least)
            return Row((*[part] * least, *more))
        # As in the textbooks, (C) is an optional consonant. With a bar in them, parentheses hold a choice.
        if scanner.take(r"\?") or (in_parentheses and not isinstance(part, Choice)):
            return Choice((part, NOTHING))
        return part

    def _unit(self) -> Expression:
        scanner = self.scanner
        if scanner.take(r"[#^$]"):
            return EDGE
        if scanner.take(_SYLLABLE_EDGE):
            return BREAK
        if opening := scanner.take(r"[({]"):
            if (depth := self._depth + 1) > DEEPEST_NESTING:
                raise scanner.mistake("the brackets are nested too deeply", opening.start())
            self._depth, closing = depth, ")" if opening[0] == "(" else "}"
            inside = self.choice(r"\|" if closing == ")" else r"[|,]")
            self._depth -= 1
            if not scanner.take(re.escape(closing)):
                raise scanner.mistake(f"this {opening[0]} is never closed", opening.start())
            return inside
        return self.item()

    def item(self) -> Item:
        """Read one class of segments, and remember it for showing its members."""
        scanner, start = self.scanner, self.scanner.skip_spaces()
        with scanner.blaming(start):
            if scanner.take(r"\["):
                item = self._bracketed(start)
            elif scanner.sees(rf"[{_SIGNS}]"):
                raise scanner.mistake("features go in square brackets, as in [+voice]")
            else:
                item = Item(self._symbol(classes_first=True))
        if not any(each in scanner.text[start : scanner.at] for each in self.variables):
            self.classes[scanner.text[start : scanner.at]] = item.segments
        return item

    def _bracketed(self, start: int) -> Item:
        scanner = self.scanner
        if not scanner.sees(r"[^\[\]]*\]"):
            raise scanner.mistake("this [ is never closed", start)
        complement = scanner.take(r"\^")
        item = self.conditions(r"\]") if self._lists_features() else self._members()
        scanner.expect(r"\]", "a ] should close the class here")
        return item._replace(segments=self.inventory.everything - item.segments) if complement else item

    def _lists_features(self) -> bool:
        inside = self.scanner.sees(r"[^\]]*")
        assert inside
        words = re.split(r"[,;]", inside[0].strip())
        return (
            not inside[0]
            or bool(re.search(rf"[{_SIGNS}]|(?:^|[\s,])[αγδ0]\s*\w|^β\w\w\w", inside[0]))
            or any(self._is_bare_name(each.strip()) for each in words)
        )

    def _is_bare_name(self, word: str) -> bool:
        if re.fullmatch(ROLES, word.lower()):
            return True
        return len(word) >= _SHORTEST_BARE_FEATURE and " " not in word and self.inventory.table.has(word)

    def _members(self) -> Item:
        members: Class = frozenset()
        while not self.scanner.sees(r"\]"):
            members |= self._symbol(classes_first=False)
            self.scanner.take(r"[,;|]")
        return Item(members)

    def conditions(self, until: str) -> Item:
        """Read features, a place in the syllable and classes, all of which a segment must have."""
        scanner, members = self.scanner, self.inventory.everything
        role: Role = ""
        while not scanner.sees(f"{until}|$"):
            start = scanner.skip_spaces()
            with scanner.blaming(start):
                if found := scanner.take(rf"(?i)(?:{ROLES})\b"):
                    role = cast(Role, found[0].lower())
                elif sign := scanner.take(_SIGN):
                    members &= self._valued("".join(sign[0].split()), self.feature())
                elif (word := scanner.sees(r"\w+")) and self._is_bare_name(word[0]):
                    members &= self._valued(PLUS, self.feature())
                else:
                    members &= self._symbol(classes_first=True)
            scanner.take(r"[,;]")
        return Item(members, role)

    def feature(self) -> Feature:
        name = self.scanner.expect(_NAME, "the name of a feature is missing")
        with self.scanner.blaming(name.start()):
            return self.inventory.table.feature(name[0])

    def _valued(self, sign: str, feature: Feature) -> Class:
        if sign[-1] not in VARIABLES:
            if not feature.binary:
                raise InputError(
                    f"{feature.name} stands for several features; write α{feature.name} or name one"
                )
            return self.inventory.having(value_of(sign), feature)
        variable = Variable(sign[-1], self.values(feature))
        if self.variables.setdefault(variable.name, variable) != variable:
            raise InputError(f"{variable.name} already stands for a value of another kind")
        if math.prod(len(each.values) for each in self.variables.values()) > MOST_READINGS:
            raise InputError(f"these variables have more than {MOST_READINGS} combinations of values")
        value = self._bound.get(variable.name, "")
        return (
            self.opposed(value, feature) if sign[0] in MINUS_SIGNS else self.inventory.having(value, feature)
        )

    def values(self, feature: Feature) -> tuple[str, ...]:
        """Return the values that a variable takes for a feature."""
        return (PLUS, MINUS) if feature.binary else tuple(sorted(set(self.inventory.values(feature))))

    def opposed(self, value: str, feature: Feature) -> Class:
        """The opposite of + is -, and never 0. The opposite of one place is any other."""
        if feature.binary:
            return self.inventory.having(opposite(value), feature)
        return self.inventory.everything - self.inventory.having(value, feature)

    def _symbol(self, *, classes_first: bool) -> Class:
        """Read the longest name of a class, or segment, that stands here."""
        scanner, start = self.scanner, self.scanner.skip_spaces()
        rest = scanner.text[start:]
        name = max(filter(rest.startswith, (*self._named, "C", "V")), key=len, default="")
        segment, length = self._segment(rest, quietly=bool(name))
        if segment and length >= len(name) + classes_first:
            scanner.at += length
            return self._alone(segment)
        scanner.at += len(name)
        if name in self._named:
            return self._listed(self._named[name])
        return self.inventory.having(PLUS if name == "V" else MINUS, self.inventory.table.feature("syllabic"))

    def _segment(self, rest: str, *, quietly: bool) -> tuple[Segment | None, int]:
        """Return the segment that begins a text, and how many of the characters as typed it takes."""
        if not rest:
            raise InputError("a class of segments is missing")
        try:
            segment, end = self.inventory.alphabet.segment_at(folded(rest), 0)
        except UnknownSymbol as error:
            if quietly:
                return None, 0
            raise InputError(
                f"{quoted(error.symbol)} is neither a class nor a segment of the feature table"
            ) from None
        return segment, next(size for size in range(1, len(rest) + 1) if len(folded(rest[:size])) >= end)

    def _alone(self, segment: Segment) -> Class:
        place = self.inventory.places.get(segment)
        return frozenset() if place is None else frozenset({place})

    def _listed(self, members: str) -> Class:
        """A named class is a list of segments, or features in brackets."""
        typed = members if members.lstrip().startswith("[") else f"[{members}]"
        reader = Expressions(Scanner(typed), self.inventory, {}, {})
        with suppress(InputError):
            return reader.item().segments
        raise InputError(f"the members of this class, {quoted(members)}, are not all in the feature table")
