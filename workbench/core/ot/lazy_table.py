"""A table whose entries are loaded when they are first wanted, so that the program starts sooner."""

from collections.abc import Iterator, Mapping
from importlib import import_module
from typing import TypeVar

Member = TypeVar("Member")


class LazyTable(Mapping[str, Member]):
    def __init__(self, modules: Mapping[str, str], attribute: str) -> None:
        """Each name stands for the `attribute` of its module."""
        self._modules, self._attribute = modules, attribute

    def __getitem__(self, name: str) -> Member:
        member: Member = getattr(import_module(self._modules[name]), self._attribute)
        return member

    def __iter__(self) -> Iterator[str]:
        return iter(self._modules)

    def __len__(self) -> int:
        return len(self._modules)
