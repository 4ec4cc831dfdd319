"""The exercise on a Parsifal project: predicting the parser's next action."""

from workbench.core.parsifal.explanation.story import Scene
from workbench.project.exercises import Feedback

# The kinds of action, each known by the first word of its name.
CHOICES = {
    "attach": "Attach the first cell",
    "open": "Open a new phrase",
    "close": "Close the current phrase",
    "shift": "Shift attention past the first cell",
    "switch": "Switch the first two cells",
    "insert": "Insert an understood word",
    "trace": "Insert a trace",
}


def kind_of(action: str) -> str:
    return action.partition(" ")[0]


def judge_action(scene: Scene, chosen: str | None) -> Feedback:
    """Say what the parser does and why, and why not what was chosen. None is for no attempt."""
    sentences = [f"The action is “{scene.action}”.", _why(scene)]
    if chosen is None or chosen == kind_of(scene.action):
        return Feedback(None if chosen is None else True, sentences)
    return Feedback(False, [_why_not(scene, chosen), *sentences])


def _why(scene: Scene) -> str:
    if held := next((trial for trial in scene.trials if trial.held), None):
        return f"The learner makes a rule for that, since {held.why}."
    if scene.rule and not scene.impasse:
        return f"Rule {scene.rule.number} does that in the packet “{scene.packet}”."
    return "The learner makes a rule for that."


def _why_not(scene: Scene, chosen: str) -> str:
    if trial := next((each for each in scene.trials if kind_of(each.action) == chosen), None):
        return f"The learner tried “{trial.action}”, but {trial.why}."
    if check := next((each for each in scene.checks if kind_of(each.rule.action) == chosen), None):
        verdict = "it would be wrong here" if check.fires else check.why
        return f"Rule {check.rule.number} would “{check.rule.action}”, but {verdict}."
    if scene.impasse:
        return "The learner does not try that here: either it is not possible, or another action works first."
    return f"No rule in the packet “{scene.packet}” does that."
