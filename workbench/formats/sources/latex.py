"""The tables in LaTeX source: `tabular` and its kin, and the tableaux of the ot-tableau package."""

import re
from collections.abc import Iterator
from functools import lru_cache

import regex
from pylatexenc.latex2text import LatexNodes2Text, get_default_latex_context_db

from workbench.formats.sources import damage_refused
from workbench.formats.sources.documents import Table, as_sheets, spanning
from workbench.formats.tables.grid import Grid
from workbench.formats.tables.signs import is_sign

_GROUP = r"(?:\s*(?<group>\{(?:[^{}\\]++|\\.|(?&group))*+\}))"
_COMMENT = re.compile(r"(?<!\\)%.*")
_TABLE = re.compile(
    r"\\begin\s*\{(tabular[x*]?|longtable|tableau|array|tblr)\}((?:(?!\\begin\s*\{\1\}).)*?)\\end\s*\{\1\}",
    re.DOTALL,
)
_ARGUMENT = regex.compile(_GROUP, regex.DOTALL)
_ROW_END = re.compile(r"\\\\\*?(?:\[[-\d. ]+[a-z]{2}\])?|\\tabularnewline")
_TABLEAU_PART = regex.compile(rf"\\(inp|const|cand|vio)\*?(?:\s*\[([^\]]*)\])?{_GROUP}", regex.DOTALL)
_COMMAND = re.compile(r"\\([a-zA-Z]+)\*?\s*")

# Commands that only lay a table out, by the number of arguments that go when they do.
_LAYOUT_BY_ARGUMENTS = (
    "hline hdashline toprule midrule bottomrule firsthline lasthline endhead endfirsthead centering "
    "raggedright bf it sc em rm tt sf bfseries itshape scshape upshape tiny scriptsize footnotesize small "
    "normalsize large Large strut hfill quad qquad relax noindent xspace shade grey gray",
    "cline cdashline cmidrule hhline cellcolor rowcolor color textcolor colorbox rotatebox raisebox parbox "
    "hspace vspace label caption footnote phantom",
    "multirow rule",
)
_LAYOUT = {name: count for count, names in enumerate(_LAYOUT_BY_ARGUMENTS) for name in names.split()}
_SIGNS = {
    **dict.fromkeys(
        ["Optimal", "hand", "HandRight", "HandCuffRight", "PointingHand", "Pointinghand", "winner"], "☞"
    ),
    **{
        "checkmark": "✓",
        "Checkmark": "✓",
        "frownie": "☹",
        "Frowny": "☹",
        "ast": "*",
        "star": "*",
        "varnothing": "∅",
    },
    **{
        "textschwa": "ə",
        "textesh": "ʃ",
        "textyogh": "ʒ",
        "textglotstop": "ʔ",
        "textopeno": "ɔ",
        "textepsilon": "ɛ",
    },
    **{
        "textlengthmark": "ː",
        "textprimstress": "ˈ",
        "textsecstress": "ˌ",
        "textbari": "ɨ",
        "textltailn": "ɲ",
    },
    **{"textquotesingle": "'", "textasciigrave": "`", "textquotedbl": '"', "textbar": "|", "square": "□"},
    **{"textless": "<", "textgreater": ">", "langle": "⟨", "rangle": "⟩"},
}
_DINGBATS = {"42": "☛", "43": "☞", "51": "✓", "52": "✔", "55": "✗", "56": "✘"}
_IN_TIPA = {"textipa": "{}", "ipa": "{}", "ips": "/{}/"}
_TIPA = str.maketrans(':;"0123456789@ABCDEFGHIJKLMNOPQRSTUVWXYZ', "ːˑˈʉɨʌɜɥɐɒɤɵɘəɑβɕðɛɸɣɦɪʝʁʎɱŋɔʔʕɾʃθʊʋɯχʏʒ")


def latex_tables(text: str) -> dict[str, Grid]:
    source = _COMMENT.sub("", text)
    # The ot-tableau package sets its forms in tipa's shorthand, unless it is told not to.
    tipa = "notipa" not in source
    with damage_refused("LaTeX table"):
        return as_sheets(
            _tableau(body, tipa) if kind == "tableau" else _tabular(body, kind in ("tabularx", "tabular*"))
            for kind, body in _TABLE.findall(source)
        )


def _arguments(text: str, count: int) -> tuple[list[str], str]:
    """The first arguments in braces, and what follows them. Optional ones before them are dropped."""
    found = []
    for _ in range(count):
        rest = re.sub(r"^\s*(?:\[[^\]]*\]|\(\w*\))", "", text)
        if not (group := _ARGUMENT.match(rest)):
            break
        found.append(group["group"][1:-1])
        text = rest[group.end() :]
    return found, text


def _tabular(body: str, has_width: bool) -> Table:
    rows = _ROW_END.split(_arguments(body, 1 + has_width)[1])
    return [[text for cell in re.split(r"(?<!\\)&", row) for text in _cells(cell)] for row in rows]


def _cells(source: str) -> list[str]:
    before, merged, after = source.partition(r"\multicolumn")
    arguments, rest = _arguments(after, 2)
    return spanning(_text(before + rest), arguments[0] if merged and arguments else None)


def _tableau(body: str, tipa: bool) -> Table:
    rows = [["", ""]]
    for command, sign, group in _TABLEAU_PART.findall(body):
        if command == "inp":
            rows[0][1] = _text(group)
        elif command == "cand":
            rows.append(
                [
                    _text(sign) if is_sign(_text(sign)) else "",
                    _text(rf"\textipa{group}" if tipa and group.isascii() else group),
                ]
            )
        else:
            rows[0 if command == "const" else -1].append(_text(group))
    return rows


@lru_cache(maxsize=2**12)
def _text(source: str) -> str:
    """What a cell prints."""
    text = LatexNodes2Text(keep_braced_groups=False).latex_to_text("".join(_pieces(source)))
    return " ".join(text.replace("∗", "*").split())


def _pieces(source: str) -> Iterator[str]:
    """The source without its layout, and with the commands that linguists use and the library lacks."""
    while found := _COMMAND.search(source):
        yield source[: found.start()]
        name, source = found[1], source[found.end() :]
        if name in _LAYOUT:
            source = _arguments(source, _LAYOUT[name])[1]
        elif name in _SIGNS:
            yield "{" + _SIGNS[name] + "}"
        elif name == "ding" or name in _IN_TIPA:
            arguments, source = _arguments(source, 1)
            argument = "".join(arguments)
            yield (
                _DINGBATS.get(argument, "") if name == "ding" else _IN_TIPA[name].format(_from_tipa(argument))
            )
        elif _is_known(name):
            yield f"\\{name} "
        elif not re.match(r"\{[^}]", source):
            # An unknown command with an argument is taken for a style, and dropped. One without may stand
            # for a sound, so it is kept as it was typed.
            yield rf"\textbackslash{{}}{name}{{}}"
    yield source


def _from_tipa(source: str) -> str:
    parts = re.split(r"(\\[a-zA-Z]+|\\.)", source.replace('""', "ˌ"))
    parts[::2] = [part.translate(_TIPA) for part in parts[::2]]
    return "".join(_pieces("".join(parts)))


@lru_cache(maxsize=2**10)
def _is_known(name: str) -> bool:
    return get_default_latex_context_db().get_macro_spec(name) is not None
