"""The steps of Harmonic Serialism for stress: feet, or stresses, are put in one at a time (Pruitt 2010)."""

from abc import abstractmethod
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cached_property, lru_cache
from typing import ClassVar

from workbench.core.options import Option
from workbench.core.ot.derivations.stage import ListedStage, sounds_like
from workbench.core.ot.generators.built_in import BuiltIn
from workbench.core.ot.generators.stress_feet import INSIDE, MAIN_SINGLE, SINGLE, STRESSES, UNFOOTED
from workbench.core.ot.source import Listed
from workbench.core.ot.tableau import Candidate
from workbench.core.ot.theories import SERIAL

Codes = tuple[int, ...]  # one for each syllable, as in `stress_feet`

UNDO = Option(
    "undo",
    "A step may also take away what one has built",
    "Otherwise a foot or a stress stays once it is there.",
    False,
    needs=SERIAL.name,
)
MAIN_STRESS = Option(
    "main",
    "Main stress in a derivation",
    "The first step always gives the word its main stress.",
    "free",
    {"free": "It may move along with any step", "step": "To move it is a step", "fixed": "It never moves"},
    needs=SERIAL.name,
)

_TO_MAIN = MAIN_SINGLE - SINGLE  # what the code of a foot gains when it is the main one
_CACHED_STEPS = 2**14


class StressSystem(BuiltIn):
    """A system of stress whose words can be built in steps."""

    shapes: ClassVar[Codes]  # of the feet that it builds, without the main stress

    @abstractmethod
    def spelled(self, input: str, codes: Codes) -> str:
        """Write a parse, which may be unfinished."""

    @abstractmethod
    def beats(self, form: str) -> list[bool | None]:
        """Say which syllables of an attested form are stressed, with None where that cannot be heard."""

    def first_stage(self, input: str) -> "StressStep":
        return _step(self, input, (UNFOOTED,) * len(input.replace(" ", "")))

    def step_source(self, input: str, latest: Codes, candidates: Sequence[Codes]) -> Listed:
        tableau = self._under_con(self.judged(input, [self.spelled(input, each) for each in candidates]))
        return Listed(self.constraints, replace(tableau, input=self.spelled(input, latest)))


def _plain(codes: Codes) -> Codes:
    """Take away the main stress, and leave its foot."""
    return tuple(each - _TO_MAIN if MAIN_SINGLE <= each < INSIDE else each for each in codes)


def _with_main(codes: Codes, place: int) -> Codes:
    return *codes[:place], codes[place] + _TO_MAIN, *codes[place + 1 :]


def _feet(codes: Codes) -> list[int]:
    return [place for place, each in enumerate(codes) if each not in (UNFOOTED, INSIDE)]


class StressStep(ListedStage):
    def __init__(self, system: StressSystem, input: str, codes: Codes) -> None:
        self._system, self._input, self._codes, self.key = system, input, codes, (input, codes)
        self._main = system.settings.get(MAIN_STRESS.name)  # None, if the system has no main stress

    def _changed(self, codes: Codes) -> Iterator[Codes]:
        """Yield the parse with one foot more, or with one fewer. The main foot is never taken away."""
        for place, code in enumerate(codes):
            for foot in self._system.shapes:
                size = len(STRESSES[foot])
                if codes[place : place + size] == (UNFOOTED,) * size:
                    yield *codes[:place], *(foot, INSIDE)[:size], *codes[place + size :]
            if self._system.settings[UNDO.name] and code in self._system.shapes:
                size = len(STRESSES[code])
                yield *codes[:place], *(UNFOOTED,) * size, *codes[place + size :]

    @cached_property
    def _rows(self) -> list[Codes]:
        """A system that has a main stress has it in every candidate, so its first step must build a foot."""
        codes, plain = self._codes, _plain(self._codes)
        if not self._main:
            return [codes, *self._changed(codes)]
        if self._main == "free" or codes == plain:
            return [
                _with_main(each, place) for each in (plain, *self._changed(plain)) for place in _feet(each)
            ]
        moved = [_with_main(plain, place) for place in _feet(plain)] if self._main == "step" else []
        return list(dict.fromkeys([codes, *self._changed(codes), *moved]))

    @cached_property
    def source(self) -> Listed:
        return self._system.step_source(self._input, self._codes, self._rows)

    def _stays(self, codes: Codes) -> bool:
        return _plain(codes) == _plain(self._codes) if self._main == "free" else codes == self._codes

    def following(self, optimum: Candidate) -> "StressStep | None":
        assert optimum.row is not None
        codes = self._rows[optimum.row]
        return None if self._stays(codes) else _step(self._system, self._input, codes)

    def distance(self, row: int | None, goal: str) -> float:
        """Count the syllables whose stress is yet to be put right. A foot that must stay cannot be."""
        codes = self._codes if row is None else self._rows[row]
        if row is not None and self._stays(codes):
            return 0 if sounds_like(self.source.tableau.candidate(row), goal) else float("inf")
        heard, wrong = self._system.beats(goal), 0.0
        for place, code in enumerate(codes):
            for at, stress in enumerate(STRESSES[code] if code != INSIDE else (), place):
                if heard[at] not in (None, bool(stress)):
                    wrong += 1 if code == UNFOOTED or self._system.settings[UNDO.name] else float("inf")
        return wrong


_step = lru_cache(maxsize=_CACHED_STEPS)(StressStep)
