"""Tableaux as LaTeX, in a document that compiles as it stands and with packages that every TeX Live has."""

import re
from collections.abc import Iterable

from workbench.core.ot.document import OtDocument
from workbench.formats.results import Exported
from workbench.formats.writers.common import one_line
from workbench.formats.writers.printed import Printed, all_printed, grammar_line
from workbench.render.tableau import View

# Fonts for IPA lack most of these signs, so they come from LaTeX's own.
_MATHS = {
    **{
        "≫": "gg",
        "⟨": "langle",
        "⟩": "rangle",
        "〈": "langle",
        "〉": "rangle",
        "□": "square",
        "∅": "varnothing",
    },
    **{
        "→": "rightarrow",
        "←": "leftarrow",
        "↔": "leftrightarrow",
        "⇒": "Rightarrow",
        "≻": "succ",
        "∗": "ast",
    },
    **{"σ": "sigma", "μ": "mu", "ω": "omega", "φ": "varphi", "ι": "iota", "α": "alpha", "Σ": "Sigma"},
    **{"∧": "wedge", "∨": "vee", "≥": "geq", "≤": "leq", "≠": "neq", "∈": "in"},
}
_ESCAPES = str.maketrans(
    {
        **{sign: "\\" + sign for sign in "_&#%${}"},
        **{sign: f"\\ensuremath{{\\{name}}}" for sign, name in _MATHS.items()},
        **{sign: f"{{{sign}}}" for sign in "[]*"},  # After \\ they would be taken for its arguments.
        **{"\\": r"\textbackslash{}", "^": r"\textasciicircum{}", "~": r"\textasciitilde{}"},
        **{"<": r"\textless{}", ">": r"\textgreater{}", "|": r"\textbar{}", '"': r"\textquotedbl{}"},
        **{"'": r"\textquotesingle{}", "`": r"\textasciigrave{}", "−": r"\ensuremath{-}"},
        **{"☞": r"\hand{}", "✓": r"\ensuremath{\checkmark}"},
    }
)
_PREAMBLE = r"""% !TEX program = xelatex
% XeLaTeX and LuaLaTeX print IPA. pdfLaTeX will do where there is none.
\documentclass{article}
\usepackage[margin=2cm]{geometry}
\usepackage{iftex}
\ifPDFTeX
  \usepackage[T1]{fontenc}
  \usepackage{lmodern}
\else
  \usepackage{fontspec}
  \IfFontExistsTF{DejaVu Sans}{\newfontfamily\signs{DejaVu Sans}\newcommand{\hand}{{\signs\symbol{"261E}}}}{}
  \IfFontExistsTF{Charis SIL}{\setmainfont{Charis SIL}}{%
  \IfFontExistsTF{Doulos SIL}{\setmainfont{Doulos SIL}}{%
  \IfFontExistsTF{DejaVu Serif}{\setmainfont{DejaVu Serif}}{%
  \IfFontExistsTF{Times New Roman}{\setmainfont{Times New Roman}}{}}}}
\fi
\tracinglostchars=2
"""
_PACKAGES = r"""\usepackage[table]{xcolor}
\usepackage{amssymb, adjustbox, arydshln}
\ifdefined\hand\else\usepackage{pifont}\newcommand{\hand}{\ding{43}}\fi
\setlength{\dashlinedash}{0.6pt}
\setlength{\dashlinegap}{1.6pt}
\renewcommand{\arraystretch}{1.25}
"""


def escape(text: str) -> str:
    """Text that prints as it was typed, with no ligature made of -- or ,, either."""
    return re.sub(r"([-,])(?=\1)", r"\1{}", one_line(text).translate(_ESCAPES))


def write(document: OtDocument, view: View) -> Exported:
    tables, notes = all_printed(document, view)
    parts = [escape(grammar_line(document)), *map(tableau, tables)]
    return Exported(whole(document.about.title, _PACKAGES, parts), notes)


def whole(title: str, packages: str, parts: Iterable[str]) -> bytes:
    heading = [f"\\section*{{{escape(title)}}}"] if title else []
    body = "\n\n".join([*heading, *parts])
    layout = "\\setlength{\\parindent}{0pt}\n\\setlength{\\parskip}{2.5ex}\n"
    body = f"\\begin{{document}}\n\\raggedright\n\n{body}\n\n\\end{{document}}\n"
    return (_PREAMBLE + packages + layout + body).encode()


def fitted(content: str) -> str:
    """Shrunk if it would overrun the page."""
    sizes = r"max width=\linewidth, max totalheight=0.9\textheight"
    return f"\\begin{{adjustbox}}{{{sizes}}}\n{content}\n\\end{{adjustbox}}"


def snippet(tables: Iterable[Printed]) -> str:
    """For the clipboard: the tables, under a comment with what they need."""
    needs = "".join(f"% {line}\n" for line in _PACKAGES.splitlines()[:3])
    return f"% In the preamble:\n{needs}" + "\n\n".join(map(tableau, tables)) + "\n"


def tableau(printed: Printed) -> str:
    columns = "".join("|c" if each.solid else ":c" for each in printed.headings)
    names = [escape(each.text) for each in printed.headings]
    if printed.sideways:
        names = [f"\\rotatebox{{90}}{{{name}\\,}}" for name in names]
    rows = [" & ".join(["", escape(printed.input), *names]) + r" \\"]
    if printed.weighted:
        rows.append(" & ".join(["", "", *(escape(each.weight) for each in printed.headings)]) + r" \\")
    rows[-1] += r" \hline\hline"
    for line in printed.lines:
        cells = [
            r"\cellcolor{black!15}" * shaded + escape(text).replace("{*}", "*") for text, shaded in line.cells
        ]
        rows.append(" & ".join([escape(line.signs), escape(line.form), *cells]) + r" \\ \hline")
    table = "\n".join([f"\\begin{{tabular}}{{|r@{{\\,}}l|{columns}|}} \\hline", *rows, r"\end{tabular}"])
    return fitted(table) + (
        f"\\\\*[0.5ex]\n{{\\footnotesize {escape(printed.remark)}}}" if printed.remark else ""
    )
