"""Reading the definition of a constraint, such as *[-son,+voice]# or Ident(voice) / _V."""

import re
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace
from difflib import get_close_matches
from itertools import product
from typing import cast

from workbench.core.phonology.definition import Definition, Kind, Morpheme
from workbench.core.phonology.expressions import ROLES, Expressions
from workbench.core.phonology.features import MINUS_SIGNS, PLUS, Feature, value_of
from workbench.core.phonology.inventory import Inventory
from workbench.core.phonology.library import library, looked_up
from workbench.core.phonology.patterns import (
    EDGE,
    NOTHING,
    SOUNDS,
    Choice,
    Event,
    Expression,
    Item,
    Pattern,
    Repeat,
    Role,
    Row,
)
from workbench.core.phonology.scanner import Mistake, Scanner

LONGEST_DEFINITION = 300

_STAR = "[*∗＊]"
_HEADS: dict[str, Kind] = {
    **dict.fromkeys(["ident", "id"], "Ident"),
    **dict.fromkeys(["contiguity", "contig"], "Contiguity"),
    "max": "Max",
    "dep": "Dep",
    "linearity": "Linearity",
    "uniformity": "Uniformity",
    "anchor": "Anchor",
}
_HEAD = rf"(?i)(?:([IO])-(?=contig))?(agree|{'|'.join(_HEADS)})(?:-?IO)?(?=$|[\s(\[/-])"
_FIRST_SYLLABLE = r"(?i)(?:the )?(?:σ[1₁]|(?:first|initial) syllables?)"
_SIGN = rf"[{re.escape(PLUS + MINUS_SIGNS)}]"
_UNFINISHED = "this is not part of the notation"


def is_definition(text: str) -> bool:
    """Say whether a text is surely in this notation. VV or dep may be a bare pattern of letters."""
    text = text.strip()
    return bool(re.match(_STAR, text) or (text[:1].isupper() and (re.match(_HEAD, text) or looked_up(text))))


def _written_out(text: str) -> str:
    """Return the definition that a name from the library stands for, or else the text itself."""
    return (entry.definition if (entry := looked_up(text)) else text).strip()


def is_faithfulness(text: str) -> bool:
    head = re.match(_HEAD, _written_out(text))
    return head is not None and head[2].lower() in _HEADS


def read_definition(text: str, inventory: Inventory, classes: Mapping[str, str]) -> Definition:
    """Read a definition, or the name of one in the library. If that fails, raise a Mistake."""
    text = _written_out(text)
    if len(text) > LONGEST_DEFINITION:
        cause = f"a definition may have at most {LONGEST_DEFINITION} characters"
        raise Mistake.within(
            text[: LONGEST_DEFINITION + 1], LONGEST_DEFINITION, LONGEST_DEFINITION + 1, cause
        )
    reader = _Reader(text, inventory, classes, {})
    definition = reader.definition()._replace(classes=tuple(reader.classes.items()))
    if not reader.variables:
        return definition
    if definition.kind != "markedness" or not definition.pattern:
        start = min(map(text.index, reader.variables))
        raise Mistake.within(text, start, start + 1, "only a markedness constraint can have variables")
    # The pattern matches wherever it does with some values for its variables.
    choices = product(*(each.values for each in reader.variables.values()))
    readers = (
        _Reader(text, inventory, classes, dict(zip(reader.variables, each, strict=True))) for each in choices
    )
    bodies = tuple(pattern.body for each in readers if (pattern := each.definition().pattern))
    return definition._replace(pattern=replace(definition.pattern, body=Choice(bodies)))


def glossed(text: str, inventory: Inventory, classes: Mapping[str, str]) -> str:
    """List the members of each class in a definition, as far as it can be read, and point at any mistake."""
    reader = _Reader(_written_out(text)[:LONGEST_DEFINITION], inventory, classes, {})
    with suppress(Mistake):
        reader.definition()
    lines = [
        f"{name} = {inventory.listing(members) or 'no segment of the inventory'}"
        for name, members in reader.classes.items()
        if inventory.listing(members) != name
    ]
    try:
        read_definition(text, inventory, classes)
    except Mistake as mistake:
        lines.append(f"⚠ {mistake}")
    return "\n".join(lines)


