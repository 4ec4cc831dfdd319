"""A machine as it is used: it is asked about inputs and forms as typed, and answers with candidates."""

from bisect import bisect_right
from collections import deque
from collections.abc import Sequence
from functools import cached_property, lru_cache
from itertools import groupby, pairwise
from math import inf
from typing import Any, NamedTuple

from workbench.core.errors import InputError
from workbench.core.ot.account import Account
from workbench.core.ot.automaton.heard import Heard
from workbench.core.ot.automaton.machine import Machine, Morphemes, Path, Word
from workbench.core.ot.automaton.operations import Operations
from workbench.core.ot.automaton.paths import Paths
from workbench.core.ot.automaton.search import Search
from workbench.core.ot.automaton.spelling import account, spelled
from workbench.core.ot.evaluation.lattice import Lattice
from workbench.core.ot.hierarchy import Costs
from workbench.core.ot.tableau import Candidate
from workbench.core.phonology.definition import Definition, Kind, Morpheme
from workbench.core.phonology.forms import Form
from workbench.core.phonology.inventory import Inventory
from workbench.core.phonology.patterns import Role, leaves
from workbench.core.wording import quoted

# Under these weights the best parse is the one that a linguist would think of first. It changes least, and
# after that it is least marked. Faithfulness to a position counts for little, or the parse would be twisted
# to get a changed segment out of that position.
_PLAIN_COSTS: dict[Kind, int] = {
    "Ident": 1000,
    "Linearity": 2500,
    **dict.fromkeys(("Max", "Dep", "Uniformity"), 6000),
}
_POSITIONAL_COST, _MARKED_COST, _LONGEST_COUNTED = 1, 10, 20
_CACHED_CONS, _CACHED_SEARCHES, _CACHED_ANSWERS, _CACHED_ARCS = 6, 64, 2**16, 2_000_000
_CACHED_BYTES = 50_000_000
_RECENT_OPTIMA = 3  # that are kept for each input, since the cost of any candidate bounds a new search
_FORBIDDING = 2**16  # a weight so high that a search avoids the constraint if it can


class Blueprint(NamedTuple):
    """All that decides a machine's answers."""

    inventory: Inventory
    definitions: tuple[Definition | None, ...]
    operations: Operations
    root: str = "first"  # which morpheme is the root, where none is marked
    syllabified: bool = False  # Overt forms show their syllables.


@lru_cache(maxsize=_CACHED_CONS)
def con_of(blueprint: Blueprint) -> "Con":
    """Every edit of a project asks anew. Those that leave the blueprint as it was get the same machine."""
    return Con(blueprint)


