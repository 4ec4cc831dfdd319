"""Paradigms of an invented language, whose rules are final devoicing, voicing assimilation and harmony."""

import re

CONSTRAINTS = [
    "*FinalVoice",
    "AgreeVoice",
    "AgreeBack",
    "Ident(voice) / _[+son]",
    "Ident(voice)",
    "Ident-Root(back)",
    "Ident(back)",
]
_SUFFIXES = ["", "u", "to", "dun", "mo", "os", "ɡul", "ko", "unu", "lon"]
_CONSONANTS, _VOICED, _VOICELESS = "ptkfsbdɡvzmnlr", "bdɡvz", "ptkfs"
_DEVOICED, _FRONTED = str.maketrans(_VOICED, _VOICELESS), str.maketrans("uo", "yø")
_BLANKED = 0.05


def spoken(stem, suffix):
    word = stem + (suffix.translate(_FRONTED) if re.search("[yø]", stem) else suffix)
    word = re.sub(f"[{_VOICED}](?=[{_VOICELESS}]|$)", lambda found: found[0].translate(_DEVOICED), word)
    return re.sub(f"[{_VOICELESS}](?=[{_VOICED}])", lambda found: _VOICED[_VOICELESS.index(found[0])], word)


def invented(chance, rows, columns):
    """Return the table, its stems, and the cells that were blanked. The second column is never blank."""
    stems, hidden = [], {}
    table = [["gloss", *(f"case {each + 1}" for each in range(columns))]]
    for row in range(rows):
        vowels = chance.choice(["uo", "yø"])
        syllables = (chance.choice(_CONSONANTS) + chance.choice(vowels) for _ in range(chance.randint(1, 3)))
        stems.append("".join(syllables) + chance.choice(_CONSONANTS))
        table.append([f"stem {row + 1}", *(spoken(stems[-1], each) for each in _SUFFIXES[:columns])])
        for column in (each for each in range(1, columns + 1) if each != 2 and chance.random() < _BLANKED):
            hidden[table[-1][0], table[0][column]], table[-1][column] = table[-1][column], ""
    return table, stems, hidden
