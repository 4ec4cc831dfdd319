"""The symbols that forms may be written in: IPA, or the rows of the user's own feature table."""

import re
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import cache, cached_property, lru_cache
from typing import NamedTuple
from unicodedata import combining, normalize

from workbench.core.errors import InputError, blamed_on
from workbench.core.phonology.data import bundled_rows, bundled_table
from workbench.core.phonology.features import (
    MINUS,
    MINUS_SIGNS,
    PLACE,
    UNSPECIFIED,
    FeatureTable,
    Values,
    changed,
    table_of,
)
from workbench.core.wording import quoted

# Each is a symbol, with what defines it: a segment that it is like, then any values that differ.
Definitions = tuple[tuple[str, str], ...]

TIE, STRESSES = "\u0361", "ˈˌ"
_LIGATURES = {"ʧ": "t͡ʃ", "ʤ": "d͡ʒ", "ʦ": "t͡s", "ʣ": "d͡z", "ʨ": "t͡ɕ", "ʥ": "d͡ʑ"}
_SAME = str.maketrans({"g": "ɡ", ":": "ː", "\u035c": TIE, "’": "ʼ", "'": "ʼ", **_LIGATURES})
# These are one segment even with no tie. Others, such as ts, are as often two.
_UNTIED_AFFRICATES = ("tʃ", "dʒ", "tɕ", "dʑ", "ʈʂ", "ɖʐ", "tʂ", "dʐ")
_HAYES_SIGNS = str.maketrans({"+": "\u031f", "˗": "\u0320", "ɉ": "ɟ"})
# A change of place takes these along in any table, since only some places have values for them.
_ALONG_WITH_PLACE = ("strident", "high", "low", "front", "back")
_LIKE = re.compile(rf"[^\s\[+{re.escape(MINUS_SIGNS)}0][^\s\[]*")
_CACHED_ALPHABETS = 8


class Segment(NamedTuple):
    symbol: str  # in its one standard spelling
    values: Values


class UnknownSymbol(InputError):
    symbol = ""


def folded(text: str) -> str:
    """Return one spelling for the ways in which the same IPA gets typed."""
    return normalize("NFD", text).translate(_SAME)


def parts_of(definition: str) -> tuple[str, str]:
    """Divide a segment's definition into the segment that it is like, if any, and the values that differ."""
    like = _LIKE.match(definition := definition.strip())
    return (like[0], definition[like.end() :]) if like else ("", definition)


