"""CHAT's %mor tier. The transcripts and their tags are model-written."""

from itertools import product

import pytest
from hypothesis import given
from hypothesis import strategies as st
from msgspec.structs import replace

from workbench import api, formats
from workbench.core.parsifal.grammar.sentences import Sentence, tagged_words
from workbench.formats.corpora import read_corpus


def transcript(*utterances, language="eng"):
    lines = "".join(f"*MOT:\t{line}\n" + f"%mor:\t{tier}\n" * bool(tier) for line, tier in utterances)
    return f"@UTF8\n@Begin\n@Languages:\t{language}\n@Participants:\tMOT Mother\n{lines}@End\n"


def heard(line, tier, language="eng"):
    [sentence] = read_corpus(transcript((line, tier), language=language)).sentences()
    return sentence


def tags(line, tier, language="eng"):
    return {word: ";".join(tag).rstrip(";") for word, tag in tagged_words(heard(line, tier, language))}


def from_treebank(rows):
    """Each row has a form, a lemma, the two tags and perhaps some features."""
    lines = [[str(number), *row.split(), "_"][:6] for number, row in enumerate(rows.split("; "), 1)]
    [sentence] = read_corpus(
        "".join("\t".join(line) + "\t_" * 4 + "\n" for line in lines), ".conllu"
    ).sentences()
    return replace(sentence, tokens=())


SPEAKER = "I I PRON PRP Case=Nom|Number=Sing|Person=1"
SAME = [
    (
        "I want to see dogs .",
        "pro:sub|I v|want inf|to v|see n|dog-PL .",
        "pron|I-Prs-Nom-S1 verb|want-Fin-Ind-Pres-S1 part|to verb|see-Inf-S noun|dog-Plur-Acc .",
        f"{SPEAKER}; want want VERB VBP; to to PART TO; see see VERB VB; dogs dog NOUN NNS; . . PUNCT .",
    ),
    (
        "it's Adam's ball !",
        "pro:per|it~cop|be&3S adj|Adam&dn-POSS n|ball !",
        "pron|it-Prs-S3~aux|be-Fin-Ind-Pres-S3 propn|Adam~part|s noun|ball !",
        "it it PRON PRP Number=Sing|Person=3; 's be AUX VBZ; Adam Adam PROPN NNP; 's 's PART POS; "
        "ball ball NOUN NN; ! ! PUNCT .",
    ),
    (
        "oh , don't you like my hat ?",
        "co|oh cm|cm mod|do~neg|not pro:per|you v|like det:poss|my n|hat ?",
        "intj|oh cm|cm aux|do-Fin-Ind-Pres-S2~part|not pron|you-Prs-S2 verb|like-Inf-S pron|my-Prs-Gen-S1 "
        "noun|hat-Acc ?",
        "oh oh INTJ UH; , , PUNCT ,; do do AUX VBP; n't not PART RB; you you PRON PRP Person=2; "
        "like like VERB VB; my my PRON PRP$; hat hat NOUN NN; ? ? PUNCT .",
    ),
    (
        "what was eaten ?",
        "pro:int|what aux|be&PAST&13S part|eat&PASTP ?",
        "pron|what-Int-S1 aux|be-Fin-Ind-Past-S3-irr verb|eat-Part-Past-S-irr ?",
        "what what PRON WP; was be AUX VBD; eaten eat VERB VBN; ? ? PUNCT .",
    ),
    (
        "I'm gonna go .",
        "pro:sub|I~aux|be&1S part|go-PRESP~inf|to v|go .",
        "pron|I-Prs-Nom-S1~aux|be-Fin-Ind-Pres-S1 verb|go-Part-Pres-S~part|to verb|go-Inf-S .",
        f"{SPEAKER}; 'm be AUX VBP; gon go VERB VBG; na to PART TO; go go VERB VB; . . PUNCT .",
    ),
    (
        "there is some milk but I can't see anything .",
        "pro:exist|there cop|be&3S qn|some n|milk conj|but pro:sub|I mod|can~neg|not "
        "v|see pro:indef|anything .",
        "pron|there verb|be-Fin-Ind-Pres-S3 det|some noun|milk cconj|but pron|I-Prs-Nom-S1 "
        "aux|can-Fin-S~part|not verb|see-Inf-S pron|anything-Ind-S1 .",
        "there there PRON EX; is be VERB VBZ; some some DET DT; milk milk NOUN NN; but but CCONJ CC; "
        f"{SPEAKER}; ca can AUX MD; n't not PART RB; see see VERB VB; "
        "anything anything PRON NN; . . PUNCT .",
    ),
    (
        "where has the dog gone ?",
        "pro:int|where aux|have&3S det:art|the n|dog part|go&PASTP ?",
        "adv|where aux|have-Fin-Ind-Pres-S3 det|the-Def-Art noun|dog verb|go-Part-Past-S ?",
        "where where ADV WRB; has have AUX VBZ; the the DET DT; dog dog NOUN NN; gone go VERB VBN; "
        "? ? PUNCT .",
    ),
    (
        "which dog is not big ?",
        "pro:int|which n|dog cop|be&3S neg|not adj|big ?",
        "det|which-Int noun|dog aux|be-Fin-Ind-Pres-S3 part|not adj|big-S1 ?",
        "which which DET WDT; dog dog NOUN NN; is be AUX VBZ; not not PART RB; big big ADJ JJ; ? ? PUNCT .",
    ),
]


