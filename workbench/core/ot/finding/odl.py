"""The Output-Driven Learner as a run to step through."""

from collections.abc import Iterator
from functools import lru_cache

from workbench.core.errors import InputError
from workbench.core.ot.finding.base import Log
from workbench.core.ot.findings import Findings
from workbench.core.ot.learners.base import Job, Learner
from workbench.core.ot.learners.bcd import restrictive
from workbench.core.ot.paradigms.morphology import Morphology
from workbench.core.ot.paradigms.output_driven import Event, OutputDrivenLearner
from workbench.core.ot.paradigms.segment_table import SegmentTable
from workbench.core.ot.paradigms.table import input_of
from workbench.core.ot.steps import Step
from workbench.core.phonology.classes import short_name
from workbench.core.phonology.features import opposite
from workbench.core.wording import listed

_NOTES = {
    "phonotactics": "First each word is taken as its own input, with faithfulness as low as that allows.",
    "word": "No ranking gives {words} if {morpheme} is {other}, so it is set to {value}.",
    "contrast": "No ranking gives both {words} if {morpheme} is {other}, so it is set to {value}.",
    "induction": "Nothing more is certain. {words} comes out right if {morpheme} is {value}, so that is set.",
    "ranking": "Nothing more is certain. The ranking must give {words} whatever its unset features are.",
}


def _morphology(log: Log, table: SegmentTable) -> Morphology:
    """Refuse what is not a matter of binary features alone."""
    operations = log.words.con.blueprint.operations
    changes_only = not (operations.deletes or operations.insertable or operations.swaps or operations.fuses)
    if (
        not changes_only
        or not operations.changeable
        or not all(each.binary for each in operations.changeable)
    ):
        raise InputError(
            "this learner needs a Con whose only faithfulness is Ident, for features that are + or -"
        )
    morphology = table.morphologies(list(table.rows), table.divisions(1))[0]
    sizes: dict[str, set[object]] = {}
    for row, stem in morphology.stems.items():
        for column, cut in stem.cuts.items():
            sizes.setdefault(f"row {row + 1}", set()).add(len(cut.stem))
            sizes.setdefault(f"column {column + 1}", set()).add(tuple(map(len, stem.affix(column))))
    if uneven := next((place for place, own in sizes.items() if len(own) > 1), None):
        raise InputError(f"this learner needs alternants of one length, and those of {uneven} differ")
    return morphology


def _note(table: SegmentTable, learner: OutputDrivenLearner, event: Event) -> str:
    paradigms, said = table.paradigms, {"words": listed(list(map(table.paradigms.text, event.words)))}
    if site := event.site:
        name, value = short_name(table.inventory, site.feature), learner.values[site]
        said["morpheme"] = (paradigms.heading if site.is_affix else paradigms.gloss)(site.morpheme)
        said |= {"value": f"[{value}{name}]", "other": f"[{opposite(value)}{name}]"}
    return _NOTES[event.stage].format(**said)


def output_driven(job: Job) -> Iterator[Step]:
    log = Log(job)
    table = log.table()
    morphology = _morphology(log, table)
    ranked = lru_cache(1)(lambda ercs: restrictive(job, ercs))
    learner = OutputDrivenLearner(log.words.con, job.problem.fixed_ercs, morphology, ranked)

    def findings(event: Event) -> Findings:
        stems, affixes = table.lexicon(*learner.lexicon(morphology.typical))
        input = next((input_of(stems[row], affixes[column]) for row, column in event.words), "")
        return Findings(log.project.constraints, log.words.pinned_options(), stems, affixes, input)

    for event in learner.events():
        if job.watched:
            right = 1 - len(learner.failing()) / len(learner.surface)
            yield log.step(findings(event), learner.hierarchy, _note(table, learner, event), right)
    unset = len({site for cell in learner.surface for site in learner.unset(cell)})
    remark = f"It set {len(learner.values):,} features, and left {unset:,} unset."
    yield log.verdict(findings(Event("")), learner.hierarchy, loosen=False, remark=remark)


LEARNER = Learner(
    name="odl",
    title="Output-Driven Learner",
    summary="Sets a feature of an underlying form only when no ranking can do without it (Tesar 2014).",
    run=output_driven,
    finds="lexicon",
    uses_families=True,
)
