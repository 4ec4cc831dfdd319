"""A researcher enters a stress pattern, sees RIP/CD fail, learns why, and compares learners."""

from PySide6.QtWidgets import QApplication

from tests.gui.panels.experimenting import run, set_number, tick
from tests.gui.seen import caption, strata


def penultimate(length):
    """Main stress on the penult, and secondary stress on every other syllable before it."""
    return " ".join("L" + ("1" if left == 2 else "" if left % 2 else "2") for left in range(length, 0, -1))


def test_rip_cd_fails_and_other_learners_do_not(user):
    user.menu("File", "New", "Metrical stress")
    editor = user.panel("editor")
    user.look("1-new")
    assert editor.hidden.isChecked()
    user.click_cell(editor.grid, 0, 0)
    user.type("L L\tL1 L\n")
    QApplication.clipboard().setText(
        "".join(f"{'L' * length}\t{penultimate(length)}\n" for length in range(3, 8))
    )
    user.press("Ctrl+V")

    user.run_to_end("rip-cd")
    user.look("2-failure")
    assert not user.controller.step.outcome.converged
    assert "no ranking" in caption(user) or "contradict" in caption(user)

    user.run_to_end("idl")
    user.look("3-idl")
    assert user.workspace.panel("hypotheses").isVisible()
    assert user.controller.step.outcome.converged and len(strata(user)) > 1

    experiment = user.panel("experiment")
    set_number(user, experiment.form.count, 12)
    tick(user, experiment.form.learners, "RIP/CD")
    run(user, experiment)
    user.look("4-experiment")
    assert all(
        each in experiment.plot.accessibleDescription()
        for each in ("idl, flat: 12 of 12 learned", "rip-cd, flat:")
    )
