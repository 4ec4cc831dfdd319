"""The inspector, on the paper's two scenarios and on typed sentences."""

from PySide6.QtWidgets import QApplication

from tests.gui.panels.inspector.seen import account, at_rest, buffer, follow, parse, sheet, tree, verdict
from tests.gui.seen import filled

JOHN_KISSED_MARY = "[S [NP [N John]] [VP [V kissed] [NP [N Mary]]]]"


def opened(user, example, steps=0):
    user.open_example(example)
    user.choose(user.workspace.transport.speed, "20×")
    for _ in range(steps):
        user.step()
    return at_rest(user)


def test_the_verb_phrase_scenario_action_by_action(user):
    panel = opened(user, "verb-phrase-rule")
    assert "Press Play" in panel.empty.text()
    user.step()
    assert verdict(user) == ("John kissed Mary.", "+ Learned") and tree(user) == JOHN_KISSED_MARY
    user.click(panel.player.next)
    assert buffer(user) == ["John", "kissed", "Mary"] and tree(user) == "[S]"
    user.press("Right", "Right", "Right", "Right")
    assert buffer(user) == ["kissed", "Mary", ""] and tree(user) == "[S [NP [N John]]]"
    user.press("Right", "Right")
    assert buffer(user) == ["Mary", "", ""] and tree(user) == "[S [NP [N John]] [VP [V kissed]]]"
    assert "Buffer: Mary (N). Stack: S → NP VP; VP → V." in panel.stage.accessibleDescription()
    user.press("End")
    assert buffer(user) == ["", "", ""]
    assert ["VP → V (NP)"] in filled(sheet(user, "Base rules"))


def test_the_switch_scenario_shows_what_was_tried_and_the_new_rule(user):
    panel = opened(user, "switch-rule", 2)
    follow(user, "switch [Aux")
    assert buffer(user) == ["Will", "John", "kiss"]
    told = account(user)
    assert told.index("attach fails") < told.index("switch holds") < told.index("New rule")
    user.click(panel.player.next)
    assert buffer(user) == ["John", "Will", "kiss"] and tree(user) == "[S[+inv]]"


def test_a_merge_strikes_out_the_features_that_it_drops(user):
    panel = opened(user, "switch-rule", 4)
    follow(user, "switch [Aux")
    assert "Merged into rule" in account(user)
    assert panel.account.document().find("modal").charFormat().fontStrikeOut()
    assert not panel.account.document().find("verbal").charFormat().fontStrikeOut()


