"""A place in the text of a definition, and errors that point at one."""

import re
from collections.abc import Iterator
from contextlib import contextmanager

from workbench.core.errors import InputError

_SPACE = re.compile(r"\s*")


class Mistake(InputError):
    """A definition that cannot be read. The fault lies between `start` and `end` of its `text`."""

    text, start, end = "", 0, 0

    @classmethod
    def within(cls, text: str, start: int, end: int, cause: str) -> "Mistake":
        mistake = cls(f"“{text[:start]}«{text[start:end]}»{text[end:]}”, at character {start + 1}: {cause}")
        mistake.text, mistake.start, mistake.end = text, start, end
        return mistake


class Scanner:
    def __init__(self, text: str) -> None:
        self.text, self.at = text, 0

    def skip_spaces(self) -> int:
        """Move to the next thing to read, and return its place."""
        spaces = _SPACE.match(self.text, self.at)
        assert spaces
        self.at = spaces.end()
        return self.at

    @property
    def finished(self) -> bool:
        return self.skip_spaces() == len(self.text)

    def sees(self, pattern: str) -> re.Match[str] | None:
        return re.compile(pattern).match(self.text, self.skip_spaces())

    def take(self, pattern: str) -> re.Match[str] | None:
        if match := self.sees(pattern):
            self.at = match.end()
        return match

    def expect(self, pattern: str, cause: str) -> re.Match[str]:
        if match := self.take(pattern):
            return match
        raise self.mistake(cause)

    def mistake(self, cause: str, start: int | None = None) -> Mistake:
        """Blame what has been read since `start`, or else the next character."""
        start = self.skip_spaces() if start is None else start
        return Mistake.within(self.text, start, max(self.at, min(start + 1, len(self.text))), cause)

    @contextmanager
    def blaming(self, start: int) -> Iterator[None]:
        """Give any error that has no place yet the stretch from `start` to what has been read."""
        try:
            yield
        except Mistake:
            raise
        except InputError as error:
            raise self.mistake(str(error), start) from None
