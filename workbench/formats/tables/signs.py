"""How a printed tableau marks its forms: slashes for the input, and hands, ticks, arrows and letters."""

import re
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

_ATTESTED = "✓✔☑☹☺"  # A frown marks the real winner where the analysis picks another.
_HANDS = "☞👉🖙☛\uf046→⇒➔➜➝➞➡➢➤⟶⟹⇨►▶\uf0e0\uf0e8"  # The private codes are those of Word's Wingdings.
_WRONG = "☜💣✗✘\ufe0f"
_SIGN = rf"(?:[{_ATTESTED}{_HANDS}{_WRONG}]|[-=]+>)"
_LETTER = r"\(?(?:[a-z]['′]?|[ivx]+|\d\d?)[.)]"
_LEAD = re.compile(rf"(?:{_SIGN}\s*)*+(?:{_LETTER}(?:\s+|$|(?={_SIGN})))?(?:{_SIGN}\s*)*+")
_LETTERED = re.compile(rf"(?:{_SIGN}\s*)*+{_LETTER}(?:\s|{_SIGN})")
_SIGNS = re.compile(rf"(?:{_SIGN}\s*)*+")
_ANY_SIGN = re.compile(_SIGN)
_SLASHED = re.compile(r"(?:(?i:input|ur)\s*:\s*(.+)|(?:\(\w+\)\s*)?(/.+/).*)")


def written_input(cell: str) -> str:
    """The input in a cell such as “Input: tak” or “(3) /tak/ ‘dog’”, and nothing for any other cell."""
    match = _SLASHED.fullmatch(cell)
    return (match[1] or match[2]) if match else ""


def is_sign(cell: str) -> bool:
    """Whether a cell holds nothing but signs and a row's letter."""
    return bool(cell and _LEAD.fullmatch(cell))


def pointed_out(forms: list[str], beside: Sequence[str] = ()) -> tuple[list[str], NDArray[np.float64]]:
    """The forms without their signs and letters, and a 1 for each winner.

    `beside` holds the signs that have a cell of their own. Where there are both, ✓ is attested and ☞ is not.
    """
    lettered = all(_LETTERED.match(form) for form in forms if form)
    if not (lettered or any(beside) or _ANY_SIGN.search("\t".join(forms))):
        return forms, np.zeros(len(forms))
    lead = _LEAD if lettered else _SIGNS
    bare = [lead.sub("", form, count=1) or form for form in forms]
    signs = [form.removesuffix(rest) for form, rest in zip(forms, bare, strict=True)]
    signs = list(map(str.__add__, signs, beside)) if beside else signs
    winning = _ATTESTED if set("".join(signs)).intersection(_ATTESTED) else _HANDS + ">"
    return bare, np.array([any(sign in winning for sign in each) for each in signs], np.float64)
