"""CHAT transcripts from CHILDES, read by pylangacq. The speaker tiers and %mor are used, but never %gra."""

import re
from collections.abc import Iterator

from workbench.core.errors import InputError
from workbench.core.parsifal.grammar.sentences import Sentence
from workbench.formats.corpora.chat_tags import is_word, tokens_of
from workbench.formats.corpora.universal_tags import converted
from workbench.formats.corpora.utterance import BROKEN_OFF, Utterance, speech_flaw, tagged_sentence

NAME = "CHAT"

_LANGUAGE = re.compile(r"^@Languages:\s*(\w+)", re.MULTILINE)  # The main one comes first.
_ENGLISH = ("eng", "en")
_ENDINGS = {".": ".", "?": "?", "!": "!", "+!?": "?", '+".': "."}
_INTONATION = {"⇗": "?", "↗": "", "→": "", "↘": ".", "⇘": "."}  # which ends a line in conversation analysis
_BREAK = re.compile(r'\+(?:\.\.[.?]|//?[.?]|\.|"/\.)')
_COMPLETION = re.compile(r"\s*\+[,+]\s")  # of an utterance that had been broken off
_TIME = re.compile(r"\d+_\d+")
_STUTTER = re.compile(r"↫[^↫]*↫")
# Length, pitch, stress, pauses within a word, tempo and voice quality.
_PROSODY = re.compile(r"[:^ˈˌ↑↓°▁▔◉∆∇⁎⁇☺♋∬∮§≠≈≋∾⌈⌉⌊⌋⇗↗→↘⇘∙‡„]")


def read(text: str) -> Iterator[Utterance]:
    """Retracings, fillers and the marks of prosody are dropped."""
    import pylangacq

    try:
        transcript = pylangacq.CHAT.from_strs(
            [text], parallel=False, strict=False, mor_tier=None, gra_tier=None
        )
    except ValueError as error:
        raise InputError(f"this is not valid CHAT: {error}") from None
    roles = {each.code: each.role for each in transcript.participants()}
    english = not (language := _LANGUAGE.search(text)) or language[1] in _ENGLISH
    for utterance in transcript.utterances():
        tokens = [each.word for each in utterance.tokens or () if not _TIME.fullmatch(each.word)]
        if not tokens or not (code := utterance.participant):
            continue
        tiers = utterance.tiers or {}
        line = tiers.get(code, "")
        ending = _ENDINGS.get(tokens[-1]) or _INTONATION.get(tokens[-1], "")
        flaw = speech_flaw(line) or (
            BROKEN_OFF if _BREAK.fullmatch(tokens[-1]) or _COMPLETION.match(line) else ""
        )
        sentence = _sentence(tokens, ending, tiers.get("%mor", ""), english)
        yield Utterance(sentence, roles.get(code) or code, code, flaw)


def _sentence(tokens: list[str], ending: str, tier: str, english: bool) -> Sentence:
    """An utterance whose tier is missing or cannot be used is plain text."""
    spoken = [_PROSODY.sub("", _STUTTER.sub("", each)) if is_word(each) else each for each in tokens]
    if tagged := converted(tokens_of(spoken, tier, english))[0]:
        return tagged_sentence(tagged, ending)
    return Sentence(" ".join(filter(is_word, spoken)) + ending)
