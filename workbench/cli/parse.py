"""workbench parse"""

import shutil
from collections.abc import Iterable, Iterator
from itertools import groupby
from operator import attrgetter
from pathlib import Path

import click

from workbench import formats
from workbench.api.parsing import described_parse
from workbench.api.projects import as_parsifal, tell
from workbench.cli import arguments
from workbench.cli.common import opened, print_json, tell_of_rules
from workbench.cli.progress import with_progress
from workbench.core.errors import InputError, blamed_on
from workbench.core.parsifal.analysis.analyst import Analysis
from workbench.core.parsifal.grammar.sentences import Sentence
from workbench.render.nearest import advice, key_to, marked_tree, score_text


@click.command(epilog="Put each sentence in quotation marks. With none, the project's tests are parsed.")
@arguments.file
@click.argument("sentences", nargs=-1)
@click.option(
    "--from", "source", type=arguments.PATH, help="Also parse this file: plain text, CoNLL-U or CHAT."
)
@click.option("--brackets", is_flag=True, help="Print each tree as labelled brackets.")
@click.option("--conllu", is_flag=True, help="Print the heads and relations as CoNLL-U.")
@arguments.as_json
def parse(
    file: str,
    reading: arguments.Reading,
    sentences: tuple[str, ...],
    source: Path | None,
    brackets: bool,
    conllu: bool,
    as_json: bool,
) -> None:
    """Parse sentences with a Parsifal project's grammar, learning nothing."""
    if conllu and (as_json or brackets):
        raise InputError("--conllu cannot go with --json or --brackets")
    document, for_source = opened(file, reading, (), [source] if source else [])
    with blamed_on(file):
        document = as_parsifal(document)
    asked = [Sentence(text) for text in sentences]
    if source:
        corpus = formats.corpus(source, for_source[0])
        tell(corpus.notes)
        with blamed_on(source):
            asked += corpus.to_parse(reading.choices.speakers)
    asked = asked or [each for each in document.tests if each.text.strip()]
    if not asked:
        raise InputError(f"{file}: it has no test sentences; give some sentences, or a file with --from")
    tell_of_rules(file, document)
    analyses = map(document.analyst().analyse, asked)
    if as_json:
        print_json({"parses": list(map(described_parse, with_progress(analyses, "Parsing", len(asked))))})
    elif conllu:
        from workbench.formats.writers.conll_u import block

        counted = enumerate(with_progress(analyses, "Parsing", len(asked)), 1)
        print("".join(block(each, number) for number, each in counted), end="")
    else:
        _print_parses(analyses, brackets)


def _print_parses(analyses: Iterable[Analysis], brackets: bool) -> None:
    columns, accepted, total = shutil.get_terminal_size((120, 24)).columns, 0, 0
    for analysis in analyses:
        accepted, total = accepted + analysis.accepted, total + 1
        print(*_lines(analysis, brackets, columns), "", sep="\n")
    if total > 1:
        print(f"Accepted {accepted:,} of {total:,}.")


def _lines(analysis: Analysis, brackets: bool, columns: int) -> Iterator[str]:
    from workbench.cli.trees import tree_text

    yield f"{'✓' if analysis.accepted else '✗'} {analysis.sentence.text}"
    if not analysis.accepted:
        yield f"Rejected: {analysis.parse.reason}."
    if (tree := marked_tree(analysis)) is None:
        return
    if not analysis.accepted:
        yield f"The nearest derivation ({key}):" if (key := key_to(tree)) else "The nearest derivation:"
    yield tree.bracketing() if brackets else tree_text(tree, columns)
    for heading, pieces in groupby(advice(analysis), attrgetter("heading")):
        yield f"{heading}:"
        yield from (f"  {each.text}" for each in pieces)
    yield f"Score: {score_text(analysis)}"
