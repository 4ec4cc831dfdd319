"""Records the manual's pictures from the real window. Run it by name, as docs/architecture.md says."""

from pathlib import Path

import pytest
from PIL import Image
from PySide6.QtGui import QImage

from tests.end_to_end import test_jobs as jobs
from tests.gui.frame.test_presentation import SEVEN_CONSTRAINTS, present

IMAGES = Path(__file__).parent.parent / "docs" / "images"


def grabbed(widget):
    image = widget.grab().toImage().convertToFormat(QImage.Format.Format_RGBA8888)
    return Image.frombytes("RGBA", (image.width(), image.height()), bytes(image.constBits())).convert("RGB")


def keep(picture, name):
    picture.quantize(256, dither=Image.Dither.NONE).save(IMAGES / name, optimize=True)
    assert (IMAGES / name).stat().st_size


def save(widget, name):
    keep(grabbed(widget), name)


@pytest.mark.parametrize(
    ("job", "stage", "name"),
    [
        (jobs.test_a_problem_set_from_pasted_paradigms_to_a_word_handout, "2-lexicon", "lexicon.png"),
        (jobs.test_an_excel_maxent_sheet_to_a_table_of_compared_models, "3-models", "models.png"),
        (jobs.test_an_opaque_pattern_to_a_derivation, "2-levels", "derivation.png"),
    ],
)
def test_a_job(user, tmp_path, job, stage, name):
    job(user, tmp_path)
    keep(Image.open(user.folder / f"{stage}.png").convert("RGB"), name)


def test_columns_sliding(user):
    user.open_example("cv-syllables")
    panel = user.panel("tableau")
    frames, durations = [grabbed(panel)], [1200]
    for step in range(4):
        user.step()
        animation = panel.view.animation
        animation.pause()
        for frame in range(1, 41):
            animation.setCurrentTime(animation.duration() * frame // 40)
            frames.append(grabbed(panel))
            durations.append(60 if frame < 40 else 1400)
            if (step, frame) == (1, 22):
                user.qtbot.wait(300)
                save(user.window, "demotion.png")
    # One palette for all frames lets each store only what has changed.
    sample = Image.new("RGB", (panel.width(), 2 * panel.height()))
    for place, frame in enumerate((frames[22], frames[80])):
        sample.paste(frame, (0, place * panel.height()))
    palette = sample.quantize(255)
    frames = [each.quantize(palette=palette, dither=Image.Dither.NONE) for each in frames]
    frames[0].save(
        IMAGES / "demotion.gif", save_all=True, append_images=frames[1:], duration=durations, loop=0
    )
    assert Image.open(IMAGES / "demotion.gif").n_frames > 40


def test_the_inspector(user):
    user.open_example("english")
    user.run_to_end()
    inspector, plots = user.panel("inspector"), user.panel("plots")
    user.wait(lambda: plots.view)
    user.open_tab(plots.tabs, "Mastery")
    user.open_tab(user.panel("editor").tabs, "Base rules")
    user.click(inspector.entry)
    user.type("Who did Bill say that John was kissed by?\n")
    inspector.player.go_to(23)
    user.qtbot.wait(800)
    save(user.window, "inspector.png")


def test_the_import_preview(user):
    rows = ["Coda deletion", "speaker,input,candidate,observed,NoCoda,Max,Dep,H,eH,p", ",,,weights,2.1,0.5,3"]
    for word, counts in (("tak", (16, 78, 6)), ("pim", (9, 36, 4))):
        rows += [
            f"1,{word},{word},{counts[0]},1,,,2.1,0.122,0.157",
            f"1,{word},{word[:2]},{counts[1]},,1,,0.5,0.607,0.779",
            f"1,{word},{word}ə,{counts[2]},,,1,3,0.050,0.064",
        ]
    (path := user.folder / "codas.csv").write_text("\n".join([*rows, ",,,,,,,,Likelihood:,-102.8"]), "utf-8")
    user.open_file(path)
    user.menu("File", "Read Differently")
    (preview := user.dialog()).resize(1060, 560)
    user.qtbot.wait(300)
    save(preview, "preview.png")


def test_presenting(user):
    user.open_text(SEVEN_CONSTRAINTS)
    present(user)
    user.press("Right")
    user.qtbot.wait(3000)
    save(user.window, "presenting.png")


def test_phonotactics(user):
    user.open_example("turkish-phonotactics")
    user.click(user.workspace.header.toggles["notes"])
    for _ in range(15):
        user.step()
    user.qtbot.wait(600)
    save(user.window, "phonotactics.png")
