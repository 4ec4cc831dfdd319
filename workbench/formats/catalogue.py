"""The table of formats, from which file dialogs, menus and help are built."""

from pathlib import Path
from typing import NamedTuple

from workbench.core.errors import InputError
from workbench.core.wording import quoted


class Format(NamedTuple):
    name: str
    title: str
    extensions: tuple[str, ...]
    writer: str = ""  # module:function in `writers`, imported on first use; empty if Qt paints it
    group: str = ""  # its part of the Export menu
    kinds: tuple[str, ...] = ("ot",)  # the kinds of project that it can hold

    @property
    def draws_tableaux(self) -> bool:
        """Whether its writer takes a `View` as well as a project."""
        return self.group == "tableaux"

    @property
    def filter(self) -> str:
        return f"{self.title} ({' '.join('*' + each for each in self.extensions)})"


_PARSIFAL, _WORD_LIST = ("parsifal",), ("phonotactics",)
_TABLEAUX, _ALL = ("ot", *_WORD_LIST), ("ot", *_PARSIFAL, *_WORD_LIST)

# Where OTSoft looks for the a priori rankings of a file with a given name.
APRIORI_FILE = "FilesFor{0}/{0}APriori.txt"
# The further sheets of an exported workbook.
CONSTRAINTS_SHEET, APRIORI_SHEET = "Constraints", "A priori"

GROUPS = {"tableaux": "&All Tableaux", "trees": "All &Trees", "data": "&Data", "report": "&Report"}

READERS = (
    Format("project", "Workbench project", (".toml",)),
    Format("table", "Tableaux, words or data as text", (".txt", ".tsv", ".csv", ".tab")),
    Format("xlsx", "Workbook", (".xlsx", ".xlsm", ".xlsb", ".xls", ".ods")),
    Format("document", "Tableaux in a document", (".docx", ".tex", ".md", ".html")),
    Format(
        "praat", "Praat", (".OTGrammar", ".PairDistribution", ".Distributions", ".Strings", ".Collection")
    ),
    Format("corpus", "Sentences", (".txt", ".conllu", ".conllup", ".cha")),
)

# Where two share an extension, the first is the one that the extension alone names.
WRITERS = (
    Format("project", "Workbench project", (".toml",), "project:write", kinds=_ALL),
    Format("otsoft", "OTSoft", (".txt", ".tsv"), "tables:write_otsoft", "data"),
    Format("xlsx", "Excel workbook", (".xlsx",), "workbook:write", "data"),
    Format("csv", "CSV", (".csv",), "tables:write_csv", "data"),
    Format("predictions", "Predictions as CSV", (".csv",), "results:write_predictions", "data"),
    Format("praat", "Praat grammar", (".OTGrammar",), "praat:write_grammar", "data"),
    Format("pairs", "Praat pair distribution", (".PairDistribution",), "praat:write_pairs", "data"),
    Format("distributions", "Praat overt forms", (".Distributions",), "praat:write_distributions", "data"),
    Format("ucla", "UCLA learner’s grammar", (".txt",), "ucla:write_grammar", "data", _WORD_LIST),
    Format("words", "UCLA learner’s word list", (".tsv", ".txt"), "ucla:write_words", "data", _WORD_LIST),
    Format("word", "Word", (".docx",), "word:write", "tableaux", _TABLEAUX),
    Format("latex", "LaTeX", (".tex",), "latex:write", "tableaux", _TABLEAUX),
    Format("typst", "Typst", (".typ",), "typst:write", "tableaux", _TABLEAUX),
    Format("html", "Web page", (".html", ".htm"), "html:write", "tableaux", _TABLEAUX),
    Format("pdf", "PDF", (".pdf",), "", "tableaux", _TABLEAUX),
    Format("svg", "SVG picture", (".svg",), "", "tableaux", _TABLEAUX),
    Format("png", "PNG picture", (".png",), "", "tableaux", _TABLEAUX),
    Format("forest", "LaTeX forest", (".tex",), "trees:write_forest", "trees", _PARSIFAL),
    Format("brackets", "Labelled brackets", (".txt", ".mrg"), "trees:write_brackets", "trees", _PARSIFAL),
    Format("conllu", "CoNLL-U", (".conllu",), "conll_u:write", "trees", _PARSIFAL),
    Format("trees-pdf", "PDF", (".pdf",), "", "trees", _PARSIFAL),
    Format("trees-svg", "SVG picture", (".svg",), "", "trees", _PARSIFAL),
    Format("trees-png", "PNG picture", (".png",), "", "trees", _PARSIFAL),
    Format("sentences", "Training sentences", (".txt",), "trees:write_sentences", "data", _PARSIFAL),
    Format("lexicon", "Lexicon", (".tsv",), "trees:write_lexicon", "data", _PARSIFAL),
    Format("report", "Report as a web page", (".html", ".htm"), "", "report", _ALL),
    Format("report-pdf", "Report as PDF", (".pdf",), "", "report", _ALL),
)

# For any table that a panel shows. These writers take a `PlainTable`.
TABLE_WRITERS = (
    Format("csv", "CSV", (".csv",), "tables:write_table"),
    Format("xlsx", "Excel workbook", (".xlsx",), "workbook:write_table"),
    Format("word", "Word", (".docx",), "word:write_table"),
    Format("latex", "LaTeX", (".tex",), "latex:write_table"),
    Format("typst", "Typst", (".typ",), "typst:write_table"),
)


def open_filters() -> list[str]:
    """For a file dialog: everything that can be opened, then each kind."""
    everything = tuple(dict.fromkeys(extension for each in READERS for extension in each.extensions))
    formats = (Format("", "All that can be opened", everything), *READERS)
    return [*(each.filter for each in formats), "All files (*)"]


def find_writer(kind: str, path: Path, name: str | None = None) -> Format:
    """The format with this name or, with none, the one that the file's extension names."""
    suited = [each for each in WRITERS if kind in each.kinds]
    if name == "report" and path.suffix.casefold() == ".pdf":
        name = "report-pdf"
    for each in suited:
        if name == each.name or (not name and path.suffix.casefold() in map(str.casefold, each.extensions)):
            return each
    if name:
        known = ", ".join(each.name for each in suited)
        raise InputError(f"there is no format {quoted(name)} for this kind of project; choose from {known}")
    known = ", ".join(dict.fromkeys(extension for each in suited for extension in each.extensions))
    raise InputError(f"{path}: for this kind of project the name must end in one of {known}")