@pytest.mark.parametrize(("line", "classic", "newer", "treebank"), SAME, ids=[each[0] for each in SAME])
def test_both_styles_give_what_a_treebank_gives(line, classic, newer, treebank):
    expected = from_treebank(treebank)
    assert tagged_words(expected)
    assert heard(line, classic) == expected
    assert heard(line, newer) == expected


@pytest.mark.parametrize(
    ("line", "tier", "words"),
    [
        ("Adam's", "n:prop|Adam~poss|s", "Adam 's"),
        ("Adam’s", "n:prop|Adam-POSS", "Adam 's"),
        ("dogs'", "n|dog-PL-POSS", "dogs '"),
        ("won't", "mod|will~neg|not", "won't"),
        ("cannot", "mod|can~neg|not", "can not"),
        ("shouldn't've", "mod|should~neg|not~aux|have", "shouldn't 've"),
        ("let's", "v|let~pro:obj|us", "let 's"),
        ("lemme", "v|let~pro:obj|me", "lem me"),
        ("hafta", "mod:aux|have~inf|to", "haf ta"),
        ("d'you", "mod|do~pro:per|you", "d' you"),
    ],
)
def test_a_clitic_group_is_cut_into_its_words(line, tier, words):
    assert " ".join(tags(f"{line} .", f"{tier} .")) == words


@pytest.mark.parametrize("tier", ["det:art|le$n|âme&f .", "det|le-Def-Art~noun|âme-Fem ."])
def test_english_clitics_are_not_looked_for_in_another_language(tier):
    assert list(tags("l'âme .", tier, "fra")) == ["l'", "âme"]


def test_compounds_prefixes_and_glosses():
    assert tags(
        "Mom untied ice+creams .", "n:prop|Mom=mother un#v|tie-PAST n|+n|ice+n|cream-PL=sweet-thing ."
    ) == {"Mom": "N;name sg", "untied": "V;fin;untie", "ice+creams": "N;pl"}


@pytest.mark.parametrize(
    ("line", "tier", "form"),
    [
        ("go", "v|go", "bare"),
        ("they go", "pro:sub|they v|go", "fin non3sg"),
        ("will they go", "mod|will pro:sub|they v|go", "bare"),
        ("Adam go", "n:prop|Adam v|go", "bare"),
        ("let dogs go", "v|let n|dog-PL v|go", "bare"),
        ("do you think dogs go", "mod|do pro:per|you v|think n|dog-PL v|go", "fin non3sg"),
        ("I will if you go", "pro:sub|I mod|will conj|if pro:per|you v|go", "fin non3sg"),
        ("he put", "pro:sub|he v|put&ZERO", "fin"),
        ("he can put", "pro:sub|he mod|can v|put&ZERO", "bare"),
    ],
)
def test_a_verb_with_no_suffix_takes_its_form_from_the_words_before_it(line, tier, form):
    assert tags(f"{line} .", f"{tier} .")[line.split()[-1]] == f"V;{form}"


