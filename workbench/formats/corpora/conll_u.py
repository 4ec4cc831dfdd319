"""CoNLL-U and CoNLL-U Plus. The trees are kept apart from the words and tags, and serve only for scoring."""

import re
from collections.abc import Iterator, Mapping
from contextlib import suppress
from typing import Any

from msgspec.structs import replace

from workbench.core.errors import InputError
from workbench.core.parsifal.grammar.sentences import Sentence, force_of
from workbench.core.parsifal.grammar.sentences import Token as TreebankToken
from workbench.formats.corpora.universal_tags import Token, converted
from workbench.formats.corpora.utterance import Utterance, tagged_sentence

NAME = "CoNLL-U"

_FIELDS = ("id", "form", "lemma", "upos", "xpos", "feats", "head", "deprel", "deps", "misc")
_USED = _FIELDS[:6]
_COLUMNS = re.compile(r"^# *global\.columns *=(.*)", re.MULTILINE)  # CoNLL-U Plus names its own
_BLOCK = re.compile(r"(?:^.*\S.*\n?)+", re.MULTILINE)
_NO_FORM = re.compile(r"^\d+\t\t", re.MULTILINE)
_SPEAKER = ("speaker_role", "speaker", "speaker_id", "speaker_name")


def read(text: str) -> Iterator[Utterance]:
    from conllu.exceptions import ParseException
    from conllu.parser import parse_token_and_metadata

    named = _COLUMNS.search(text[:2000])
    fields = named[1].lower().split() if named else list(_FIELDS)
    if "form" not in fields:
        raise InputError("this CoNLL-U Plus file has no FORM column")
    # The library checks the fields that it knows, so those of the trees go by other names.
    fields = [name if name in _USED else f"unused {name}" for name in fields]
    needed = "upos" if "upos" in fields else "form"
    for block in _BLOCK.finditer(text):
        try:
            if _NO_FORM.search(block[0]):
                raise ParseException("a word’s form is empty")
            rows = parse_token_and_metadata(block[0], fields=fields)
            if any(needed not in row for row in rows):
                raise ParseException("a word needs at least four columns: number, form, lemma and tag")
        except ParseException as error:
            line = text.count("\n", 0, block.start()) + 1
            raise InputError(f"the sentence at line {line} is not CoNLL-U: {error}") from None
        lines = [row for row in rows if isinstance(row.get("id", 0), int)]
        tokens = [
            Token(
                row["form"],
                row.get("lemma", "").strip("_"),
                row.get("upos", "_"),
                row.get("xpos") or "",
                row.get("feats") or {},
            )
            for row in lines
        ]
        words, force = converted(tokens)
        sentence = tagged_sentence(words, force or force_of(rows.metadata.get("text") or ""))
        if any(each.category == "?" for each in words):
            sentence = Sentence(sentence.text)
        sentence = replace(sentence, tokens=tuple(_as_annotated(row, len(lines)) for row in lines))
        yield Utterance(sentence, next(filter(None, map(rows.metadata.get, _SPEAKER)), ""))


def _as_annotated(row: Mapping[str, Any], length: int) -> TreebankToken:
    """A head that is missing, or is no word of the sentence, is unknown."""
    upos = row.get("upos", "").strip("_")
    with suppress(ValueError):
        if 0 <= (head := int(row.get("unused head", ""))) <= length:
            return TreebankToken(row["form"], upos, head, row.get("unused deprel", "").strip("_"))
    return TreebankToken(row["form"], upos)
