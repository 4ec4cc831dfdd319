from dataclasses import replace

import conllu
from hypothesis import given
from hypothesis import strategies as st

from tests.syntax_samples import TREEBANK, project
from workbench import api, formats
from workbench.core.parsifal.grammar.sentences import Sentence
from workbench.formats.corpora import read_corpus
from workbench.formats.writers.conll_u import block

ANALYST = project().analyst()


def test_a_project_is_written_with_the_heads_that_it_finds_and_reads_back(tmp_path):
    texts = ["Will Mary kiss John?", "Sue, the the will see Mary."]
    document = replace(project(), training=tuple(map(Sentence, texts)), tests=(Sentence("*Kiss will."),))
    document = read_corpus(TREEBANK).as_treebank(document).document
    notes = formats.export(document, path := tmp_path / "out.conllu")
    assert "Left out 1 starred or doubtful sentence." in notes
    good, bad, _, wrong = conllu.parse(path.read_text("utf-8"))
    assert [each.metadata["text"] for each in (good, bad)] == texts
    assert [each.metadata["accepted"] for each in (good, bad)] == ["true", "false"]
    assert float(good.metadata["score"]) > float(bad.metadata["score"])
    assert [(each["form"], each["head"], each["deprel"]) for each in good] == [
        *[
            ("Will", 3, "aux"),
            ("Mary", 3, "nsubj"),
            ("kiss", 0, "root"),
            ("John", 3, "obj"),
            ("?", 3, "punct"),
        ]
    ]
    assert good[3]["misc"] == {"SpaceAfter": "No"} and wrong[3]["head"] == 5
    read = formats.corpus(path).sentences()
    assert [each.head for each in read[1].tokens] == api.parse(document, texts)[1]["heads"]


@given(st.lists(st.sampled_from(["Sue", "will", "see", "the", "'s", "  ", *"#_,?*¿é=\t\n\x00"])))
def test_any_sentence_is_one_tree_to_both_readers(words):
    if text := block(ANALYST.analyse(" ".join(words))):
        [sentence], [utterance] = conllu.parse(text), read_corpus(text, ".conllu").utterances
        heads = [each["head"] for each in sentence]
        assert heads.count(0) == 1 and heads == [each.head for each in utterance.sentence.tokens]
