"""A Parsifal example is edited, played, saved and reopened, and a syntactician starts a new language."""

from tests.gui.panels.inspector.seen import account, buffer, parse, sheet, tree, verdict
from tests.gui.seen import filled, plotted

# Model-written Indonesian.
WORDS = {
    "name": "Ali Sari",
    "noun": "kucing anjing anak",
    "determiner": "itu",
    "adjective": "besar kecil",
    "verb": "tidur lari melihat mengejar",
}
SENTENCES = """Ali tidur. Sari lari. Sari tidur. Ali lari. Kucing itu tidur. Anjing itu lari. Anak itu tidur.
Anak itu lari. Ali melihat Sari. Sari melihat Ali. Ali mengejar Sari. Ali melihat kucing itu.
Sari mengejar anjing itu. Anak itu melihat Ali. Anjing itu mengejar Sari. Anjing itu mengejar kucing itu.
Kucing itu melihat anak itu. Anak itu mengejar anjing itu. Sari melihat anak itu. Kucing itu mengejar Ali.
""".replace(". ", ".\n")


def test_open_edit_play_step_back_undo_save_reopen(user, tmp_path):
    user.open_example("switch-rule")
    user.click_cell(sheet(user, "Training"), 1, 0)
    user.type("Will Sue see Mary?\n")
    user.choose(user.workspace.transport.speed, "20×")
    user.transport("play")
    user.wait(lambda: user.controller.at_end)
    assert tree(user).startswith("[S [NP [N I]] [VP [V wonder] [S [C whether] [NP [N Sue]]")
    assert plotted(user, "switch")[::2] == [0, 0, 1, 1, 1, 1, 1]
    for _ in range(4):
        user.transport("back")
    question = "[S[+inv] [NP [N Sue]] [VP [Aux Will] [V see] [NP [N Mary]]]]"
    assert tree(user) == question
    user.click(user.panel("inspector").player.next)
    assert buffer(user) == ["Will", "Sue", "see"]

    user.click_cell(sheet(user, "Lexicon"), 2, 0)
    user.press("Delete")
    parse(user, "Will Sue see Mary?")
    assert "“Sue” is not in the lexicon" in account(user)
    user.menu("Edit", "Undo Clear Cells")
    assert tree(user) == question

    user.will_answer(tmp_path / "questions.toml")
    user.press("Ctrl+S")
    user.wait((tmp_path / "questions.toml").exists)
    user.open_file(tmp_path / "questions.toml")
    user.wait(lambda: user.panel("inspector").story)
    assert verdict(user) == ("Will Sue see Mary?", "+ Learned") and tree(user) == question
    assert plotted(user, "switch")[-1] == 1
    assert "switch" in [row[3] for row in filled(sheet(user, "Rules"))]
    user.run_to_end()
    user.open_tab(user.panel("plots").tabs, "Held-out sentences")
    assert plotted(user, "grammatical, parsed")[0] == 0
    user.wait(lambda: plotted(user, "grammatical, parsed")[-1] == 100)


def test_a_syntactician_starts_a_language_repairs_a_rejection_and_exports_the_tree(user, tmp_path):
    user.click(user.window.start_page.buttons["new-parsifal"])
    user.wait(lambda: user.workspace)
    inspector = user.panel("inspector")
    assert "Lexicon" in inspector.empty.text()
    user.click_cell(sheet(user, "Lexicon"), 0, 0)
    user.type("".join(f"{word}\t{kind}\n" for kind, words in WORDS.items() for word in words.split()))
    user.click_cell(sheet(user, "Training"), 0, 0)
    user.type(SENTENCES)
    assert len(filled(sheet(user, "Lexicon"))) == 12 and len(filled(sheet(user, "Training"))) == 20
    user.run_to_end()
    assert filled(sheet(user, "Base rules"))[:3] == [["S → NP VP"], ["NP → N (Det)"], ["VP → V (NP)"]]

    parse(user, "Ali melihat kucing besar itu.")
    assert verdict(user)[1] == "✗ Rejected" and "“besar” (word 4)" in account(user)
    assert "[?Adj besar]" in tree(user)
    user.click(user.panel("inspector").player.previous)
    assert buffer(user) == ["besar", "itu", ""]

    user.click_cell(sheet(user, "Training"), 20, 0)
    user.type("Anjing besar itu lari.\nSari melihat anak kecil itu.\n")
    user.run_to_end()
    expected = "[S [NP [N Ali]] [VP [V melihat] [NP [N kucing] [Adj besar] [Det itu]]]]"
    assert verdict(user)[1] == "✓ Accepted" and tree(user) == expected
    assert ["NP → N (Adj) (Det)"] in filled(sheet(user, "Base rules"))

    user.will_answer(tmp_path / "tree.pdf")
    user.pick(inspector.export, "Picture")
    user.wait((tmp_path / "tree.pdf").exists)
    assert (tmp_path / "tree.pdf").read_bytes().startswith(b"%PDF")
    parse(user, "Ali melihat besar kucing itu.")
    assert verdict(user)[1] == "✗ Rejected"
