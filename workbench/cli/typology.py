"""workbench typology"""

from collections.abc import Iterator
from pathlib import Path

import click

from workbench.api.analyses import Explored, compared, explored
from workbench.api.projects import tell
from workbench.cli import arguments
from workbench.cli.common import load_ot, print_json
from workbench.cli.progress import watched
from workbench.cli.results import require_unread
from workbench.core.errors import InputError, blamed_on
from workbench.core.ot.analysis import wording
from workbench.core.ot.analysis.bases import bases
from workbench.core.ot.analysis.comparison import Comparison
from workbench.core.ot.analysis.limits import FEW_LANGUAGES, MEMORY
from workbench.core.ot.analysis.records import comparison_record
from workbench.core.ot.analysis.target import with_target
from workbench.core.ot.analysis.typology import OT, THEORIES, Typology
from workbench.core.ot.document import OtDocument


@click.command()
@arguments.file
@click.option(
    "--theory",
    type=click.Choice(list(THEORIES), case_sensitive=False),
    default=OT,
    show_default=True,
    help="With hg, list the languages that weights give, beside those that rankings give.",
)
@arguments.count("--longest", None, "For a generated system: use every input up to this length.")
@click.option(
    "--where", multiple=True, metavar="INPUT=OUTPUT", help="Only languages with this output. Repeatable."
)
@click.option(
    "--conditions", is_flag=True, help=f"Give conditions in JSON even for over {FEW_LANGUAGES} languages."
)
@click.option("--t-order", "implications", is_flag=True, help="Also list the implications.")
@click.option(
    "--target", type=(int, arguments.PATH), metavar="NUMBER FILE", help="Save this language as a project."
)
@click.option(
    "--compare", multiple=True, metavar="NAMES", help="Give twice, to compare two sets such as 'A, B, C'."
)
@click.option("--theories", is_flag=True, help="Set the serial typology beside the parallel one.")
@arguments.count("--rows", 30, "How many languages, and implications, to print.")
@arguments.count("--memory", MEMORY, "Give up listing every language past this many megabytes.")
@click.option(
    "--sample",
    type=click.IntRange(0),
    metavar="N",
    help="Draw so many rankings at random, as is done if the languages are too many. With 0, never.",
)
@arguments.system
@arguments.as_json
def typology(
    file: str,
    reading: arguments.Reading,
    theory: str,
    longest: int | None,
    where: tuple[str, ...],
    conditions: bool,
    implications: bool,
    target: tuple[int, Path] | None,
    compare: tuple[str, ...],
    theories: bool,
    rows: int,
    memory: int,
    sample: int | None,
    system: tuple[str, ...],
    as_json: bool,
) -> None:
    """List the languages that the constraints allow, each with its number of rankings."""
    if target:
        require_unread(target[1], [file])
    document = load_ot(file, reading, system)
    if compare or theories:
        if where or conditions or implications or target or sample:
            raise InputError(
                "a comparison does not go with --where, --conditions, --t-order, --target or --sample"
            )
        with blamed_on(file):
            comparison = compared(document, theory, compare, longest, memory, watched, theories=theories)
        if as_json:
            print_json(comparison_record(comparison))
        else:
            print("\n".join(_comparison(comparison, rows)))
        return
    with blamed_on(file):
        found = explored(document, theory, longest, where, implications, memory, sample, watched)
        if target:
            _save_target(document, found.typology, *target)
    if as_json:
        print_json(found.record(conditions))
    else:
        print("\n".join(_listing(found, rows)))


def _save_target(document: OtDocument, found: Typology, number: int, path: Path) -> None:
    from workbench.formats import export

    if not 1 <= number <= len(found):
        raise InputError(f"--target: there is no language {number}; they run from 1 to {len(found):,}")
    tell(export(with_target(document, found, number - 1), path))


def _comparison(found: Comparison, most: int) -> Iterator[str]:
    yield f"{wording.comparison(found)} {wording.comparison_caveats(found)}"
    for matches in (found.only_first, found.only_second, found.both):
        for match in matches[:most]:
            sets, first, second = wording.match_cells(found, match)
            sides = found.theories or ("of the first set", "of the second")
            yield f"\n{sets} (rankings: {first} {sides[0]}, {second} {sides[1]})"
            typology, winners = found.outputs(match)
            yield from (f"  {typology.mapping(*each)}" for each in enumerate(winners))
        if len(matches) > most:
            yield f"\n… and {len(matches) - most:,} more such languages; --rows shows them."


def _listing(explored: Explored, most: int) -> Iterator[str]:
    found, chosen, lines, answer = explored
    yield f"{wording.overview(found)} {wording.extent(found)}"
    if answer:
        yield wording.occurring(found, chosen, answer)
        if answer.ercs:
            yield f"  Ranking: {wording.conditions(bases(answer.ercs).skeletal, found.problem.constraints)}"
    elif len(chosen) < len(found):
        yield wording.selection(found, chosen)
    for language in chosen[:most]:
        yield f"\n{wording.language(found, language)}"
        yield from (f"  {found.mapping(*each)}" for each in enumerate(found.winners[language].tolist()))
        if found.rankings[language] and found.whole:  # Those of a sampled language run to pages.
            basis = found.conditions(language).skeletal
            yield f"  Ranking: {wording.conditions(basis, found.problem.constraints)}"
        if found.weights:
            yield f"  Weights: {wording.weights(found, language)}"
    if len(chosen) > most:
        yield f"\n… and {len(chosen) - most:,} more languages; --rows shows them."
    if lines is not None:
        yield f"\n{wording.t_order(len(lines))}"
        for line in lines[:most]:
            yield f"  if {found.mapping(*line[:2])}, then {found.mapping(*line[2:])}"
        if len(lines) > most:
            yield f"  … and {len(lines) - most:,} more."
