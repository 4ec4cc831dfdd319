from PySide6.QtCore import QPoint

from tests.gui.seen import candidates, caption, click_candidate, heading, plotted, strata

FLAT = [["Parse", "Subj", "Full-Int", "Drop-Top", "Al-Foc"]]


def drag(user, label, to):
    user.drag(user.panel("tableau").view.viewport(), heading(user, label).center().toPoint(), to)


def test_a_demotion_is_a_scene_in_which_the_columns_slide(user):
    user.open_example("subjects-italian")
    view = user.panel("tableau").view
    user.step()
    view.animation.pause()
    poses = []
    for share in (0.05, 0.4, 0.56, 1):
        view.animation.setCurrentTime(int(share * view.animation.duration()))
        poses.append(view.pose())
    lit, circled, sliding, settled = poses
    assert (lit.winner, lit.struck, lit.circled) == (0, 0, 0) and lit.loser is not None
    assert circled.circled == 1 and circled.lefts == lit.lefts
    assert lit.lefts[0] < sliding.lefts[0] < settled.lefts[0] and sliding.sliding == (0, 1)
    assert [row for row, _ in sliding.rows] != [row for row, _ in settled.rows]
    assert strata(user) == [["Full-Int", "Drop-Top", "Al-Foc"], ["Parse", "Subj"]]
    assert candidates(user)[0] == "☞✓[IP has [sung]]"
    assert "Only Drop-Top prefers the winner, so Parse and Subj" in caption(user)


def test_dragging_a_column_reranks_and_says_which_winners_change(user):
    user.open_example("subjects")
    drag(user, "Drop-Top", heading(user, "Parse").topLeft().toPoint() + QPoint(3, 10))
    assert strata(user) == [["Drop-Top"], ["Parse", "Subj", "Full-Int", "Al-Foc"]]
    assert "he, topic⟩ now gives [IP has [sung]]" in caption(user)
    assert user.panel("tableau").inputs.model().index(0).data().startswith("✗")
    drag(user, "Subj", heading(user, "Drop-Top").center().toPoint())
    assert strata(user)[0] == ["Subj", "Drop-Top"]
    user.press("Ctrl+Z", "Ctrl+Z")
    assert strata(user) == FLAT


def test_reranking_and_choosing_a_loser_from_the_keyboard(user):
    user.open_example("subjects")
    user.press("Ctrl+2", "Right", "Shift+Right")
    assert strata(user) == [["Parse", "Full-Int", "Drop-Top", "Al-Foc"], ["Subj"]]
    assert "Parse, Full-Int, Drop-Top, Al-Foc ≫ Subj" in user.panel("tableau").view.accessibleDescription()
    user.press("Down", "Return")
    user.wait(lambda: "[IP has [sung]] should lose" in caption(user))
    assert strata(user)[-1] == ["Subj", "Drop-Top"]


def test_a_clicked_candidate_is_the_next_loser(user):
    user.open_example("cv-syllables")
    click_candidate(user, ".V.CVC.")
    user.wait(lambda: caption(user).startswith(".V.CVC. should lose"))
    assert strata(user) == [["Onset", "NoCoda", "FillNuc"], ["Parse", "FillOns"]]
    click_candidate(user, "⟨V⟩.CV.⟨C⟩")
    user.wait(lambda: user.workspace.transport.status.text().startswith("Step 2 "))
    assert strata(user) == [["Onset", "NoCoda", "FillNuc"], ["Parse"], ["FillOns"]]


def test_a_typed_ranking_and_the_comparative_view(user):
    user.open_example("subjects")
    panel = user.panel("tableau")
    user.pick(panel.ranking, "Type a Ranking")
    user.dialog()
    user.type("subj >> parse\n")
    assert strata(user) == [["Subj"], ["Parse"], ["Full-Int", "Drop-Top", "Al-Foc"]]
    user.click(panel.comparative, QPoint(8, panel.comparative.height() // 2))
    pose = panel.view.pose()
    assert [pose.drawing.letter(pose.compared, 0, each.constraint) for each in pose.drawing.columns] == list(
        "WWeLe"
    )


def test_play_runs_to_the_end_and_the_timeline_and_plots_share_a_cursor(user):
    user.open_example("cv-syllables")
    transport = user.workspace.transport
    user.choose(transport.speed, "100×")
    user.transport("play")
    user.wait(lambda: transport.status.text() == "Step 5 of 5" and not user.controller.playing)
    assert transport.timeline.ticks == [1, 2, 4]
    assert [round(each) for each in plotted(user, "FillOns")] == [1, 2, 2, 2, 3, 3]
    user.click(transport.timeline, QPoint(round(transport.timeline.x_of(1)), 10))
    assert strata(user) == [["Onset", "NoCoda", "Parse", "FillNuc"], ["FillOns"]]
    view = user.panel("plots").view
    user.wait(lambda: view.marker.value() == 1)
    user.click(view.viewport(), view.viewport().rect().center() - QPoint(view.width() // 10, 20))
    assert transport.status.text() == "Step 2 of 5"
    user.open_tab(user.panel("plots").tabs, "Informative pairs")
    assert plotted(user, "Informative pairs")[-1] == 3 and set(plotted(user, "Bound N(N−1)/2 = 10")) == {10}


def test_plots_are_overlaid_and_exported(user, tmp_path):
    user.open_example("subjects")
    user.run_to_end()
    plots = user.panel("plots")
    user.wait(plots.keep.isVisible)
    user.click(plots.keep)
    user.run_to_end("rcd")
    user.wait(lambda: len(plotted(user, "Parse")) == 3)
    assert plots.view.legend.entries[-1][0] == "kept: edcd, seed 0"
    for title, name in (("Numbers (CSV)", "ranks.csv"), ("Picture", "ranks.svg")):
        user.will_answer(tmp_path / name)
        user.pick(plots.export, title)
    assert (tmp_path / "ranks.csv").read_text("utf-8-sig").splitlines()[
        0
    ] == "Step,Parse,Subj,Full-Int,Drop-Top,Al-Foc"
    assert all(word in (tmp_path / "ranks.svg").read_text("utf-8") for word in ("Stratum", "Drop-Top"))


def test_a_weighted_grammar_shows_weights_harmony_and_probability(user):
    user.open_example("variation")
    user.run_to_end("maxent")
    strata(user)
    drawing = user.panel("tableau").view.pose().drawing
    weights = [float(each.weight) for each in drawing.columns]
    assert weights == sorted(weights, reverse=True) and weights[0] > 0
    assert drawing.figure_names == ("Harmony", "Predicted", "Observed")


def test_settings_and_cancel(user):
    user.open_example("variation")
    user.choose(user.workspace.transport.learner, user.controller.document.learners()["gla"].title)
    user.transport("settings")
    user.dialog().trials.setFocus()
    user.press("Ctrl+A")
    user.type("2000000000\n")
    user.transport("end")
    user.wait(lambda: user.window.session.position)
    user.transport("cancel")
    assert not user.controller.working and not user.workspace.transport.button("cancel").isEnabled()
    assert 0 < user.controller.step.trial < 2_000_000_000
