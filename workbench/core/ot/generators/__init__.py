"""The table of generated systems."""

from collections.abc import Iterator, Mapping
from importlib import import_module

from workbench.core.ot.generators.base import Generator

WORDS = "words"
_MODULES = {WORDS: "words", "cv-syllables": "syllables", "metrical-stress": "stress"}


class _Generators(Mapping[str, type[Generator]]):
    """Each generator is the GENERATOR of its module, which is loaded when it is first wanted."""

    def __getitem__(self, name: str) -> type[Generator]:
        generator: type[Generator] = import_module(f"{__name__}.{_MODULES[name]}").GENERATOR
        return generator

    def __iter__(self) -> Iterator[str]:
        return iter(_MODULES)

    def __len__(self) -> int:
        return len(_MODULES)


def generators() -> Mapping[str, type[Generator]]:
    return _Generators()