def test_what_is_not_a_word_of_the_sentence_is_not_counted():
    line = "Adam ‡ <the the> [/] &-uh the do:g 0is running „ okay ? \x1510_20\x15"
    tier = "n:prop|Adam beg|beg det:art|the n|dog 0aux|is\n\tpart|run-PRESP end|end co|okay ?"
    assert list(tags(line, tier)) == ["Adam", "the", "dog", "running", "okay"]


def test_another_language_keeps_its_cases_and_its_agreement():
    found = tags(
        "Hunde sehen Katzen .", "noun|Hund-Plur-Nom verb|sehen-Fin-Ind-Pres-P3 noun|Katze-Plur-Acc .", "deu"
    )
    assert list(found.values()) == ["N;pl nom", "V;fin 3pl", "N;pl acc"]
    assert tags("corremos .", "v|corre-1P&PRES=run .", "spa, eng") == {"corremos": "V;fin 1pl;corre"}


@pytest.mark.parametrize(
    "tier",
    [
        "",
        "n|dog-PL .",
        "n|dog-PL v|bark adv|now .",
        "n|dog-PL ?|bark .",
        "n|dog-PL wplay|bark .",
        "n|dog-PL v|bark^n|bark .",
        "n|dog-PL v|bark~neg|not .",
        "n|dog-PL bark .",
        "| ~ $",
    ],
)
def test_an_utterance_whose_tier_cannot_be_used_is_plain_text(tier):
    text = transcript(("dogs bark .", tier), ("cats purr .", "n|cat-PL v|purr ."))
    bad, good = read_corpus(text).sentences()
    assert bad == Sentence("dogs bark.") and tagged_words(good)


@given(st.lists(st.sampled_from([*"|~$+#&-=^:;0 ", "n|", "v|", "aux|", "dog", "POSS", "PL"]), max_size=12))
def test_no_tier_fails_the_file_or_gives_tags_that_do_not_fit(pieces):
    sentence = heard("dog's .", "".join(pieces) + " .")
    assert sentence == Sentence("dog's.") or tagged_words(sentence)


def test_the_trees_are_never_read():
    line, tier = "dogs bark .", "n|dog-PL v|bark ."
    for trees in ("1|2|SUBJ 2|0|ROOT 3|2|PUNCT", "1|x nonsense"):
        assert heard(line, f"{tier}\n%gra:\t{trees}") == heard(line, tier)


def test_a_grammar_is_learned_from_a_transcript_with_no_lexicon(tmp_path):
    utterances = []
    for one, verb, other in product(("dog", "cat"), ("kick", "want"), ("ball", "hat")):
        subject, thing = f"det:art|the n|{one}", f"det:art|a n|{other}"
        utterances += [
            (f"the {one} {verb}ed a {other} .", f"{subject} v|{verb}-PAST {thing} ."),
            (f"the {one} can {verb} a {other} .", f"{subject} mod|can v|{verb} {thing} ."),
            (f"can the {one} {verb} a {other} ?", f"mod|can {subject} v|{verb} {thing} ?"),
        ]
    (path := tmp_path / "a.cha").write_text(transcript(*utterances), "utf-8")
    document = formats.open_file(path).document
    assert not document.lexicon
    learned = api.learn(document).project
    found = api.parse(
        learned, ["Can the hat kick a dog?", "The ball wanted the cat.", "Kicked dog the a ball."]
    )
    assert [each["accepted"] for each in found] == [True, True, False]
