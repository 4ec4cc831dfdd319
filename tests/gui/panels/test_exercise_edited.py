"""An exercise whose constraints are changed after it has been shown."""

from tests.gui.seen import strata
from workbench.project.sheets.ot import ConstraintsSheet


def test_a_task_begins_from_a_ranking_of_the_constraints_that_there_now_are(user):
    user.open_example("subjects")
    user.pick(user.panel("tableau").ranking, "Type a Ranking")
    user.dialog()
    user.type("al-foc >> subj\n")
    user.menu("Edit", "Make This an Exercise")
    exercise = user.panel("exercise")
    user.controller.edit("Delete Rows", lambda document: ConstraintsSheet(document).without_rows({0}))
    user.open_tab(exercise.tasks, "Predict Demotions")
    assert strata(user) == [["Al-Foc"], ["Subj"], ["Full-Int", "Drop-Top"]]
