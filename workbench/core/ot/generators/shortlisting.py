"""A built-in system whose candidates may be too many to list, so that it lists only those that can win."""

from abc import abstractmethod
from collections.abc import Iterator
from functools import cache, lru_cache

from workbench.core.errors import blamed_on
from workbench.core.ot.evaluation.lattice import Gen, Lattice, Move, State
from workbench.core.ot.generators.built_in import CACHED_INPUTS, BuiltIn
from workbench.core.ot.generators.shortlist import Shortlist
from workbench.core.ot.source import Source
from workbench.core.ot.tableau import Tableau

_MOST_PARSES = 1000  # of one overt form; past this, only those that can be the best are listed
_LONGEST_QUOTED_INPUT = 40


class Shortlisting(BuiltIn):
    @abstractmethod
    def gen(self, input: str, overt: str) -> Gen:
        """Say how to build every candidate for the input or, if an overt form is given, every parse of it."""

    def lists_everything(self, input: str) -> bool:
        """Say whether the input has few enough candidates for its tableau to hold them all."""
        return False

    def shortlist(self, input: str, parses: tuple[str, ...], overts: tuple[str, ...]) -> Tableau:
        """Find the rows that `source` lists, under the system's own constraints. Subclasses may be faster."""
        found = list(parses)
        for overt in (*overts, ""):
            gen = self._gen_with_patterns(input, overt)
            found += Lattice.of(gen).shortlist(gen.trades, _MOST_PARSES if overt else 0)[0]
        return self.judged(input, list(dict.fromkeys(found)))

    def parallel_source(
        self, input: str, parses: tuple[str, ...] = (), overts: tuple[str, ...] = ()
    ) -> Source:
        """It lists an optimum for every hierarchy and all weights, and likewise a best parse of each form."""
        if self.lists_everything(input):
            return super().parallel_source(input)
        return Shortlist(self.constraints, _shortlist(self, input, parses, overts), self.lattice)

    def lattice(self, input: str, overt: str = "") -> Lattice:
        """Return every candidate for the input or, if an overt form is given, every parse of it."""
        return _lattice(self, input, overt)

    def _gen_with_patterns(self, input: str, overt: str) -> Gen:
        """Each state also holds, for each pattern, the end of the text in which a match may have begun."""
        own, patterns = self.gen(input, overt), self._patterns

        @cache
        def read_on(pending: tuple[str, ...], piece: str, last: bool) -> tuple[tuple[str, ...], list[int]]:
            results = [
                pattern.read_on(text, piece, last=last) if pattern else ("", 0)
                for pattern, text in zip(patterns, pending, strict=True)
            ]
            return tuple(text for text, _ in results), [marks for _, marks in results]

        def moves(state: State) -> Iterator[Move]:
            for piece, marks, target in own.moves(state[:-1]):
                pending, more = read_on(state[-1], piece, target is None)
                yield Move(piece, [*marks, *more], target and (*target, pending))

        return Gen((*own.start, ("",) * len(patterns)), moves, own.trades)


@lru_cache(maxsize=CACHED_INPUTS)
def _shortlist(
    generator: Shortlisting, input: str, parses: tuple[str, ...], overts: tuple[str, ...]
) -> Tableau:
    with blamed_on(f"/{input[:_LONGEST_QUOTED_INPUT]}/"):
        return generator._under_con(generator.shortlist(input, parses, overts))


@lru_cache(maxsize=CACHED_INPUTS)
def _lattice(generator: Shortlisting, input: str, overt: str) -> Lattice:
    with blamed_on(f"/{input[:_LONGEST_QUOTED_INPUT]}/"):
        return Lattice.of(generator._gen_with_patterns(input, overt)).under(generator._columns)
