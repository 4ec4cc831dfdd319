"""Constraints that count their own marks: one for each place where a pattern matches the candidate.

A pattern sees through the boundaries that it does not mention, so `[nŋ][pb]` marks `an.pa` and `an+pa`,
while `C\\.` marks only a consonant before a full stop. It reads letters, and so serves for candidates
that are not made of segments. `core.phonology.notation` reads the definitions that need segments.
"""

import math
import time
import unicodedata
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import cached_property, lru_cache

import regex

from workbench.core.errors import InputError, TooSlow
from workbench.core.phonology.notation import is_definition

Classes = tuple[tuple[str, str], ...]  # the name of each class of segments, and its members as typed

LONGEST_PATTERN = 300
MOST_REPEATS = 1000
SECONDS_A_CANDIDATE = 0.05
SECONDS_IN_ALL = 5
AS_WRITTEN = " as written"  # After a pattern, these words make it see every character of a candidate.

_CACHED_PATTERNS = 256
_AROUND_WORDS = "[](){}/|.ˈˌ"
# A space between segments or syllables is told from one between words by turning it into this thin one.
_SEPARATOR = "\u2009"
_BOUNDARIES = _AROUND_WORDS + "+-=·‿" + _SEPARATOR
_OPERATORS = "[](){}|+"
_ONE_SYMBOL = regex.compile(r"\X\p{Lm}*\d?|[A-Z]{2}\d?")
_STARRED_LETTERS = regex.compile(r"\*(?:(?!\[[^]]*[-+α]|\s(?:on|in)\s|[/_.]).|\\\.)+")
_EARLIER_TEXT = "\0"  # stands for a beginning that has been counted, so that ^ no longer matches


def _plain(text: str) -> str:
    return unicodedata.normalize("NFC", text)


def _members(typed: str) -> list[str]:
    """Members are set apart by spaces or commas; with neither, each letter is one."""
    typed = _plain(typed).strip()
    if regex.search(r"[\s,]", typed):
        return list(filter(None, regex.split(r"[\s,]+", typed)))
    letters: list[str] = regex.findall(r"\X\p{Lm}*", typed)
    return letters


def _any_of(choices: Sequence[str]) -> str:
    return "|".join(map(regex.escape, sorted(choices, key=len, reverse=True))) or "(?!)"