def test_a_word_travels_from_its_cell_to_the_tree(user):
    panel = opened(user, "verb-phrase-rule", 1)
    user.click(panel.player.next)
    user.press("Right")
    stage = at_rest(user).stage
    in_buffer = stage.texts()[-1]
    user.press("Right")
    stage.motion.setCurrentTime(stage.motion.duration() // 2)
    on_the_way = stage.texts()[-1]
    in_tree = at_rest(user).stage.texts()[-1]
    assert on_the_way.text == "John" and in_buffer.y > on_the_way.y > in_tree.y


def test_a_step_plays_its_actions_and_gives_way_at_high_speed(user):
    panel = opened(user, "switch-rule")
    shown = []
    panel.player.shown.connect(lambda _: shown.append(panel.player.at))
    user.step()
    last = len(at_rest(user).story.scenes) - 1
    assert shown[-1] == last and not any(0 < at < last for at in shown)
    user.choose(user.workspace.transport.speed, "1×")
    shown.clear()
    user.step()
    last = len(at_rest(user).story.scenes) - 1
    assert shown[0] == 0 and shown[-1] == last and shown == sorted(shown)


def test_taking_the_controls_pauses_playback(user):
    panel = opened(user, "switch-rule")
    user.choose(user.workspace.transport.speed, "1×")
    user.transport("play")
    user.wait(lambda: panel.story)
    user.click(panel.player.impasse)
    assert not user.controller.playing and "Impasse" in account(user)


def test_a_typed_sentence_is_parsed_as_the_grammar_stood_at_any_step(user):
    panel = opened(user, "switch-rule", 2)
    parse(user, "Will Mary kiss John?")
    assert tree(user) == "[S[+inv] [NP [N Mary]] [VP [Aux Will] [V kiss] [NP [N John]]]]"
    user.click(panel.player.next)
    assert "fires: shift attention" in account(user) and "Other rules" in account(user)
    user.transport("back")
    assert verdict(user) == ("Will Mary kiss John?", "✗ Rejected")
    assert "at step 1" in account(user) and "“Will” (word 1)" in account(user)
    user.step()
    assert verdict(user) == ("Will John kiss Mary?", "+ Learned")


def test_an_unknown_word_is_named_as_text_and_can_be_listed(user):
    panel = opened(user, "switch-rule", 1)
    parse(user, "John will kiss a<b>&amp;c.")
    assert "a<b>&amp" in account(user) and "not in the lexicon" in account(user)
    parse(user, "John will kiss Ann.")
    user.click(panel.add_words)
    user.type("name\tname sg\n")
    assert verdict(user)[1] == "✓ Accepted"
    user.click(panel.add_test)
    assert filled(user.panel("editor").grid)[-1] == ["John will kiss Ann.", ""]


def test_a_rule_can_be_written_where_the_parser_stops(user):
    opened(user, "switch-rule", 1)
    parse(user, "Will John kiss Mary?")
    follow(user, "See where the parser is stuck")
    assert buffer(user) == ["Will", "John", "kiss"]
    follow(user, "shift attention [Aux")
    follow(user, "See where the parser is stuck")
    assert (
        buffer(user) == ["Will", "John", "kiss"] and "NP name" in at_rest(user).stage.accessibleDescription()
    )
    assert filled(user.panel("editor").grid)[-1][-1] == "(written by hand)"
    assert user.controller.document.start == user.controller.grammar


def test_a_rejected_sentence_shows_its_nearest_derivation_and_is_taught_in_one_click(user):
    panel = opened(user, "switch-rule", 1)
    rules = user.controller.grammar.rules
    parse(user, "Will Mary kiss John?")
    assert (
        tree(user).startswith("[?S[+inv] [?NP [N Mary]]") and "?X lacks a rule" in panel.caption.toPlainText()
    )
    assert "Score: −" in account(user) and "→ switch (Auxiliary inversion)" in account(user)
    user.pick(panel.export, "Copy Brackets")
    assert QApplication.clipboard().text().startswith("[?S [?NP [N Mary]]")
    user.pick(panel.export, "Copy CoNLL-U")
    assert "# accepted = false" in QApplication.clipboard().text()
    user.click(panel.player.previous)
    assert buffer(user) == ["Will", "Mary", "kiss"] and panel.player.count.text() == "Stuck"
    user.click(panel.teach)
    assert verdict(user)[1] == "✓ Accepted" and "Score: −" in account(user) and not panel.teach.isVisible()
    assert set(rules) < set(user.controller.grammar.rules)
    assert user.controller.document.training[-1].text == "Will Mary kiss John?"
    user.menu("Edit", "Undo Teach Sentence")
    assert verdict(user)[1] == "✗ Rejected" and user.controller.grammar.rules == rules
    parse(user, "*Will Mary kiss John?")
    assert not panel.teach.isVisible()


def test_a_word_is_corrected_in_one_click(user):
    opened(user, "switch-rule", 1)
    rules = user.controller.grammar.rules
    parse(user, "John will kiss Ann.")
    assert "“Ann” is not in the lexicon; here it would be a noun." in account(user)
    user.look("nearest")
    follow(user, "Correct the word")
    assert verdict(user)[1] == "✓ Accepted" and user.controller.grammar.rules == rules
    assert ["Ann", "N"] in [row[:2] for row in filled(sheet(user, "Lexicon"))]
    user.menu("Edit", "Undo Correct Word")
    assert verdict(user)[1] == "✗ Rejected"


def test_the_tree_leaves_as_a_picture_as_brackets_and_as_forest(user, tmp_path):
    panel = opened(user, "verb-phrase-rule", 1)
    for item, name, expected in [
        ("Picture", "tree.svg", ">kissed</text>"),
        ("Labelled Brackets", "tree.txt", JOHN_KISSED_MARY),
        ("LaTeX (forest)", "tree.tex", "\\begin{forest}"),
        ("CoNLL-U", "tree.conllu", "2\tkissed\t_\tVERB\t_\t_\t0\troot"),
    ]:
        user.will_answer(tmp_path / name)
        user.pick(panel.export, item)
        user.wait((tmp_path / name).exists)
        assert expected in (tmp_path / name).read_text("utf-8")
    user.pick(panel.export, "Copy Brackets")
    assert QApplication.clipboard().text() == JOHN_KISSED_MARY


def test_every_action_of_every_kind_of_sentence_can_be_painted(user):
    """Shifts, conjuncts and possessors rearrange the tree, and some sentences are left unfinished."""
    panel = opened(user, "english")
    user.controller.change_settings("Trials", trials=150)
    user.run_to_end()
    for position in range(1, 151, 6):
        user.controller.go_to(position)
        panel.refresh()
        for at, scene in enumerate(panel.story.scenes):
            panel.player.go_to(at)
            placed = {-key for key, pose in panel.stage.now.texts.items() if key < 0 and pose.in_tree}
            assert placed >= {node.identity for node in scene.tree.walk() if node.word}
        panel.stage.grab()


def test_a_tree_too_large_for_the_stage_follows_the_current_node(user):
    panel = opened(user, "switch-rule")
    user.run_to_end()
    user.controller.sentence_wanted.emit("I wonder whether " * 12 + "Sue did kiss John.")
    user.click(at_rest(user).player.previous)
    for _ in range(4):
        user.press("Left")
        current = at_rest(user).stage.texts()[panel.stage.scene.stack[-1].identity]
        assert panel.stage.tree_room().contains(current.x, current.y) and current.scale > 0.6
