from dataclasses import replace

import pytest

from workbench import formats
from workbench.core.errors import InputError
from workbench.core.parsifal.document import ParsifalDocument
from workbench.core.parsifal.grammar.lexicon import Entry
from workbench.core.parsifal.grammar.rules import Grammar
from workbench.core.parsifal.grammar.sentences import MinimalPair, Sentence, Token
from workbench.project.opening import locate
from workbench.project.session import save_document
from workbench.project.sheets import parsifal as sheets
from workbench.project.sheets.parsifal import SHEETS, LexiconSheet
from workbench.project.sheets.parsifal_grammar import BaseSheet, RulesSheet


@pytest.fixture(scope="module")
def trained():
    document = formats.open_file(locate("switch-rule")).document
    document = replace(document, pairs=(MinimalPair("Can I see Sue?", "See I can Sue?", "inversion"),))
    steps = list(document.learn())
    return replace(document, learned=document.grammar_at(steps, len(steps)), position=len(steps))


@pytest.mark.parametrize("sheet_type", [each for each in SHEETS if each is not BaseSheet])
def test_pasting_a_sheet_over_itself_changes_nothing(trained, sheet_type):
    sheet = sheet_type(trained)
    keys = [column.key for column in sheet.columns() if column.editable]
    assert (
        sheet.changed({row: {key: sheet.text(row, key) for key in keys} for row in range(len(sheet))})
        == trained
    )


def test_rules_written_by_hand_parse_and_are_saved(tmp_path):
    written = [
        "S statement start: [] -> open NP",
        "NP start: [N name] -> attach N",
        "NP end: [] -> close",
        "S statement start: [NP] -> attach subj",
    ]
    document = ParsifalDocument(lexicon=(Entry("Ann", "N", "name"), Entry("left", "V")))
    document = RulesSheet(document).changed({row: {"packet": text} for row, text in enumerate(written)})
    document = RulesSheet(document).changed({4: {"packet": "S subj", "action": "open VP", "pattern": "1:V"}})
    assert [rule.number for rule in document.start.rules] == [1, 2, 3, 4, 5]
    assert document.parser().parse("Ann left.").stopped_at == 1
    save_document(document, tmp_path / "hand.toml")
    assert formats.open_file(tmp_path / "hand.toml").document == document


@pytest.mark.parametrize(
    ("sheet_type", "key", "text", "message"),
    [
        (RulesSheet, "action", "jump", "Row 1, Action: “jump” is not an action"),
        (RulesSheet, "pattern", "Det", "like 2:Det"),
        (RulesSheet, "priority", "high", "whole number"),
        (RulesSheet, "status", "maybe", "neither yes nor no"),
        (LexiconSheet, "category", "gerund", "“gerund” is not a category"),
        (BaseSheet, "text", "S → VP NP", "under Rules"),
    ],
)
def test_what_cannot_be_used_is_refused_with_its_cause(trained, sheet_type, key, text, message):
    with pytest.raises(InputError, match=message):
        sheet_type(trained).changed({0: {key: text}})


def test_a_learned_word_that_is_corrected_is_listed_and_the_rules_are_not_made_the_start():
    guessed = Grammar(words=(Entry("wug", "V", learned=True), Entry("blick", "Adj", learned=True)))
    sheet = LexiconSheet(ParsifalDocument(learned=guessed))
    assert sheet.text(0, "category") == "V (learned)"
    document = sheet.changed({0: {"category": "noun"}})
    assert document.lexicon == (Entry("wug", "N"),) and document.start is None
    assert [entry.word for entry in document.grammar.words] == ["blick"]


def test_word_order_can_be_set_and_unset():
    document = BaseSheet(ParsifalDocument()).changed({1: {"text": "before"}})
    assert [(each.name, each.before) for each in document.start.parameters] == [("object", True)]
    assert BaseSheet(document).changed({1: {"text": ""}}).grammar.parameters == ()


@pytest.mark.parametrize(
    ("key", "text", "message"),
    [
        ("packet", "VP hvae", "Row 1, Packet: “VP hvae” is not a packet"),
        ("packet", "VP have: [V en] -> attach det", "“attach det” cannot be done in the packet “VP have”"),
        ("item", "Verb", "Row 1, Item: “Verb” in the item is not"),
        ("pattern", "2:Dte", "Row 1, Pattern: “2:Dte” in the pattern is not"),
    ],
)
def test_a_rule_that_could_never_apply_is_refused(trained, key, text, message):
    with pytest.raises(InputError, match=message):
        RulesSheet(trained).changed({0: {key: text}})


def test_a_new_rule_is_a_problem_until_its_cells_agree(trained):
    document = RulesSheet(trained).with_row_at(0)
    for key, text, at_fault in [
        ("status", "no", ["packet"]),
        ("action", "attach V", ["packet"]),
        ("packet", "VP have", ["action"]),
        ("item", "V en", []),
    ]:
        document = RulesSheet(document).changed({0: {key: text}})
        assert [fault.column for fault in document.faults()] == at_fault


def test_a_test_keeps_its_tokens_when_it_is_starred_and_loses_them_when_it_is_reworded():
    sheet = sheets.TestsSheet(ParsifalDocument(tests=(Sentence("Go .", tokens=(Token("Go"), Token("."))),)))
    assert sheet.changed({0: {"text": "*Go ."}}).tests[0].tokens
    assert not sheet.changed({0: {"text": "Go on ."}}).tests[0].tokens