@dataclass(frozen=True, eq=False)
class Alphabet:
    table: FeatureTable
    bases: Mapping[str, Segment]  # by their folded spellings
    diacritics: Mapping[str, Mapping[int, str]] = field(default_factory=dict)
    # When the feature of a column changes, the features of these other columns may change with it.
    dependents: Mapping[int, tuple[int, ...]] = field(default_factory=dict)

    @cached_property
    def _next_segment(self) -> re.Pattern[str]:
        def any_of(spellings: Mapping[str, object]) -> str:
            return "|".join(map(re.escape, sorted(spellings, key=len, reverse=True))) or "(?!)"

        return re.compile(f"({any_of(self.bases)})((?:{any_of(self.diacritics)})*)")

    @cached_property
    def _known(self) -> dict[str, Segment]:
        return dict(self.bases)

    def segment_at(self, text: str, start: int) -> tuple[Segment, int]:
        """Read the longest segment that begins at a place in a folded text, and say where it ends."""
        match = self._next_segment.match(text, start)
        end = match.end() if match else start + 1
        if not match or (end < len(text) and combining(text[end])):
            while end < len(text) and (combining(text[end]) or text[end - 1] == TIE):
                end += 1
            symbol = normalize("NFC", text[start:end])
            error = UnknownSymbol(f"{quoted(symbol)} is not in the feature table")
            error.symbol = symbol
            raise error
        if match[0] not in self._known:
            self._known[match[0]] = self.marked(self.bases[match[1]], match[2])
        return self._known[match[0]], end

    def marked(self, base: Segment, signs: str) -> Segment:
        """Put diacritics on a segment. The order in which they were typed makes no difference."""
        values, found = base.values, []
        while signs:
            found.append(max(filter(signs.startswith, self.diacritics), key=len))
            values, signs = changed(values, self.diacritics[found[-1]]), signs[len(found[-1]) :]
        return Segment(base.symbol + "".join(sorted(found)), values)

    def segment(self, symbol: str) -> Segment:
        """Read a text that is one segment. An affricate that stands alone needs no tie."""
        text = folded(symbol)
        if not text:
            raise InputError("a segment needs a symbol")
        if text[0] in STRESSES and text[0] in self.diacritics:
            text = text[1:] + text[0]
        found, end = self.segment_at(text, 0)
        if end < len(text) and (tied := self._next_segment.fullmatch(text[:end] + TIE + text[end:])):
            return self.segment_at(tied[0], 0)[0]
        if end < len(text):
            error = UnknownSymbol(f"{quoted(symbol)} is not one segment of the feature table")
            error.symbol = symbol
            raise error
        return found

    def defined(self, symbol: str, definition: str) -> Segment:
        """A segment that the table has keeps the values that the definition does not mention."""
        own = None
        with suppress(UnknownSymbol):
            own = self.segment(symbol)
        values = own.values if own else UNSPECIFIED * len(self.table.features)
        like, definition = parts_of(definition)
        values = self.segment(like).values if like else values
        return Segment(own.symbol if own else folded(symbol), changed(values, self.table.changes(definition)))

    def including(self, definitions: Definitions) -> "Alphabet":
        """Return the alphabet with these segments added or redefined. Each may build on those before it."""
        alphabet = self
        for symbol, definition in definitions:
            with blamed_on(quoted(symbol)):
                new = alphabet.defined(symbol, definition)
            bases = {key: new if each.symbol == new.symbol else each for key, each in alphabet.bases.items()}
            alphabet = replace(alphabet, bases={**bases, folded(symbol): new, new.symbol: new})
        return alphabet

    @cached_property
    def along_with_place(self) -> tuple[int, ...]:
        return self.table.columns_of(_ALONG_WITH_PLACE) if self.table.has(PLACE) else ()


def _bases(table: FeatureTable) -> dict[str, Segment]:
    bases: dict[str, Segment] = {}
    for symbol, values in table.rows:
        if folded(symbol) in bases:
            raise InputError(f"the feature table has two spellings of {quoted(symbol)}")
        bases[folded(symbol)] = Segment(folded(symbol), values)
    return _with_untied(bases)


def _with_untied(bases: dict[str, Segment]) -> dict[str, Segment]:
    for untied in _UNTIED_AFFRICATES:
        spellings = untied, TIE.join(untied)
        if found := [bases[each] for each in spellings if each in bases]:
            bases = dict.fromkeys(spellings, found[0]) | bases
    return bases


@cache
def _ipa() -> Alphabet:
    """This is Hayes's table, with the features, segments and diacritics that it lacks."""
    hayes, features = table_of(bundled_table("hayes-universal")), bundled_rows("features", 3)
    added = tuple(name for name, _, _ in features if name not in hayes.features)
    rows = tuple((each.translate(_HAYES_SIGNS), values + MINUS * len(added)) for each, values in hayes.rows)
    table = FeatureTable(hayes.features + added, rows)
    diacritics = {
        folded(sign.lstrip("◌")): table.changes(changes) for sign, _, changes in bundled_rows("diacritics", 3)
    }
    dependents = {
        table.features.index(name): table.columns_of(along.split(",")) for name, _, along in features
    }
    plain = Alphabet(table, _bases(table))
    extra = {each.symbol: each for each in (plain.defined(*row) for row in bundled_rows("segments", 2))}
    return Alphabet(table, _with_untied({**plain.bases, **extra}), diacritics, dependents)


@lru_cache(maxsize=_CACHED_ALPHABETS)
def alphabet_of(table: FeatureTable | None, definitions: Definitions = ()) -> Alphabet:
    """With no table of the user's own, the alphabet is IPA."""
    return (Alphabet(table, _bases(table)) if table else _ipa()).including(definitions)
