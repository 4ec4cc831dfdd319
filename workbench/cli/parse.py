"""workbench parse"""

import shutil
from collections.abc import Iterable
from pathlib import Path

import click

from workbench import formats
from workbench.api.evaluating import described_parse
from workbench.api.projects import tell
from workbench.cli import arguments
from workbench.cli.common import opened, print_json
from workbench.cli.progress import with_progress
from workbench.core.errors import InputError, blamed_on
from workbench.core.parsifal.document import ParsifalDocument
from workbench.core.parsifal.grammar.sentences import Sentence
from workbench.core.parsifal.parser.parsing import Parse


@click.command(epilog="Put each sentence in quotation marks. With none, the project's tests are parsed.")
@arguments.file
@click.argument("sentences", nargs=-1)
@click.option(
    "--from", "source", type=arguments.PATH, help="Also parse this file: plain text, CoNLL-U or CHAT."
)
@click.option("--brackets", is_flag=True, help="Print each tree as labelled brackets.")
@arguments.as_json
def parse(
    file: str,
    reading: arguments.Reading,
    sentences: tuple[str, ...],
    source: Path | None,
    brackets: bool,
    as_json: bool,
) -> None:
    """Parse sentences with a Parsifal project's grammar, learning nothing."""
    document, for_source = opened(file, reading, (), [source] if source else [])
    if not isinstance(document, ParsifalDocument):
        raise InputError(f"{file}: this is an Optimality Theory project, and `parse` is for Parsifal")
    asked = [Sentence(text) for text in sentences]
    if source:
        corpus = formats.corpus(source, for_source[0])
        tell(corpus.notes)
        with blamed_on(source):
            asked += corpus.sentences(reading.choices.speakers)
    asked = asked or [each for each in document.tests if each.text.strip()]
    if not asked:
        raise InputError(f"{file}: it has no test sentences; give some sentences, or a file with --from")
    if not document.grammar.rules:
        tell([f"{file} has no rules yet. Learn some with: workbench learn {file} --save learned.toml"])
    tell(fault.message for fault in document.rule_faults())
    parses = map(document.parser().parse, asked)
    if as_json:
        print_json({"parses": list(map(described_parse, with_progress(parses, "Parsing", len(asked))))})
    else:
        _print_parses(parses, brackets)


def _print_parses(parses: Iterable[Parse], brackets: bool) -> None:
    from workbench.cli.trees import tree_text

    columns, accepted, total = shutil.get_terminal_size((120, 24)).columns, 0, 0
    for found in parses:
        accepted, total = accepted + found.accepted, total + 1
        if found.tree:
            drawn = found.tree.bracketing() if brackets else tree_text(found.tree, columns)
            print(f"✓ {found.sentence}\n{drawn}\n")
        else:
            print(f"✗ {found.sentence}\nRejected: {found.reason}.\n")
    if total > 1:
        print(f"Accepted {accepted:,} of {total:,}.")
