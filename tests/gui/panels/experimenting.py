"""Filling in the Experiment panel and running it."""


def tick(user, checklist, title):
    user.click_cell(checklist.view, checklist.view.model().stringList().index(title), 0)


def set_number(user, box, number):
    box.setFocus()
    box.selectAll()
    user.type(f"{number}\t")


def run(user, panel):
    user.click(panel.button)
    user.wait(lambda: panel.button.text() == "Run")


def start_long_experiment(user, seeds):
    """The panel, once the first of many runs on the stress languages has finished."""
    user.open_example("metrical-stress")
    panel = user.panel("experiment")
    set_number(user, panel.form.seeds, seeds)
    user.click(panel.button)
    user.wait(panel.runs.rowCount)
    return panel
