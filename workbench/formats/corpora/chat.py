"""CHAT transcripts from CHILDES, read by pylangacq. Only the speaker tiers are used."""

import re
from collections.abc import Iterator

from workbench.core.errors import InputError
from workbench.core.parsifal.grammar.sentences import Sentence
from workbench.formats.corpora.utterance import BROKEN_OFF, Utterance, speech_flaw

NAME = "CHAT"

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
    for utterance in transcript.utterances():
        tokens = [each.word for each in utterance.tokens or () if not _TIME.fullmatch(each.word)]
        if not tokens or not (code := utterance.participant):
            continue
        line = (utterance.tiers or {}).get(code, "")
        words = [_PROSODY.sub("", _STUTTER.sub("", each)) for each in tokens if any(map(str.isalnum, each))]
        ending = _ENDINGS.get(tokens[-1]) or _INTONATION.get(tokens[-1], "")
        flaw = speech_flaw(line) or (
            BROKEN_OFF if _BREAK.fullmatch(tokens[-1]) or _COMPLETION.match(line) else ""
        )
        yield Utterance(Sentence(" ".join(words) + ending), roles.get(code) or code, code, flaw)
