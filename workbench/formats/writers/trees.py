"""A Parsifal project's trees, as `forest` and as labelled brackets, and its sentences and lexicon."""

from collections.abc import Sequence

from workbench.core.errors import InputError
from workbench.core.parsifal.document import ParsifalDocument
from workbench.core.parsifal.parser.trees import Tree
from workbench.core.wording import counted
from workbench.formats.corpora.lexicon_table import write_lexicon as lexicon_text
from workbench.formats.results import Exported
from workbench.formats.spreadsheet import guarded
from workbench.formats.writers import latex
from workbench.formats.writers.common import one_line

MOST_DRAWN = 300  # LaTeX takes a few tenths of a second for each

_DEEPEST_INDENT = 30  # levels, beyond which the source is not set in any further
_PACKAGES = "\\usepackage{amssymb, adjustbox}\n\\usepackage[linguistics]{forest}\n"


def forest(tree: Tree) -> str:
    """For the forest package. Each label is in braces, since a comma or a bracket would end it."""
    lines = ["\\begin{forest}"]
    # None stands for a closing bracket.
    todo: list[tuple[Tree | None, int]] = [(tree, 1)]
    while todo:
        node, depth = todo.pop()
        if node is None:
            lines[-1] += "]"
            continue
        index = f"\\textsubscript{{{node.index}}}" if node.index else ""
        word = f"\\textit{{{latex.escape(node.word)}}}" if node.null else latex.escape(node.word)
        leaf = f" [{{{word}}}]" if node.word else ""
        lines.append(f"{'  ' * min(depth, _DEEPEST_INDENT)}[{{{latex.escape(node.label)}{index}}}{leaf}")
        todo += [(None, depth), *((child, depth + 1) for child in reversed(node.children))]
    return "\n".join([*lines, "\\end{forest}"])


def forest_document(trees: Sequence[tuple[str, Tree]], title: str = "") -> bytes:
    """Each tree under its sentence."""
    parts = [f"{latex.escape(text)}\\\\*[1ex]\n{latex.fitted(forest(tree))}" for text, tree in trees]
    return latex.whole(title, _PACKAGES, parts)


def parsed(document: ParsifalDocument, most: int | None = None) -> tuple[list[tuple[str, Tree]], list[str]]:
    """The project's sentences that its grammar parses, and notes on the others."""
    parser, trees, rejected, notes = document.parser(), list[tuple[str, Tree]](), 0, []
    for sentence in dict.fromkeys((*document.training, *document.tests)):
        if len(trees) == most:
            notes.append(f"Only the first {most:,} trees are drawn. Labelled brackets have no such limit.")
            break
        if sentence.grammatical and sentence.text.strip():
            if tree := parser.parse(sentence).tree:
                trees.append((sentence.text, tree))
            else:
                rejected += 1
    if rejected:
        notes.append(f"Left out {counted(rejected, 'sentence')} that the grammar does not parse.")
    return trees, notes


def some_parsed(
    document: ParsifalDocument, most: int | None = None
) -> tuple[list[tuple[str, Tree]], list[str]]:
    trees, notes = parsed(document, most)
    if not trees:
        raise InputError(
            "there are no trees, because the grammar parses no sentence yet; run the learner first"
        )
    return trees, notes


def write_forest(document: ParsifalDocument) -> Exported:
    trees, notes = some_parsed(document, MOST_DRAWN)
    return Exported(forest_document(trees, document.about.title), notes)


def write_brackets(document: ParsifalDocument) -> Exported:
    trees, notes = some_parsed(document)
    return Exported("".join(tree.bracketing() + "\n" for _, tree in trees).encode(), notes)


def write_sentences(document: ParsifalDocument) -> Exported:
    rows = ((guarded(one_line(each.text)), guarded(one_line(each.label))) for each in document.training)
    lines = ["\t".join(row).rstrip() + "\n" for row in rows]
    tags = ["Plain text has no place for the words’ tags."] * any(each.tags for each in document.training)
    return Exported("".join(lines).encode(), tags)


def write_lexicon(document: ParsifalDocument) -> Exported:
    return Exported(lexicon_text([*document.lexicon, *document.grammar.words]).encode())
