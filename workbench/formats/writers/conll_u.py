"""Sentences with the heads and relations that a grammar finds, as CoNLL-U."""

from collections.abc import Iterator

from workbench.core.errors import InputError
from workbench.core.parsifal.analysis.analyst import Analysis
from workbench.core.parsifal.document import ParsifalDocument
from workbench.core.parsifal.grammar.sentences import plain
from workbench.core.wording import counted
from workbench.formats.results import Exported
from workbench.formats.writers.common import one_line

_BLANK = "_"


def block(analysis: Analysis, number: int = 1) -> str:
    """One sentence, with the blank line after it. It is empty if the sentence has not even punctuation."""
    if not (tokens := analysis.dependencies):
        return ""
    forms = [_field(each.form) for each in tokens]
    # A treebank's own text is not kept, and the one that the parser reads has lost most punctuation.
    text = " ".join(forms) if analysis.sentence.tokens else _field(plain(analysis.sentence.text))
    comments = {
        "sent_id": number,
        "text": text,
        "accepted": str(analysis.accepted).lower(),
        "score": f"{analysis.score:.3f}",
    }
    lines = [f"# {key} = {value}" for key, value in comments.items()]
    for at, (token, form, misc) in enumerate(zip(tokens, forms, _spacing(text, forms), strict=True), 1):
        tags = (_BLANK, _field(token.upos), _BLANK, _BLANK)
        lines.append("\t".join([str(at), form, *tags, str(token.head), token.relation, _BLANK, misc]))
    return "\n".join(lines) + "\n\n"


def _field(text: str) -> str:
    """Readers take two spaces for a tab."""
    return " ".join(one_line(text).split()) or _BLANK


def _spacing(text: str, forms: list[str]) -> Iterator[str]:
    end = 0
    for form in forms:
        if (begin := text.find(form, end)) >= 0:
            end = begin + len(form)
        yield "SpaceAfter=No" if begin >= 0 and text[end : end + 1].strip() else _BLANK


def write(document: ParsifalDocument) -> Exported:
    """The training sentences, the tests and the treebank, in that order."""
    every = [each for each in (*document.training, *document.tests) if each.text.strip()]
    good = [each for each in every if each.grammatical]
    if not good and not document.treebank:
        raise InputError("the project has no grammatical sentences")
    analyst, blocks, rejected = document.analyst(), [], 0
    for number, sentence in enumerate((*good, *document.treebank), 1):
        analysis = analyst.analyse(sentence)
        blocks.append(block(analysis, number))
        rejected += not analysis.accepted
    notes = []
    if rejected:
        notes.append(
            f"The heads are those of the nearest derivation in {counted(rejected, 'rejected sentence')}."
        )
    if starred := len(every) - len(good):
        notes.append(f"Left out {counted(starred, 'starred or doubtful sentence')}.")
    if document.treebank:
        notes.append("The treebank’s sentences have the heads that the grammar finds, and not their own.")
    return Exported("".join(blocks).encode(), notes)