def _unknown(text: str) -> str:
    near = get_close_matches(text, [entry.name for entry in library()], 1)
    cause = "a definition begins with *, Agree, Max, Dep or Ident, or is a name from the library"
    return f"{cause}, such as {near[0]}" if near else cause


class _Reader(Expressions):
    def __init__(
        self, text: str, inventory: Inventory, classes: Mapping[str, str], bound: Mapping[str, str]
    ) -> None:
        super().__init__(Scanner(text), inventory, classes, bound)

    def definition(self) -> Definition:
        scanner = self.scanner
        if not (head := scanner.take(_HEAD)):
            definition = self._markedness()
        elif (kind := _HEADS.get(head[2].lower())) is None:
            definition = self._agreement()
        elif kind == "Contiguity":
            definition = self._contiguity((head[1] or "").upper())
        else:
            definition = self._anchor() if kind == "Anchor" else self._change(kind)
        if not scanner.finished:
            raise scanner.mistake(_UNFINISHED)
        if definition.needs_syllables and not self.inventory.table.has("syllabic"):
            raise scanner.mistake("syllables need a feature called syllabic, and the table has none", 0)
        return definition

    def _markedness(self) -> Definition:
        scanner = self.scanner
        starred, start = scanner.take(_STAR), scanner.skip_spaces()
        try:
            body = self.choice()
        except Mistake:
            if starred or not scanner.text[0].isupper():
                raise
            raise Mistake.within(scanner.text, 0, len(scanner.text), _unknown(scanner.text)) from None
        if scanner.take("/"):
            before, after = self._context()
            body = Row((before, body, after))
        pattern = Pattern(body, tier=self._tier())
        if pattern.matches_nothing_at_all and scanner.finished:
            raise scanner.mistake("say what is banned: this would match where there is nothing", start)
        return Definition("markedness", pattern)

    def _context(self) -> tuple[Expression, Expression]:
        before = self.choice()
        self.scanner.expect("_+", "a context needs _ for the place of the segment")
        return before, self.choice()

    def _tier(self) -> Item | None:
        return self.item() if self.scanner.take(r"on\s") else None

    def _agreement(self) -> Definition:
        signed = self._features()
        within = self.item() if self.scanner.take(r"in\s") else Item(self.inventory.everything)
        sides = (
            (self.inventory.having(value, feature), self.opposed(value, feature))
            for sign, feature in signed
            for value in ([sign] if sign else self.values(feature))
        )
        clashes = (
            Row(tuple(within._replace(segments=within.segments & each) for each in two)) for two in sides
        )
        return Definition("markedness", Pattern(Choice(tuple(clashes)), tier=self._tier()))

    def _features(self) -> list[tuple[str, Feature]]:
        """Read features in brackets, each with the value before it, if it has one."""
        scanner, found = self.scanner, list[tuple[str, Feature]]()
        opening = scanner.expect(r"[(\[]+|-", "name a feature in parentheses, such as (voice)")
        while not found or scanner.take("[,;]"):
            sign, feature = scanner.take(_SIGN), self.feature()
            if sign and not feature.binary:
                raise scanner.mistake(
                    f"{feature.name} stands for several features, and has no sign", sign.start()
                )
            found.append((value_of(sign[0]) if sign else "", feature))
        if opening[0] != "-" and not scanner.take(r"[)\]]+"):
            raise scanner.mistake(f"this {opening[0][0]} is never closed", opening.start())
        return found

    def _argument(self) -> Item:
        """Read the class of Max(V), Max-V, Max[+nasal] or Max(+nasal), if there is one."""
        scanner = self.scanner
        if opening := scanner.take(r"\("):
            start = scanner.skip_spaces()
            if (word := scanner.sees(r"\w{3,}")) and self.inventory.table.has(word[0]):
                raise scanner.mistake(f"this takes a class of segments, such as [+{word[0]}]")
            item = self.conditions(r"\)") if scanner.sees(_SIGN) else self._any_of()
            self.classes.setdefault(scanner.text[start : scanner.at], item.segments)
            if not scanner.take(r"\)"):
                raise scanner.mistake("this ( is never closed", opening.start())
            return item
        return self.item() if scanner.take("-") or scanner.sees(r"\[") else Item(self.inventory.everything)

    def _any_of(self) -> Item:
        item = self.item()
        while self.scanner.take("[,|]"):
            item = item._replace(segments=item.segments | self.item().segments)
        return item

    def _change(self, kind: Kind) -> Definition:
        scanner, signed = self.scanner, self._features() if kind == "Ident" else []
        segments, role, _ = Item(self.inventory.everything) if signed else self._argument()
        for sign, feature in signed:
            segments &= self.inventory.having(sign, feature) if sign else segments
        morpheme: Morpheme = ""
        first_syllable = False
        while scanner.take(r"in\s"):
            if found := scanner.take(r"(?i)(?:the )?(root|stem|affix)(?:e?s)?\b"):
                morpheme = "affix" if found[1].lower() == "affix" else "root"
            elif found := scanner.take(rf"(?i)(?:the )?({ROLES})s?\b"):
                role = cast(Role, found[1].lower())
            elif scanner.take(_FIRST_SYLLABLE):
                first_syllable = True
            else:
                item = self.item()
                segments, role = segments & item.segments, item.role or role
        if kind == "Dep" and scanner.take(r"(?i)between morphemes"):
            morpheme = "boundary"
        outputs = self.item().segments if kind == "Ident" and scanner.take(r"to\s") else None
        features = tuple(feature for _, feature in signed)
        pattern = self._surroundings(kind, first_syllable=first_syllable)
        definition = Definition(kind, pattern, segments, features, role, morpheme, outputs)
        if kind == "Max" and definition.needs_syllables:
            raise scanner.mistake("Max is read in the input, which has no syllables; try Max(C) / _V", 0)
        if kind in ("Linearity", "Uniformity") and (pattern or role):
            raise scanner.mistake(
                f"{kind} can be limited to a class, the root or affixes, but not to a context", 0
            )
        return definition

    def _surroundings(self, kind: Kind, *, first_syllable: bool) -> Pattern | None:
        start = self.scanner.skip_spaces()
        before, after = self._context() if (given := self.scanner.take("/")) else (NOTHING, NOTHING)
        if not first_syllable:
            return Pattern(after, before, focused=True, tier=self._tier()) if given else None
        if before != NOTHING:
            raise self.scanner.mistake("the first syllable cannot be given a left context too", start)
        if kind == "Max":  # In the input, the first syllable is taken to end with its vowel.
            with self.scanner.blaming(0):
                consonant = Item(self.inventory.everything - self.inventory.vowels)
            return Pattern(after, Row((EDGE, Repeat(consonant))), focused=True)
        return Pattern(after, Row((EDGE, Repeat(Item(self.inventory.everything)))), focused=True, breaks=True)

    def _events(self, *events: Event) -> Item:
        return Item(self.inventory.everything, events=frozenset(events))

    def _contiguity(self, side: str) -> Definition:
        """Mark each gap that deletion leaves in the input (I), or that insertion makes in the output (O)."""
        faults = [each for each, barred in (("deleted", "O"), ("inserted", "I")) if side != barred]
        kept, gap = self._events("kept"), self._events(*cast(list[Event], faults))
        tier = self._events("kept", *gap.events)
        return Definition("Contiguity", Pattern(Row((kept, gap, Repeat(gap), kept)), tier=tier))

    def _anchor(self) -> Definition:
        side = self.scanner.expect(
            r"(?i)[-(]?\s*([LR])(?:eft|ight)?\s*\)?", "say which edge: Anchor-L or Anchor-R"
        )
        tier, unanchored = self._events("deleted", *SOUNDS), self._events("deleted", "inserted")
        body = Row((EDGE, unanchored) if side[1].upper() == "L" else (unanchored, EDGE))
        return Definition("Anchor", Pattern(body, tier=tier))
