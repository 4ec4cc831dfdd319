"""Tableaux as LaTeX, in a document that compiles as it stands and with packages that every TeX Live has."""

import re
from collections.abc import Iterable

from workbench.core.ot.document import OtDocument
from workbench.formats.results import Exported
from workbench.formats.writers.common import one_line
from workbench.formats.writers.paper import Diagram, paper
from workbench.formats.writers.plain_table import LETTERS_ACROSS, Part, PlainTable
from workbench.formats.writers.printed import Printed
from workbench.render.hasse import NODE_HEIGHT, strokes
from workbench.render.small_capitals import spans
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
_HAND = r"\ifdefined\hand\else\usepackage{pifont}\newcommand{\hand}{\ding{43}}\fi" + "\n"
_NEEDED = "\\usepackage[table]{xcolor}\n\\usepackage{amssymb, adjustbox, arydshln}\n" + _HAND
_TABLEAU_STYLE = r"""\setlength{\dashlinedash}{0.6pt}
\setlength{\dashlinegap}{1.6pt}
\renewcommand{\arraystretch}{1.25}
"""
_TABLE_STYLE = r"""\setlength{\tabcolsep}{3pt}
\renewcommand{\arraystretch}{1.25}
"""
_PACKAGES = _NEEDED + _TABLEAU_STYLE
_TABLE_PACKAGES = "\\usepackage{amssymb, array, longtable}\n" + _HAND + _TABLE_STYLE
_TIKZ = "\\usepackage{tikz}\n"
_WIDEST_DIAGRAM = 500  # ems. TeX has no length over 16,384 points.


def escape(text: str) -> str:
    """Text that prints as it was typed, with no ligature made of -- or ,, either."""
    return re.sub(r"([-,])(?=\1)", r"\1{}", one_line(text).translate(_ESCAPES))


def _name(text: str, small_capitals: bool) -> str:
    return "".join(
        f"\\textsc{{{run}}}" if small else escape(run) for run, small in spans(text, small_capitals)
    )


def write(document: OtDocument, view: View) -> Exported:
    content = paper(document, view)
    parts = [_name(content.grammar, view.small_capitals), *_parts(content.tables, content.diagram)]
    return Exported(
        whole(content.title, _PACKAGES + (_TIKZ if content.diagram else ""), parts), content.notes
    )


def _parts(tables: Iterable[Printed], diagram: Diagram | None) -> list[str]:
    return [*map(tableau, tables), *([_tikz(diagram)] if diagram else [])]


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


def snippet(tables: Iterable[Printed], diagram: Diagram | None = None) -> str:
    """For the clipboard: the tables and the diagram, under a comment with what they need."""
    packages = (_NEEDED + (_TIKZ if diagram else "")).splitlines()
    needs = "".join(f"% {line}\n" for line in packages)
    return f"% In the preamble:\n{needs}" + "\n\n".join(_parts(tables, diagram)) + "\n"


def tableau(printed: Printed) -> str:
    columns = "".join("|c" if each.solid else ":c" for each in printed.headings)
    names = [_name(each.text, each.small_capitals) for each in printed.headings]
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
    signs = "l" if printed.lettered else "r"
    table = "\n".join(
        [f"\\begin{{tabular}}{{|{signs}@{{\\,}}l|{columns}|}} \\hline", *rows, r"\end{tabular}"]
    )
    return fitted(table) + _remark(printed.remark)


def _remark(text: str) -> str:
    return f"\\\\*[0.5ex]\n{{\\footnotesize {escape(text)}}}" if text else ""


def _tikz(diagram: Diagram) -> str:
    layout = diagram.layout
    shrunk = min(1, _WIDEST_DIAGRAM / layout.width)
    lines = [f"\\begin{{tikzpicture}}[x=1em, y=-1em, inner sep=0pt, scale={shrunk:.3g}, transform shape]"]
    for points, dashed in strokes(layout):
        path = " -- ".join(f"({x:.2f},{y:.2f})" for x, y in points)
        lines.append(f"\\draw{'[dashed]' if dashed else ''} {path};")
    for node in layout.nodes:
        at = f"({node.x:.2f},{node.y:.2f})"
        if node.kind == "junction":
            lines.append(f"\\draw {at} ellipse ({node.width / 2}em and {NODE_HEIGHT / 2}em);")
        named = node.kind == "constraint"
        text = _name(node.text, diagram.small_capitals) if named else f"\\itshape {escape(node.text)}"
        lines.append(f"\\node at {at} {{\\strut {text}}};")
    return fitted("\n".join([*lines, r"\end{tikzpicture}"])) + _remark(diagram.caption)


def write_table(table: PlainTable) -> Exported:
    parts, notes = table.parts()
    return Exported(whole(table.title, _TABLE_PACKAGES, [r"\footnotesize", *map(_long_table, parts)]), notes)


def _long_table(part: Part) -> str:
    ragged = r">{\raggedright\arraybackslash}"
    columns = "".join(
        f"{ragged}p{{\\dimexpr {width / LETTERS_ACROSS:.2f}\\linewidth-2\\tabcolsep}}"
        for width in part.widths
    )
    head = [" & ".join(map(escape, part.headings)) + r" \\ \hline \endhead"] if part.headings else []
    rows = (" & ".join(map(escape, row)) + r" \\" for row in part.rows)
    return "\n".join(
        [f"\\begin{{longtable}}[l]{{{columns}}} \\hline", *head, *rows, r"\hline \end{longtable}"]
    )
