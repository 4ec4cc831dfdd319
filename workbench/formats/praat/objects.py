"""Which kind of Praat object a file holds, and the kinds that hold data."""

import re

from workbench.core.errors import InputError
from workbench.core.wording import counted, quoted
from workbench.formats.data import Data, Row
from workbench.formats.praat.grammar import read_grammar
from workbench.formats.praat.stream import Stream
from workbench.formats.results import Imported

# After a pair's frequency, the Hidden Structure Suite has an identifier and then the input, unquoted.
_SUITE_ROW = re.compile(r"[ \t]+(\S+)[ \t]+[\d,]+[ \t]+([^\s!][^\n]*)")
_BODY = re.compile(r"\d+ (constraints|pairs)\b")  # how a file begins whose header lines have been left off


def read_praat(text: str) -> Imported | Data:
    if "ooTextFile" not in text[:2000] and (opening := _BODY.search(text)):
        kind = "OTGrammar" if opening[1] == "constraints" else "PairDistribution"
        text = f'"ooTextFile" "{kind}" {text}'
    stream = Stream(text)
    if len(stream) < 2:
        raise InputError('the file has no header; Praat’s begin with File type = "ooTextFile"')
    bare = re.match(r"\s*(?:Object class = )?(OTGrammar|PairDistribution)\b", stream.text_after(1))
    head = 1 if bare or len(stream) < 3 else 2
    kind = bare[1] if bare else stream.strings[head].partition(" ")[0]
    if kind == "OTGrammar":
        return read_grammar(stream, head)
    if kind not in _DATA:
        raise InputError(
            f"this Praat file holds {quoted(kind)}; the workbench reads OTGrammar, {', '.join(_DATA)}"
        )
    return _DATA[kind](stream, head)


def _declared(stream: Stream, item: int, listed: int, what: str) -> tuple[int, list[str]]:
    return stream.declared(item, (stream.values(item) or [""])[-1], listed, what)


def _weight(stream: Stream, item: int, words: list[str]) -> float:
    if len(words) != 1:
        raise stream.error(item, f"{quoted(stream.strings[item])} should be followed by one number")
    if not 0 <= (weight := stream.numbers(item, words)[0]) <= 1e15:
        raise stream.error(item, f"{quoted(words[0])} cannot be a frequency")
    return weight


def _pairs(stream: Stream, head: int) -> Data:
    if (len(stream) - head) % 2 == 0:
        odd = next((item for item in range(head + 1, len(stream), 2) if stream.values(item)), len(stream))
        raise stream.error(odd, "each pair needs an input, an output and a weight")
    rows, suite = [], False
    for number, item in enumerate(range(head + 2, len(stream), 2), 1):
        input, words = stream.strings[item - 1], stream.values(item)
        if row := _SUITE_ROW.match(stream.text_after(item)):
            input, words, suite = row[2].strip(), [row[1]], True
        rows.append(Row(number, input, stream.strings[item], _weight(stream, item, words)))
    count, notes = _declared(stream, head, len(rows), "pair")
    kind = "a Hidden Structure Suite distribution" if suite else "a PairDistribution"
    return Data(kind, rows[:count], suite, notes, "pair", spellings=stream.spellings)


def _distributions(stream: Stream, head: int) -> Data:
    """Each column is a language."""
    width = stream.count(head, (stream.values(head) or [""])[0], "the number of columns")
    if not width or head + width >= len(stream):
        raise stream.error(head, "each column needs a quoted label")
    labels, items = stream.strings[head + 1 : head + 1 + width], range(head + 1 + width, len(stream))
    count, notes = _declared(stream, head + width, len(items), "row")
    labels = labels if len(set(labels)) == width else [str(column + 1) for column in range(width)]
    rows = []
    for number, item in enumerate(items[:count], 1):
        if len(words := stream.values(item)) != width:
            raise stream.error(item, f"{quoted(stream.strings[item])} should have {counted(width, 'number')}")
        for label, word in zip(labels, words, strict=True):
            rows.append(Row(number, "", stream.strings[item], _weight(stream, item, [word]), label))
    return Data("a Distributions table", rows, True, notes)


def _strings(stream: Stream, head: int) -> Data:
    forms = stream.strings[head + 1 :]
    count, notes = _declared(stream, head, len(forms), "string")
    rows = [Row(number, "", form) for number, form in enumerate(forms[:count], 1) if form]
    return Data("a list of strings", rows, True, notes, "string")


_DATA = {"PairDistribution": _pairs, "Distributions": _distributions, "Strings": _strings}