class Pattern:
    """A user's pattern, ready to count marks. A malformed one raises InputError."""

    def __init__(self, text: str, classes: Classes) -> None:
        repeats = (max(1, int(each)) for each in regex.findall(r"(?<=[{,])\d+", text[:LONGEST_PATTERN]))
        if len(text.removesuffix(AS_WRITTEN)) > LONGEST_PATTERN or math.prod(repeats) > MOST_REPEATS:
            raise InputError(
                f"a pattern may have at most {LONGEST_PATTERN} characters and {MOST_REPEATS} repeats"
            )
        if is_definition(text) and not _STARRED_LETTERS.fullmatch(text.strip()):
            raise InputError(
                f"“{text}” refers to features or to the input, which this system’s forms do not have"
            )
        self.text, self._as_written = text, text.endswith(AS_WRITTEN)
        self._classes = {_plain(name): _members(members) for name, members in classes if name}
        self._symbols = {member for members in self._classes.values() for member in members}
        tokens: list[str] = regex.findall(
            rf"\\[pP]\{{[^}}]*\}}|\\.|\(\?<?[=!]|{_any_of([*self._classes, '#'])}|\[(?:\\.|[^]])*\]|\S",
            _plain(text.removesuffix(AS_WRITTEN)).lstrip().removeprefix("*"),
        )
        mentioned = "".join(map(self._mentioned, tokens))
        unseen = "" if self._as_written else [each for each in _BOUNDARIES if each not in mentioned]
        self._unseen = dict.fromkeys(map(ord, unseen))
        self._looks_back = any(token.startswith(("(?<", r"\b", r"\B")) for token in tokens)
        self._expression = "".join(map(self._meaning, tokens))
        with self._explained(""):
            self._compiled = regex.compile(self._expression)

    def _meaning(self, token: str) -> str:
        if token in self._classes:
            return f"(?>{_any_of(self._classes[token])})"
        if token == "#":
            # A word ends at either end of the form, at a space, or at a typed #, whatever brackets are there.
            around = f"[{regex.escape(_AROUND_WORDS + _SEPARATOR)}]*"
            return rf"(?:^{around}|{around}(?:$|(?:[^\S{_SEPARATOR}]|#){around}))"
        if token.startswith("[") and (inside := [name for name in self._classes if name in token]):
            raise InputError(
                f"the class {inside[0]} cannot stand inside [ ]; write choices as ({inside[0]}|x)"
            )
        return r"\s" if token == "\\ " else token

    def _mentioned(self, token: str) -> str:
        """Return the characters that a piece of the pattern asks for by name."""
        if token in self._classes:
            return "".join(self._classes[token])
        if token in (r"\s", "\\ "):
            return _SEPARATOR
        if token.startswith("[") and len(token) > 1:
            return str(regex.sub(r"(?<=\w)-(?=\w)", "", token[1:-1]).replace(r"\s", _SEPARATOR))
        return "" if token in _OPERATORS or token.startswith(("(?", r"\p", r"\P")) else token

    def _spaces_divide_words(self, form: str) -> bool:
        """Say whether spaces divide the form into words.

        They do not in `L H1 L` or `p a t`, where most pieces are one symbol, nor where edges are typed as #.
        """
        pieces = [piece.strip(_BOUNDARIES) for piece in form.split()]
        symbols = [piece for piece in pieces if piece in self._symbols or _ONE_SYMBOL.fullmatch(piece)]
        return "#" not in form and len(symbols) <= len(pieces) / 2

    def _seen(self, text: str, *, spaced_symbols: bool) -> str:
        if spaced_symbols and not self._as_written:
            text = text.replace(" ", _SEPARATOR)
        return text.translate(self._unseen)

    def _count(self, seen: str) -> int:
        """An edge can be matched from each of the brackets at it, and is still one edge."""
        found = self._compiled.finditer(
            seen, pos=seen.count(_EARLIER_TEXT, 0, 1), overlapped=True, timeout=SECONDS_A_CANDIDATE
        )
        spans = {each.span() for each in found}
        if "#" in self.text:
            around = _AROUND_WORDS + _SEPARATOR
            spans -= {
                (start, end) for start, end in spans if (start + 1, end) in spans and seen[start] in around
            }
        return len(spans)

    def marks(self, forms: Sequence[str]) -> list[int]:
        """Count the marks of each form. Matches may overlap, so VV gives `aia` two marks."""
        deadline, marks = time.monotonic() + SECONDS_IN_ALL, []
        for form in map(_plain, forms):
            with self._explained(form):
                spaced_symbols = " " in form and not self._spaces_divide_words(form)
                marks.append(self._count(self._seen(form, spaced_symbols=spaced_symbols)))
                if time.monotonic() > deadline:
                    raise TimeoutError
        return marks

    def read_on(self, pending: str, piece: str, *, last: bool) -> tuple[str, int]:
        """Count the marks of a single word that arrives in pieces, as Gen builds it.

        `pending` is the end of the text so far in which a match might yet begin. The result is the new
        pending text, and the marks that have become certain.
        """
        text = pending + self._seen(piece, spaced_symbols=True)
        with self._explained(text):
            if last:
                return "", self._count(text)
            skipped = text.count(_EARLIER_TEXT, 0, 1)
            match = self._unfinished.search(text, pos=skipped, partial=True, timeout=SECONDS_A_CANDIDATE)
            start = match.start() if match else len(text)
            pending = _EARLIER_TEXT + text[start:] if start else text
            return pending, self._count(text) - self._count(pending)

    @cached_property
    def _unfinished(self) -> regex.Pattern:
        """This expression never matches, but it matches partially where the pattern reads to the end."""
        if self._looks_back:
            raise InputError(f"in a generated system a pattern cannot look back, as “{self.text}” does")
        return regex.compile(rf"(?:{self._expression})[\s\S](?!)")

    @contextmanager
    def _explained(self, form: str) -> Iterator[None]:
        try:
            yield
        except (regex.error, RecursionError) as error:
            cause = getattr(error, "msg", error)
            raise InputError(f"the pattern “{self.text}” is malformed: {cause}") from None
        except (TimeoutError, MemoryError):
            raise TooSlow(
                f"the pattern “{self.text}” takes too long on “{form}”; try fewer repeats"
            ) from None


@lru_cache(maxsize=_CACHED_PATTERNS)
def pattern_of(text: str, classes: Classes) -> Pattern:
    return Pattern(text, classes)


def count_marks(pattern: str, classes: Classes, forms: Sequence[str]) -> list[int]:
    return pattern_of(pattern, classes).marks(forms)


def as_written(pattern: str, forms: Sequence[str]) -> str:
    """Return the pattern, made to see every character if there is any boundary inside these forms."""
    insides = "".join(form.strip(_AROUND_WORDS) for form in forms)
    return pattern + AS_WRITTEN if set(_BOUNDARIES + " ").intersection(insides) else pattern
