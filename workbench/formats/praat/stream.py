"""A Praat text file as a stream of values. Line breaks, labels and comments are decoration."""

import re
from collections.abc import Sequence

from workbench.core.errors import InputError
from workbench.core.ot.notation import read_number
from workbench.core.wording import counted, quoted
from workbench.formats.limits import MOST_CANDIDATES, within
from workbench.formats.praat.symbols import from_codes, to_codes
from workbench.formats.tables.grid import tidy

_ITEM = re.compile(r'(?:"((?:[^"]++|"")*+)("?)|\A)((?:[^"!]++|(?<=[^\s"])!|![^\n]*+)*+)')
_COMMENT = re.compile(r"!(?<!\S!)[^\n]*")
_LABEL = re.compile(r"[^\s\d+\-<\0](?<!\S.)(?<!\.(?=\d))\S*")


class Stream:
    """Item n is a quoted string and the values between it and the next string."""

    def __init__(self, text: str) -> None:
        within(text.count('"') // 2, 4 * MOST_CANDIDATES, "quoted strings")
        self._items: list[tuple[str, str, str]] = _ITEM.findall("\n" + text.replace("\0", ""))
        if len(self._items) > 1 and not self._items[-1][1]:
            # A lost mark turns each later string inside out, so suspect the first that spans lines.
            item = next((at for at, each in enumerate(self._items) if "\n" in each[0]), len(self._items) - 1)
            raise self.error(item, "a quotation mark is missing here or soon after")
        # Joined, thousands of strings take one pass of each pattern.
        written = "\0".join([each[0] for each in self._items]).replace('""', '"')
        strings = tidy(from_codes(written.replace("\\->", "→"))).replace("\n", " ").replace("\t", " ")
        self.strings = list(map(str.strip, strings.split("\0")))
        self.spellings: dict[str, str] = {}  # of the strings that would otherwise be written back differently
        if to_codes("\0".join(self.strings)) != written:
            self._keep_spellings(written.split("\0"))
        gaps = "\n\0 ".join([each[2] for each in self._items])
        self.gaps = _LABEL.sub("", _COMMENT.sub("", gaps)).split("\0")

    def _keep_spellings(self, written: list[str]) -> None:
        r"""To Praat p\sw and pə are different forms. Where a file has both, the first keeps its code."""
        spellings: dict[str, set[str]] = {}
        for text, spelling in zip(self.strings, written, strict=True):
            spellings.setdefault(text, set()).add(spelling)
        for item, (text, spelling) in enumerate(zip(self.strings, written, strict=True)):
            if len(spellings[text]) > 1 and "\\" in spelling and spelling.isprintable():
                self.strings[item] = text = spelling
            if to_codes(text) != spelling:
                self.spellings[text] = spelling

    def __len__(self) -> int:
        return len(self.strings)

    def values(self, item: int) -> list[str]:
        return self.gaps[item].split()

    def text_after(self, item: int) -> str:
        return self._items[item][2]

    def line(self, item: int) -> int:
        return sum(string.count("\n") + gap.count("\n") for string, _, gap in self._items[:item])

    def error(self, item: int, cause: str) -> InputError:
        return InputError(f"line {self.line(min(item, len(self._items) - 1))}: {cause}")

    def numbers(self, item: int, words: Sequence[str]) -> list[float]:
        """Praat allows fractions."""
        try:
            parts = [[read_number(part) for part in word.split("/", 1)] for word in words]
            return [each[0] / each[1] if len(each) > 1 else each[0] for each in parts]
        except InputError as error:
            raise self.error(item, str(error)) from None
        except ZeroDivisionError:
            raise self.error(item, "a fraction divides by zero") from None

    def declared(self, item: int, word: str, listed: int, one: str, many: str = "") -> tuple[int, list[str]]:
        """How many things to read, with a note if more are listed: Praat stops at the count."""
        count = self.count(item, word, f"the number of {many or one + 's'}")
        said = f"file declares {counted(count, one, many)} but lists {listed:,}"
        if count > listed:
            raise self.error(item + 1, f"the {said}")
        surplus = f"The {said}. As in Praat, the rest were not read; correct the count to include them."
        return count, [surplus] if count < listed else []

    def count(self, item: int, word: str, what: str) -> int:
        if not (word.isascii() and word.isdigit() and len(word) < 12):
            raise self.error(item, f"{quoted(word)} stands where {what} should")
        return int(word)
