"""Reading a word as a linguist types it."""

import re
from bisect import bisect_right
from functools import lru_cache
from typing import NamedTuple
from unicodedata import normalize

from workbench.core.errors import InputError
from workbench.core.phonology.alphabet import STRESSES, Alphabet, Segment, UnknownSymbol, folded
from workbench.core.phonology.features import MINUS_SIGNS, PLUS

LONGEST_FORM = 300  # segments
SILENCE, ROOT_SIGN, SYLLABLE_BREAK = "∅", "√", "."
# As in SPE, these stand before an affix of the word level, and between the words of a phrase.
WORD_BOUNDARY, PHRASE_BOUNDARY = "#", "##"
BOUNDARIES = "+=‐‑" + WORD_BOUNDARY + MINUS_SIGNS

_SILENCES = (SILENCE, "Ø", "0")
_AROUND = re.compile(r"[/\[|⟦](.*)[/\]|⟧]", re.DOTALL)
DELETED = re.compile(r"[⟨<〈][^⟩>〉]*[⟩>〉]")
_IGNORED = dict.fromkeys(map(ord, "()\u200b\u200c\u200d\u2060\ufeff"))
_CACHED_FORMS = 2**16


class Form(NamedTuple):
    segments: tuple[Segment, ...]
    spellings: tuple[str, ...]  # of each segment, as it was typed
    # The rest are places between segments, each given by the number of segments before it.
    morphemes: tuple[int, ...]  # where a morpheme begins, other than the first
    roots: tuple[int, ...]  # where one begins that is marked as a root
    syllables: tuple[int, ...]  # where a syllable break was typed
    spaced: bool  # There were spaces between its segments.
    early_stress: bool = False  # A stress mark stood before a consonant, and not just before its vowel.
    outer: tuple[int, ...] = ()  # the boundaries of morphemes that were typed as #
    words: tuple[int, ...] = ()  # and those that were typed as ##, where another word begins

    def word_at(self, place: int) -> int:
        """Return the number of the word that a segment is in."""
        return bisect_right(self.words, place)


@lru_cache(maxsize=_CACHED_FORMS)
def read_form(alphabet: Alphabet, text: str) -> Form:
    """Slashes and brackets are dropped, and so is anything that is shown as deleted, as in pa⟨t⟩."""
    text = text.translate(_IGNORED).strip()
    text = DELETED.sub("", around[1] if (around := _AROUND.fullmatch(text)) else text).strip("# ")
    pieces = [] if text in _SILENCES and text not in alphabet.bases else text.split()
    reader = _Reader(
        alphabet, spaced=sum(bool(each.strip(BOUNDARIES + SYLLABLE_BREAK)) for each in pieces) > 1
    )
    for piece in pieces:
        reader.read(piece)
    return reader.form()


class _Reader:
    def __init__(self, alphabet: Alphabet, *, spaced: bool) -> None:
        self._alphabet, self._spaced = alphabet, spaced
        self._segments: list[Segment] = []
        self._spellings: list[str] = []
        self._signs: dict[str, list[int]] = {"+": [], ROOT_SIGN: [], SYLLABLE_BREAK: []}
        self._hashes: list[int] = []
        self._stress = ""  # A stress mark stands before its syllable, and waits for the vowel.
        self._early = False

    def read(self, piece: str) -> None:
        """Read the whole of a form, or what stands between two of its spaces."""
        if folded(piece) in self._alphabet.bases:
            self._add(self._alphabet.bases[folded(piece)], piece)
            return
        for run in re.split(f"([{re.escape(BOUNDARIES + ROOT_SIGN + SYLLABLE_BREAK)}])", piece):
            if run in self._signs or (run and run in BOUNDARIES):
                self._signs[run if run in self._signs else "+"].append(len(self._segments))
                self._hashes += [len(self._segments)] * (run == WORD_BOUNDARY)
            elif run and self._spaced:
                self._read_one(run)
            else:
                self._read_run(run)

    def _read_one(self, run: str) -> None:
        if run[0] in STRESSES and self._alphabet.diacritics:
            self._stress, run = run[0], run[1:]
        try:
            if run:
                self._add(self._alphabet.segment(run), run)
        except UnknownSymbol as error:
            if len(run) > 2:
                error.args = (f"{error}. Spaces set segments apart, so write one word to a row",)
            raise

    def _read_run(self, run: str) -> None:
        parts = re.split(f"([{STRESSES}])", run) if self._alphabet.diacritics else [run]
        for part in parts:
            if part and part in STRESSES and self._alphabet.diacritics:
                self._stress = part
                continue
            text, start, typed = folded(part), 0, _typed_places(part)
            while start < len(text):
                segment, end = self._alphabet.segment_at(text, start)
                self._add(segment, "".join(typed[start:end]))
                start = end

    def _add(self, segment: Segment, spelling: str) -> None:
        table = self._alphabet.table
        if self._stress and segment.values[table.feature("syllabic").columns[0]] == PLUS:
            segment, spelling = self._alphabet.marked(segment, self._stress), self._stress + spelling
            self._stress = ""
        self._early |= bool(self._stress)
        self._segments.append(segment)
        self._spellings.append(normalize("NFC", spelling))
        if len(self._segments) > LONGEST_FORM:
            raise InputError(f"a form may have at most {LONGEST_FORM:,} segments")

    def form(self) -> Form:
        if self._stress:
            raise InputError(f"no vowel follows the stress mark {self._stress}")
        size = len(self._segments)
        morphemes, syllables = (
            tuple(sorted({each for each in self._signs[sign] if 0 < each < size}))
            for sign in ("+", SYLLABLE_BREAK)
        )
        roots = tuple(self._signs[ROOT_SIGN])
        if not {0, *morphemes}.issuperset(roots):
            raise InputError(f"{ROOT_SIGN} marks a root, so it stands at the beginning of a morpheme")
        return Form(
            tuple(self._segments),
            tuple(self._spellings),
            morphemes,
            roots,
            syllables,
            self._spaced,
            self._early,
            tuple(each for each in morphemes if self._hashes.count(each) == 1),
            tuple(each for each in morphemes if self._hashes.count(each) > 1),
        )


def _typed_places(text: str) -> list[str]:
    """Give each character of the folded text what was typed for it. A ligature goes with its first."""
    return [each for letter in normalize("NFD", text) for each in (letter, *[""] * (len(folded(letter)) - 1))]
