"""Which parts of a constraint's name are set in small capitals."""

import re

_WORD = re.compile(r"([^\W\d_]+)")
# A capitalised word, unless it is a string of C and V such as CVC or VrV.
_NAME = re.compile(r"(?!(?:[CV][a-z]?)+$)[A-Z][A-Za-z]+")


def spans(name: str, small_capitals: bool) -> list[tuple[str, bool]]:
    """Divide a name into runs of text, each with whether it is in small capitals.

    Only capitalised words are, as in Iᴅᴇɴᴛ(voice). In *ŋ, *[g] or *VrV they would be other sounds.
    """
    found: list[tuple[str, bool]] = []
    for text in filter(None, _WORD.split(name)):
        small = small_capitals and bool(_NAME.fullmatch(text))
        if found and found[-1][1] == small:
            found[-1] = (found[-1][0] + text, small)
        else:
            found.append((text, small))
    return found
