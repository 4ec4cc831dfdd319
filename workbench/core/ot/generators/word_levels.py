"""The levels of Stratal OT for a word or a phrase.

The stem level evaluates a root with the affixes that + joins to it. The word level takes that output with the
affixes that # joins, and the phrase level takes the words that ## sets apart. A level is passed through once,
and sees what the one before it made as a single root (bracket erasure).
"""

from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import chain, combinations
from typing import TYPE_CHECKING, NamedTuple

from workbench.core.ot.derivations.stage import Choice, Optima, Stage
from workbench.core.ot.erc import Ercs, rank
from workbench.core.ot.hierarchy import Hierarchy
from workbench.core.ot.probing import optima_under
from workbench.core.ot.source import Source
from workbench.core.ot.tableau import Candidate
from workbench.core.phonology.forms import PHRASE_BOUNDARY, ROOT_SIGN, SYLLABLE_BREAK, WORD_BOUNDARY
from workbench.core.phonology.likeness import NULL, Segments, likeness_of

if TYPE_CHECKING:
    from workbench.core.ot.generators.words import Words

STEM, WORD, PHRASE = range(3)
_JOINTS = "+", WORD_BOUNDARY, PHRASE_BOUNDARY
# Up to so many changes are shared out between levels in every way. Of more, a level makes few or nearly all.
_MOST_CHANGES = 6
_MOST_TIES = 20


class _Piece(NamedTuple):
    """A morpheme, or what a level has made of several."""

    segments: Segments
    word: int
    level: int  # the next to evaluate it
    root: bool


def first_level(words: "Words", levels: int, input: str) -> "Level":
    (segments, form), morphemes = words.inventory.read(input), words.con.morphemes(input)[1]
    starts = [0, *form.morphemes]
    pieces = []
    for start, end in zip(starts, [*form.morphemes, len(segments)], strict=True):
        word = form.word_at(start)
        roots = [each for each in starts if morphemes[each][1] == "root" and form.word_at(each) == word]
        outside = any(start < each <= roots[0] or roots[-1] < each <= start for each in form.outer)
        pieces.append(_Piece(segments[start:end], word, WORD if outside else STEM, start in roots))
    return Level(words, levels, tuple(pieces))


class Level(Stage):
    """One level's evaluation of one word, or of the whole phrase."""

    def __init__(self, words: "Words", levels: int, pieces: tuple[_Piece, ...]) -> None:
        self._words, self._levels, self._pieces, self.key = words, levels, pieces, pieces
        self.level, word = min((each.level, each.word) for each in pieces)
        inside = [
            place
            for place, each in enumerate(pieces)
            if each.level == self.level and (each.word == word or self.level == PHRASE)
        ]
        self._start, self._end = inside[0], inside[-1] + 1
        self._is_last = self.level == levels - 1

    def _written(self, pieces: Sequence[_Piece], *, roots: bool) -> str:
        inventory, parts = self._words.inventory, list[str]()
        pieces = [each for each in pieces if each.segments]
        for before, piece in zip([None, *pieces], pieces, strict=False):
            if before:
                parts.append(
                    _JOINTS[
                        PHRASE if before.word != piece.word else min(WORD, max(before.level, piece.level))
                    ]
                )
            spelling = inventory.spelled(piece.segments)
            # The hyphen that keeps t and ʃ apart would be taken for a boundary.
            parts.append(
                ROOT_SIGN * (roots and piece.root)
                + spelling.replace("-", "-" if inventory.spaced else SYLLABLE_BREAK)
            )
        return (" " if inventory.spaced else "").join(parts) or inventory.written([])

    @cached_property
    def _input(self) -> str:
        """Roots are marked only if they would not otherwise be found."""
        pieces = self._pieces[self._start : self._end]
        plain = self._written(pieces, roots=False)
        found = [kind == "root" for _, kind in self._words.con.morphemes(plain)[1]]
        return (
            plain
            if found == [each.root for each in pieces for _ in each.segments]
            else self._written(pieces, roots=True)
        )

    @cached_property
    def source(self) -> Source:
        return self._words.parallel_source(self._input)

    def _after(self, optimum: Candidate) -> tuple[_Piece, ...]:
        made = _Piece(
            self._words.inventory.read(optimum.overt)[0], self._pieces[self._start].word, self.level + 1, True
        )
        return *self._pieces[: self._start], made, *self._pieces[self._end :]

    def following(self, optimum: Candidate) -> "Level | None":
        return None if self._is_last else Level(self._words, self._levels, self._after(optimum))

    def changes(self, optimum: Candidate) -> bool:
        return _sounds(self._after(optimum)) != _sounds(self._pieces)

    def result(self, optimum: Candidate) -> str:
        return self._written(self._after(optimum), roots=False)

    def optima(self, hierarchy: Hierarchy) -> Optima:
        return tuple(self.source.cheapest(hierarchy.refined.costs, most=_MOST_TIES))

    def choices(self, ercs: Ercs) -> Iterator[Choice]:
        """Gen is asked for them one by one, so they come with no further ERCs."""
        hierarchy = rank(ercs)
        assert hierarchy
        return (Choice(tuple(each), ercs) for each in optima_under(self.source, ercs, hierarchy, _MOST_TIES))

    def choices_for(self, goal: str, ercs: Ercs, *, direct: bool) -> Iterator[Choice]:
        forms = [goal] if self._is_last else self._on_the_way(goal)
        con, tried = self._words.con, set()
        for parse in chain.from_iterable(
            self.source.parses(each) for each in forms if con.plainest(self._input, each)
        ):
            tried.add(parse.marks)
            yield Choice((parse,), ercs)
        if not direct and not self._is_last:
            yield from (each for each in self.choices(ercs) if each.optima[0].marks not in tried)

    def _on_the_way(self, goal: str) -> Iterator[str]:
        """Yield this level's input with some of the changes that the goal shows, beginning with all."""
        inventory = self._words.inventory
        start, end = (len(_sounds(self._pieces[:each])) for each in (self._start, self._end))
        pairs, read = [], 0
        for before, after in likeness_of(inventory).aligned(_sounds(self._pieces), inventory.read(goal)[0]):
            if start <= read < end + (before == NULL):
                pairs.append((before, after))
            read += before != NULL
        changes = [place for place, (before, after) in enumerate(pairs) if before != after]
        sizes = (
            range(len(changes) + 1)
            if len(changes) <= _MOST_CHANGES
            else (0, 1, len(changes) - 1, len(changes))
        )
        for made in (each for size in reversed(sizes) for each in combinations(changes, size)):
            segments = (pair[place in made] for place, pair in enumerate(pairs))
            yield inventory.spelled(each for each in segments if each != NULL)


def _sounds(pieces: Sequence[_Piece]) -> Segments:
    return tuple(chain.from_iterable(each.segments for each in pieces))
