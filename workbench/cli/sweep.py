"""workbench sweep"""

from pathlib import Path

import click

from workbench.api.sweeps import set_for, swept
from workbench.cli import arguments
from workbench.cli.common import opened, print_json, split_assignments
from workbench.cli.progress import with_progress
from workbench.cli.results import require_unread
from workbench.core.document import Result
from workbench.core.errors import blamed_on
from workbench.formats.atomic import require_folder
from workbench.formats.choices import NO_CHOICES
from workbench.project.sweep.plan import TOKENS, Sweep
from workbench.project.sweep.results import conditions, write_csv

_INTERRUPTED = 130  # the exit status that shells give a command stopped by Ctrl+C
_MOST_NAMED = 50  # languages that were not learned


@click.command()
@arguments.file
@click.argument("more_learners", nargs=-1, metavar="")  # Lets --learner be followed by several names.
@arguments.data("A data file; a language column makes it many.")
@arguments.count("--sample", None, "Sample this many languages from random rankings.", most=10_000)
@click.option("--learner", multiple=True, metavar="NAME...", help="One or more learners.")
@click.option("--start", multiple=True, help=f"{arguments.START} Repeatable.")
@arguments.count("--runs", 1, "How many seeds for each language, learner and start.")
@arguments.seed
@arguments.trials
@click.option("--noise", default=0.0, help="The share of tokens that get a wrong form, such as 0.2.")
@arguments.count("--tokens", TOKENS, "Tokens drawn from each language under noise.", most=10**6)
@arguments.option
@arguments.system
@click.option(
    "--jobs", type=click.IntRange(-1, 256), default=0, help="Processes to use; by default one a core."
)
@click.option("--scheduler", default="", metavar="ADDRESS", help="Send the runs to this Dask scheduler.")
@click.option("--csv", type=arguments.PATH, help="Also write a row for each run to this file.")
@click.option("--times", is_flag=True, help="Include each run's processor seconds.")
@arguments.as_json
def sweep(
    file: str,
    reading: arguments.Reading,
    more_learners: tuple[str, ...],
    data: Path | None,
    sample: int | None,
    learner: tuple[str, ...],
    start: tuple[str, ...],
    runs: int,
    seed: int | None,
    trials: int | None,
    noise: float,
    tokens: int,
    option: tuple[str, ...],
    system: tuple[str, ...],
    jobs: int,
    scheduler: str,
    csv: Path | None,
    times: bool,
    as_json: bool,
) -> None:
    """Run many languages, learners, initial rankings and seeds. Ctrl+C keeps the runs that have finished."""
    document, for_data = opened(file, reading, system, [data] if data else [])
    if csv:
        require_folder(csv, "--csv")
        require_unread(csv, [file, data])
    plan = Sweep(
        data=data,
        choices=for_data[0] if data else NO_CHOICES,
        sample=sample or 0,
        learners=[name for each in learner + more_learners for name in each.split(",")],
        starts=start,
        runs=runs,
        noise=noise,
        tokens=tokens,
    )
    with blamed_on("--set"):
        document = set_for(document, plan.learners, split_assignments(option), seed=seed, trials=trials)
    with blamed_on(file):
        done = swept(
            document, plan, jobs, scheduler, lambda results, total: with_progress(results, "Runs", total)
        )
    if as_json:
        print_json(done.record(times))
    else:
        _print_summary(done.results)
    if csv:
        write_csv(done.results, csv, timed=times)
    if not done.complete:
        raise click.exceptions.Exit(_INTERRUPTED)


def _print_summary(results: list[Result]) -> None:
    for each in conditions(results):
        print(f"{each.name}: {each.verdict}")
        costs = f"{each.median('updates'):,g} updates, {each.median('trials'):,.0f} data heard"
        print(f"  median cost: {costs}, {each.median('seconds'):.3f} s")
        missed = dict.fromkeys(one.record["language"] for one in each.results if not one.record["learned"])
        if missed and len({one.record["language"] for one in results}) > 1:
            more = ", …" if len(missed) > _MOST_NAMED else ""
            print(f"  not learned: {', '.join(list(missed)[:_MOST_NAMED])}{more}")
        for span in each.envelope():
            ages = (
                f"after {span.earliest:,} to {span.latest:,} sentences, median {span.median:,g}"
                if span.runs
                else ""
            )
            print(
                f"  {span.construction}: mastered in {span.runs} of {len(each.results)} runs {ages}".rstrip()
            )
