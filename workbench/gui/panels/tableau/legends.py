"""The text round the live tableau: the key to its signs, its remarks, and what to do next."""

from workbench.core.ot.document import OtDocument
from workbench.core.ot.steps import Step
from workbench.core.ot.theories import SERIAL
from workbench.core.wording import itemised, listed
from workbench.gui.panels.tableau import forms
from workbench.gui.panels.tableau.scene import Scene
from workbench.render.tableau import Drawing

KEY = "☞ optimal now    ✓ attested    ∗! fatal mark"
_WEIGHTS_KEY = "☞ likeliest now    ✓ attested    numbers under the headings are the grammar"
_BARE_PAIR_KEY = "✓ winner    ✗ loser"
_PAIR_KEY = f"{_BARE_PAIR_KEY}    ⊛ winner’s mark left after cancelling"
_COMPARATIVE_KEY = "W prefers the winner    L prefers the loser    e prefers neither"
_INVITATION = "Press Play to watch the learner. Or drag a column to rerank it"
PRESENTING = "→ takes a step, and ← takes it back. Tab shows the next input, and Esc leaves."
_CHOICE = ", or click a candidate to make it the next loser."
_POINTING = ", click a candidate to see why it loses, or click a mark to see where it falls."
_NO_CONSTRAINTS = (
    "Press Play, and the workbench finds constraints. Or choose Add Constraint in the editor, and it finds "
    "the candidates and counts their marks."
)
_NO_LEXICON = "Press Play, and the workbench finds the morphemes, their underlying forms{} and a ranking."
_NOT_IN_STEPS = (
    "Harmonic Serialism needs constraints and underlying forms. Give them in the editor, or have them found "
    "under Parallel OT and then switch back."
)
_NAMED_CONSTRAINTS = 12


def lack(document: OtDocument) -> str:
    """Say what a project needs before it has a tableau."""
    if document.words:
        needed = "some forms"
    else:
        needed = "an input" if document.system else "some constraints, an input and its candidates"
    return f"Add {needed} in the editor, and the tableau appears here."


def invitation(document: OtDocument, stale: bool) -> str:
    """Say what the user can do while no step is shown."""
    if document.about.exercise:
        return ""
    if stale:
        return "The project has changed since the last run. Press Play to learn it afresh."
    unanalysed = document.paradigms and not document.paradigms.analysed
    if document.theory == SERIAL.name and (unanalysed or not document.constraints):
        return _NOT_IN_STEPS
    if unanalysed:
        return _NO_LEXICON.format("" if document.constraints else ", the constraints")
    if document.words:
        return _INVITATION + _POINTING if document.constraints else _NO_CONSTRAINTS
    return _INVITATION + ("." if document.hidden or document.problem.derives else _CHOICE)


def note(step: Step, document: OtDocument) -> str:
    if not step.outcome or not step.outcome.conflict:
        return step.note
    way_on = " If the pattern is opaque, try Stratal OT, at the bottom left." if document.words else ""
    return f"{step.note} Explain, at the top, lays the conflict out.{way_on}"


def origin(document: OtDocument) -> str:
    """Say which constraints a learner found, if any."""
    found = [each.label for each in document.constraints if each.found]
    which = "every constraint" if len(found) == len(document.constraints) else listed(found)
    return f"Found by the workbench: {which}." if found else ""


def remark(document: OtDocument, drawing: Drawing) -> str:
    if found := origin(document):
        return f"{found} {drawing.remark}"
    if not document.learner.uses_families:
        return drawing.remark
    faithful = [each.label for each in document.constraints if each.family == "faithfulness"]
    return f"Taken as faithfulness: {itemised(faithful, _NAMED_CONSTRAINTS) or 'nothing'}. {drawing.remark}"


def key(document: OtDocument, scene: Scene | None, comparative: bool) -> str:
    if comparative:
        return _COMPARATIVE_KEY
    signs = _WEIGHTS_KEY if scene and scene.after.weighted else KEY
    if scene and scene.pair:
        signs = _PAIR_KEY if scene.marked else _BARE_PAIR_KEY
    if document.words:
        return f"{signs}    {forms.KEY}"
    if scene and document.hidden and (data := scene.after.data):
        if scene.pair:
            return f"Heard: {data[0].form}    ✓ its parses, the chosen one green    ✗ the learner’s own"
        return f"✓ a parse of the heard form {data[0].form}    ☞ optimal now"
    return signs
