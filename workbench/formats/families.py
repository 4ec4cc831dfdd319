"""Markedness or faithfulness, guessed from a constraint's name. No other tool's file records it."""

import re
from collections.abc import Sequence

from workbench.core.ot.constraint import Constraint, Family

# The words of a name are set apart by punctuation or by capitals: Wt-Ident, HeadDep, MAXIO, *Delete.
NAME_WORD = re.compile(r"[A-Z]+(?![a-z])|[^\W\d_][^\W\dA-Z_]*")
_RELATION = "(?:io|oo|br|bd|bt)"
# A name with one of these words is that of a faithfulness constraint, wherever the word stands.
_FAITHFUL_WORD = re.compile(
    rf"""{_RELATION}? (?:
          ident.* | faith.* | contig.* | linear(?:ity)? | integrity | uniformity | anchor.* | preserv.*
        | corr | correspond.* | (?:no|dont)?(?:delet|insert|epenth|metath|coalesc|flop).* | reali[sz]e(?:m.*)?
        | max(?!im).* | dep(?!th|end|r|al|os|on).* | m?parse.* | fill(?!e).* | (?:id|lin|fth|map){_RELATION}?
    )""",
    re.VERBOSE,
)
_LABELLED_FAITHFUL = re.compile(r"(?:\d+:)?F(?:\s*[:(\[_-]|$)")
_PARSES_SYLLABLES = re.compile(r"(?i)parse\W*(?:syl|σ|ft|foot|feet|2)")
# Here a starred id or dep is a string of sounds, and Max is a limit, as in BinMax.
_MARKED_ANYWAY = re.compile(r"(?i)\*\W*(?:id|lin|dep|max)\b|bin\W*max|max\W*bin")
_FOOT = re.compile(r"(?i)(?:ft|foot)\W*bin|iamb|troch|all\W*(?:ft|feet)")


def with_families(names: Sequence[str], shorts: Sequence[str] = ()) -> tuple[Constraint, ...]:
    shorts = [*shorts, *[""] * len(names)]
    metrical = any(map(_FOOT.match, names))
    return tuple(
        Constraint(name, "" if short == name else short, family=_family(name, short, metrical))
        for name, short in zip(names, shorts, strict=False)
    )


def _family(name: str, short: str, metrical: bool) -> Family:
    # Beside constraints on feet, a bare Parse asks that syllables be footed.
    footing = _PARSES_SYLLABLES.search(name) or (metrical and name.casefold() == "parse")
    if name.startswith("M:") or footing or _MARKED_ANYWAY.search(name):
        return "markedness"
    return "faithfulness" if _sounds_faithful(name) or _sounds_faithful(short) else "markedness"


def _sounds_faithful(name: str) -> bool:
    """What stands in brackets is an argument, as in Align(Ft, max), and says nothing of the family."""
    words = NAME_WORD.findall(re.split(r"[(\[]", name)[0])
    return bool(_LABELLED_FAITHFUL.match(name)) or any(
        _FAITHFUL_WORD.fullmatch(each.lower()) for each in words
    )
