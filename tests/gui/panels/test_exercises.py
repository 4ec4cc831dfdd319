"""A student's exercises, and the notes that a teacher writes for them."""

from PySide6.QtGui import QDesktopServices, QFont, QImage, QTextFormat

from tests.gui.seen import heading, strata
from workbench.formats import project_file


def drag_to_the_top(user, label):
    view = user.panel("tableau").view
    first = heading(user, strata(user)[0][0])
    edge = first.center().toPoint()
    edge.setX(round(first.left()) + 2)
    user.drag(view.viewport(), heading(user, label).center().toPoint(), edge)


def test_a_ranking_by_hand_is_judged_with_the_reason(user):
    user.open_example("ranking-exercise")
    assert user.showing() == {"exercise", "tableau"}
    exercise = user.panel("exercise")
    drag_to_the_top(user, "Ident")
    user.click(exercise.check_button)
    assert exercise.verdict.text() == "✗ Not right"
    assert exercise.reasons.text().endswith("For rad, rat beats ra only if Max dominates Ident.")
    for label in ("*Voiced", "Ident-Onset", "Agree", "Max"):
        drag_to_the_top(user, label)
    assert strata(user) == [["Max"], ["Agree"], ["Ident-Onset"], ["*Voiced"], ["Ident"]]
    user.click(exercise.check_button)
    assert exercise.verdict.text() == "✓ Right"


def test_the_answer_is_revealed_with_its_arguments(user):
    user.open_example("ranking-exercise")
    exercise = user.panel("exercise")
    user.click(exercise.reveal_button)
    user.wait(exercise.verdict.text)
    assert "*Voiced ≫ Ident, since" in exercise.reasons.text()
    assert strata(user) == [["Ident-Onset", "Agree", "Max"], ["*Voiced"], ["Ident"]]


def tick(user, exercise, *labels):
    user.click(exercise.next_button)
    user.wait(
        lambda: (
            all(each.isVisible() and each.isEnabled() for each in exercise.boxes.values()) and exercise.boxes
        )
    )
    for box in exercise.boxes.values():
        if box.text() in labels:
            user.click(box)
    user.click(exercise.check_button)


def test_demotions_are_predicted_before_they_are_shown(user):
    user.open_example("ranking-exercise")
    exercise = user.panel("exercise")
    user.open_tab(exercise.tasks, "Predict Demotions")
    tick(user, exercise, "Ident")
    assert exercise.question.text().startswith("For rad, rat should beat rad")
    assert exercise.verdict.text() == "✓ Right"
    user.wait(lambda: strata(user)[-1] == ["Ident"])
    tick(user, exercise, "Max")
    assert exercise.verdict.text() == "✗ Not right" and "Max stays." in exercise.reasons.text()
    assert exercise.score.text() == "1 of 2 right"
    user.run_to_end()
    tick(user, exercise, "Ident")
    assert exercise.score.text() == "2 of 3 right"


def test_a_learner_that_makes_no_demotions_is_named_as_the_reason(user):
    user.open_example("ranking-exercise")
    exercise = user.panel("exercise")
    user.choose(user.workspace.transport.learner, "Maximum Entropy")
    user.open_tab(exercise.tasks, "Predict Demotions")
    user.click(exercise.next_button)
    user.wait(lambda: exercise.next_button.text() == "Begin Again")
    assert "Choose Constraint Demotion" in exercise.question.text()


def test_the_parsers_actions_are_predicted(user):
    user.open_example("parsing-exercise")
    exercise = user.panel("exercise")
    for choice, verdict, reason in [
        ("attach", "✗ Not right", "The learner tried “attach”, but"),
        ("attach", "✓ Right", "“attach N”"),
        (None, "The answer", "“close”"),
    ]:
        user.click(exercise.next_button)
        user.wait(exercise.check_button.isVisible)
        if choice:
            user.click(exercise.options[choice])
        user.click(exercise.check_button if choice else exercise.reveal_button)
        assert exercise.verdict.text() == verdict and reason in exercise.reasons.text()
    assert exercise.score.text() == "1 of 2 right"


def test_a_teacher_makes_an_exercise_and_it_opens_as_one(user):
    user.open_example("cv-syllables")
    user.menu("Edit", "Make This an Exercise")
    assert "exercise" in user.showing() and "editor" not in user.showing()
    user.will_answer(user.folder / "set.toml")
    user.press("Ctrl+S", "Ctrl+W")
    assert project_file.read(user.folder / "set.toml").about.exercise
    user.open_file(user.folder / "set.toml")
    assert user.showing() == {"exercise", "tableau"}


def fragments(page):
    block = page.document().begin()
    while block.isValid():
        for each in block.textFormats():
            yield block.text()[each.start : each.start + each.length], each.format
        block = block.next()


def write_notes(user, text):
    user.open_example("cv-syllables")
    notes = user.panel("notes")
    user.click(notes.edit_button)
    user.press("Ctrl+A")
    user.type(text)
    user.click(notes.edit_button)
    return notes.page


def test_notes_take_markdown_and_leave_a_linguists_signs_alone(user):
    page = write_notes(user, "Rank **Max** first: *Coda >> *Voiced and .V.<C>")
    assert page.toPlainText() == "Rank Max first: *Coda >> *Voiced and .V.<C>"
    assert [text for text, style in fragments(page) if style.fontWeight() == QFont.Weight.Bold] == ["Max"]


def test_an_exclamation_mark_before_a_feature_is_no_image(user):
    page = write_notes(user, "It falls at *![+nasal]")
    assert page.toPlainText().replace("\N{WORD JOINER}", "") == "It falls at *![+nasal]"


def test_notes_load_no_image_run_no_html_and_open_no_local_file(user, monkeypatch):
    QImage(9, 9, QImage.Format.Format_RGB32).save(str(picture := user.folder / "a.png"))
    opened = []
    monkeypatch.setattr(QDesktopServices, "openUrl", opened.append)
    page = write_notes(user, f'![a picture]({picture.as_uri()}) <img src="{picture}"> <b>bold</b>')
    assert page.toPlainText() == f'a picture <img src="{picture}"> <b>bold</b>'
    assert not any(style.hasProperty(QTextFormat.Property.ImageName) for _, style in fragments(page))
    cursor = page.textCursor()
    cursor.setPosition(2)
    point = page.cursorRect(cursor).center()
    assert page.anchorAt(point) == picture.as_uri()
    user.click(page.viewport(), point)
    assert opened == []
