"""ARPABET, in which pronouncing dictionaries are written, as segments that are defined from IPA."""

from collections.abc import Iterable
from functools import cache

from workbench.core.phonology.alphabet import Definitions
from workbench.core.phonology.data import bundled_rows

_AFTER_A_VOWEL = "◌"  # It stands for the vowel in the table's rows for stress.
_VOWEL_LETTERS = tuple("AEIOU")


@cache
def arpabet() -> dict[str, str]:
    """Give each symbol its definition. A vowel may have a digit for its stress."""
    table = {row[0]: row[1] for row in bundled_rows("arpabet", 2)}
    stresses = {each[1:]: table.pop(each) for each in list(table) if each.startswith(_AFTER_A_VOWEL)}
    vowels = [each for each in table if each.startswith(_VOWEL_LETTERS)]
    return table | {
        vowel + digit: f"{table[vowel]} {values}" for vowel in vowels for digit, values in stresses.items()
    }


def definitions_for(texts: Iterable[str]) -> Definitions:
    """Define the symbols of some words, if most of the words are in ARPABET. Otherwise there are none."""
    words, table = [each.split() for each in texts], arpabet()
    fitting = [each for each in words if each and all(map(table.__contains__, each))]
    used = {symbol for each in fitting for symbol in each} if 2 * len(fitting) > len(words) else ()
    return tuple(each for each in table.items() if each[0] in used)