class Con:
    def __init__(self, blueprint: Blueprint) -> None:
        self.blueprint, self.inventory = blueprint, blueprint.inventory
        self.machine = Machine(*blueprint[:3])
        self._search = lru_cache(_CACHED_SEARCHES)(lambda costs: Search(self.machine, costs))
        cached = lru_cache(_CACHED_ANSWERS)
        self.word, self.cheapest, self.account = (
            cached(self._word),
            cached(self._cheapest),
            cached(self._account),
        )
        self.plainest_path = cached(self._plainest_path)
        self._met: dict[str, deque[Candidate]] = {}  # the latest answers for each input, which bound a search
        self._bytes = 0  # that the searches have come to remember
        self._lattices: dict[tuple[str, str], Lattice] = {}
        self._arcs = 0  # in those lattices

    def __reduce__(self) -> tuple[Any, ...]:
        return con_of, (self.blueprint,)

    @cached_property
    def plain_costs(self) -> Costs:
        return tuple(_plain_cost(each) if each else 0 for each in self.blueprint.definitions)

    def _word(self, input: str) -> Word:
        return self.machine.word(*self.morphemes(input))

    def morphemes(self, input: str) -> tuple[tuple[int, ...], Morphemes]:
        """Read an input as its segments, and the number and the kind of the morpheme of each."""
        segments, form = self.inventory.read(input)
        return segments, tuple(morphemes_of(form, self.blueprint.root))

    def heard(self, text: str) -> Heard:
        """Read an overt form, or a form with syllable breaks. They count only if Gen builds syllables."""
        segments, form = self.inventory.read(text)
        if self.blueprint.operations.syllables == "none" or not (
            form.syllables or self.blueprint.syllabified
        ):
            return Heard(segments)
        roles: list[Role] = []
        for start, end in pairwise([0, *form.syllables, len(segments)]) if segments else ():
            vowels = [place for place in range(start, end) if segments[place] in self.inventory.vowels]
            if len(vowels) != 1:
                syllable = self.inventory.spelled(segments[start:end])
                raise InputError(
                    f"a syllable has one vowel, and {quoted(syllable)} has {len(vowels) or 'none'}"
                )
            roles += (
                "onset" if each < vowels[0] else "coda" if each > vowels[0] else "nucleus"
                for each in range(start, end)
            )
        return Heard(segments, tuple(roles))

    def candidate(self, path: Path) -> Candidate:
        form, overt = spelled(self.inventory, path, syllabified=self.blueprint.syllabified)
        return Candidate(form, overt, self.machine.marks(path))

    def _cheapest(self, input: str, costs: Costs, overt: str, most: int) -> tuple[Candidate, ...]:
        """Find optima that sound different from each other, or else the best parse of a form."""
        met, search = self._met.setdefault(input, deque(maxlen=_RECENT_OPTIMA)), self._search(costs)
        before = search.bytes
        if overt:
            best = search.best(self.word(input), self.heard(overt))
        else:
            best = search.best(self.word(input), bound=min((each.cost(costs) for each in met), default=inf))
        if (spent := self._bytes + search.bytes - before) > _CACHED_BYTES:
            self._search.cache_clear()
        self._bytes = spent if spent <= _CACHED_BYTES else 0
        found = (
            tuple(map(self.candidate, best.outputs(most, syllabified=self.blueprint.syllabified)))
            if best
            else ()
        )
        if found and found[0] not in met:
            met.append(found[0])
        return found

    def plainest(self, input: str, form: str = "") -> Candidate | None:
        """Find the most faithful candidate or, given a form, its most faithful parse."""
        return next(iter(self.cheapest(input, self.plain_costs, form, 1)), None)

    def _plainest_path(self, input: str, form: str) -> Path:
        """Return the path of that parse, which is empty if Gen does not build the form."""
        best = self._search(self.plain_costs).best(self.word(input), self.heard(form))
        return best.path if best else ()

    def _paths(self, input: str, overt: str) -> Paths:
        return Paths(self.machine, self.word(input), self.heard(overt) if overt else None)

    def unbounded(self, input: str, overt: str = "") -> list[Candidate]:
        """List the candidates, or the parses of a form, that no one other harmonically bounds."""
        return list(map(self.candidate, self._paths(input, overt).unbounded()))

    def lattice(self, input: str, overt: str) -> Lattice:
        if (input, overt) not in self._lattices:
            if self._arcs > _CACHED_ARCS:
                self._lattices, self._arcs = {}, 0
            self._lattices[input, overt] = self._paths(input, overt).lattice()
            self._arcs += len(self._lattices[input, overt].sources)
        return self._lattices[input, overt]

    def _account(self, input: str, form: str, marks: Sequence[float]) -> Account | None:
        """Find a candidate's path again, so as to show its edits and where its marks fall.

        One search that bars the constraints it satisfies nearly always finds it. Otherwise the unbounded
        parses of its form are tried.
        """
        costs = tuple(1 if each else _FORBIDDING for each in marks)
        if not (best := Search(self.machine, costs).best(self.word(input), self.heard(form))):
            return None
        paths = (
            [best.path] if self.machine.marks(best.path) == marks else self._paths(input, form).unbounded()
        )
        return next(
            (account(self.machine, path) for path in paths if self.machine.marks(path) == marks), None
        )


def _plain_cost(definition: Definition) -> int:
    if definition.kind == "markedness" and definition.pattern:
        # A longer sequence counts as more marked, so that ap.ta, with its coda, is plainer than a.pta.
        return _MARKED_COST + min(len(list(leaves(definition.pattern.body))), _LONGEST_COUNTED)
    return _POSITIONAL_COST if definition.pattern or definition.role else _PLAIN_COSTS[definition.kind]


def morphemes_of(form: Form, root: str) -> list[tuple[int, Morpheme]]:
    """Give each segment the number of its morpheme, and say whether that is a root. Each word has one."""
    starts = [0, *form.morphemes]
    lengths = [end - start for start, end in pairwise([*starts, len(form.segments)])]
    roots = set(map(starts.index, form.roots))
    for _, members in groupby(range(len(starts)), lambda each: form.word_at(starts[each])):
        if roots.isdisjoint(word := list(members)):
            roots.add(
                {"first": word[0], "last": word[-1], "longest": max(word, key=lengths.__getitem__)}[root]
            )
    numbers = (bisect_right(form.morphemes, place) for place in range(len(form.segments)))
    return [(each, "root" if each in roots else "affix") for each in numbers]
