import pytest

from workbench import formats
from workbench.core.errors import InputError
from workbench.core.parsifal.document import ParsifalDocument
from workbench.core.parsifal.grammar.lexicon import Entry
from workbench.core.parsifal.grammar.sentences import Sentence, Token, force_of, split_words
from workbench.formats.choices import Choices
from workbench.formats.corpora import read_corpus
from workbench.formats.corpora.lexicon_table import write_lexicon
from workbench.project.parsifal_edits import with_english_lexicon

CONLL_U = """# speaker_role = Mother
1-2 Didn't _ _ _ _ _ _ _ _
1 Did do AUX VBD _ 4 aux _ _
2 n't not PART RB _ 4 advmod _ _
3 she she PRON _ Case=Nom|Number=Sing|Person=3 4 nsubj _ _
4 go go VERB _ VerbForm=Inf 0 root _ _
5 ? ? PUNCT . _ 4 punct _ _

# speaker_role = Target_Child
1 Dogs dog NOUN NNS _ 2 nsubj _ _
2 ran run VERB VBD _ 0 root _ _
"""
CONLL_U = "\n".join(line if line.startswith("#") else line.replace(" ", "\t") for line in CONLL_U.split("\n"))

CHAT = """@UTF8
@Begin
@Participants:\tCHI Adam Target_Child, MOT Mother
@ID:\teng|Brown|CHI|2;03.04|male|||Target_Child|||
@ID:\teng|Brown|MOT|||||Mother|||
*MOT:\t<do you> [/] do you want &-uh the
\tball ?
%mor:\tmod|do pro:per|you v|want det:art|the n|ball ?
*MOT:\tthat's xxx .
*CHI:\tball .
*MOT:\t(be)cause it's red !
@End
"""


def read_sentences(path, speakers=()):
    """As a learner gets them, without a treebank's tokens."""
    return [Sentence(each.text, each.label, each.tags) for each in formats.corpus(path).sentences(speakers)]


def with_corpus(document, path, speakers=()):
    return formats.with_data(document, path, Choices(speakers=tuple(speakers)))


@pytest.fixture
def write(tmp_path):
    def written(name, text, encoding="utf-8"):
        (tmp_path / name).write_bytes(text.encode(encoding))
        return tmp_path / name

    return written


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_plain_text_as_people_save_it(write, encoding):
    text = "# mine\r\n(1) Mr. Smith’s dog ran. Did it?\r\n\r\n*Ran it.\tword order\r\nno full stop\r\n"
    assert read_sentences(write("a.txt", text, encoding)) == [
        Sentence("Mr. Smith’s dog ran."),
        Sentence("Did it?"),
        Sentence("*Ran it.", "word order"),
        Sentence("no full stop"),
    ]


def test_a_corpus_replaces_the_training_data_and_says_what_it_assumed(write):
    document = ParsifalDocument(
        lexicon=(Entry("it", "N"),), training=(Sentence("old"),), tests=(Sentence("kept"),)
    )
    document, notes = with_corpus(document, write("a.txt", "It ran.\n*Ran it.\n"))
    assert (document.training, document.tests) == (
        (Sentence("It ran."),),
        (Sentence("kept"), Sentence("*Ran it.")),
    )
    assert "1 starred" in notes[1]
    assert "1 of the 2 different words" in notes[2]


@pytest.mark.parametrize("name", ["a.conllu", "a.txt"])
@pytest.mark.parametrize("ending", ["\n", "\r\n"])
def test_conll_u_gives_words_and_tags(write, name, ending):
    path = write(name, CONLL_U.replace("\n", ending))
    assert formats.corpus(path).speakers == {"Mother": 1, "Target_Child": 1}
    assert read_sentences(path) == [
        Sentence("Didn't she go ?", tags="Aux;do fin;|N;pro 3sg nom;|V;bare;"),
        Sentence("Dogs ran", tags="N;pl;|V;fin;run"),
    ]


def test_the_gold_trees_are_never_read(write):
    scrambled = CONLL_U.replace("\t4\tnsubj", "\tx\tnonsense")
    assert read_sentences(write("a.conllu", scrambled)) == read_sentences(write("b.conllu", CONLL_U))


def test_untagged_conll_u_is_plain_words(write):
    path = write("a.conllu", "1\tJohn\t_\t_\t_\t_\t_\t_\t_\t_\n2\tran\t_\t_\t_\t_\t_\t_\t_\t_\n")
    assert read_sentences(path) == [Sentence("John ran")]


def test_the_child_is_left_out_unless_named(write):
    path = write("a.conllu", CONLL_U)
    for speakers, heard in (((), "Didn't she go ?"), (["target_child"], "Dogs ran")):
        assert [each.text for each in with_corpus(ParsifalDocument(), path, speakers)[0].training] == [heard]
    with pytest.raises(
        InputError, match="nothing is said by “Father”; the speakers are Mother, Target_Child"
    ):
        read_sentences(path, ["Father"])


def test_chat(write):
    path = write("a.cha", CHAT)
    assert formats.corpus(path).speakers == {"Mother": 2, "Target_Child": 1}
    assert [each.text for each in read_sentences(path, ["MOT"])] == [
        "do you want the ball ?",
        "because it's red!",
    ]


def test_colag_patterns(write):
    path = write("a.txt", "611\tQ  \tO1[+WH] Aux S Verb   \r\n584\tIMP\tVerb\r\n")
    assert read_sentences(path, ["611"]) == [
        Sentence("O1[+WH] Aux S Verb ?", tags="N;name acc wh;|Aux;;|N;name nom;|V;;")
    ]


@pytest.mark.parametrize(
    ("name", "text", "message"),
    [
        ("a.txt", "\n...\n", "a.txt: there are no sentences"),
        ("a.conllu", CONLL_U + "\nJohn ran\n", "a.conllu: the sentence at line 13 is not CoNLL-U"),
        ("a.conllu", "1\tJohn\n", "a.conllu: the sentence at line 1 is not CoNLL-U"),
        ("a.txt", "DEC\tS Verb\nDEC\tS Noun\n", "a.txt: line 2"),
    ],
)
def test_unusable_corpora_are_refused_with_the_place(write, name, text, message):
    with pytest.raises(InputError, match=message):
        read_sentences(write(name, text))


def test_lexicon_tables(write):
    entries = (Entry("kiss", "V", "bare, fin non3sg", "-; NP"), Entry("kissed", "V", "fin", "", "kiss"))
    assert formats.lexicon(write("a.tsv", write_lexicon(entries))) == entries
    assert formats.lexicon(write("b.csv", "Category,Word\r\nN,dog\r\n")) == (Entry("dog", "N"),)
    with pytest.raises(InputError, match="a column of categories"):
        formats.lexicon(write("c.txt", "dog\ncat\n"))


def test_a_category_may_be_in_any_case(write):
    entries = formats.lexicon(write("a.csv", "word,category\nrun,v\nwill,AUX\nodd,thing\n"))
    assert [each.category for each in entries] == ["V", "Aux", "thing"]


def test_tables_from_a_spreadsheet(write):
    lexicon = write("a.csv", 'My words;;\nword;category;features\nran;V;"fin"\n')
    assert with_corpus(ParsifalDocument(), lexicon)[0].lexicon == (Entry("ran", "V", "fin"),)
    sentences = write("b.csv", 'Sentence,Label\n"Well, it\xa0ran.",past\n')
    assert read_sentences(sentences) == [Sentence("Well, it ran.", "past")]
    patterns = write("c.csv", "id,force,pattern\n1,dec,S Verb\n2,IMP,Verb\n")
    assert [each.text for each in read_sentences(patterns)] == ["S Verb .", "Verb !"]


def test_the_english_lexicon_is_lent_only_when_asked_for(write):
    dutch = "Ik was in de tuin.\nHij is in het park.\nHet is een man.\n"
    assert with_corpus(ParsifalDocument(), write("dutch.txt", dutch))[0].lexicon == ()
    document = with_english_lexicon(with_corpus(ParsifalDocument(), write("a.txt", "The dog slept.\n"))[0])
    assert document.report(list(document.learn()))["base_rules"] == ["S → NP VP", "NP → Det N", "VP → V"]
    document, notes = with_corpus(ParsifalDocument(), write("b.txt", "Inu-ga neta.\n"))
    assert "no lexicon" in notes[1]
    assert [each.sheet for each in document.faults()] == ["lexicon"]


def test_adam(corpora):
    assert formats.corpus(corpora / "syntax/childes/Adam_Brown_eud_gold.conllu").speakers["Mother"] == 2088


def test_existential_be_is_an_auxiliary_and_a_lone_determiner_a_noun(write):
    rows = [
        "Are be VERB VBP",
        "there there PRON EX",
        "any any DET DT",
        "in in ADP IN",
        "the the DET DT",
        "box box NOUN NN",
    ]
    text = "".join("\t".join([str(at), *row.split(), *"_____"]) + "\n" for at, row in enumerate(rows, 1))
    (sentence,) = read_sentences(write("a.conllu", text))
    assert [tag.split(";")[0] for tag in sentence.tags.split("|")] == ["Aux", "N", "N", "P", "Det", "N"]


def test_examples_as_a_paper_numbers_and_judges_them(write):
    text = (
        "(1) a. John left.\n    b. ?John did left.\n    c. ??Left John.\n    d. *?John leave.\n"
        "(2)\t✓Who left?\n(3) a.\t*\tWho John left?\n(4) #The rock ate.\n(5) %He might could go.\n"
        "(6) John (*has) left.\n12. I left. You stayed.\niv. We ran.\n(7) a'. We sat.\n"
        "(8)\tJan vertrok.\n\tJan left\n\t‘Jan left.’\n＊John go.\n"
        "(?)We went.\na dog slept.\n3.5 people left.\n"
    )
    document, notes = formats.open_file(write("paper.txt", text))
    assert [each.text for each in document.training] == [
        *("John left.", "Who left?", "I left.", "You stayed.", "We ran.", "We sat.", "Jan vertrok."),
        *("a dog slept.", "3.5 people left."),
    ]
    assert [each.text for each in document.tests] == ["*John leave.", "*Who John left?", "*John go."]
    assert "5 marked as doubtful" in notes[2]


@pytest.mark.parametrize("mark", ["*", "∗", "?*", "?", "??", "(?)", "%", "#"])
def test_a_judged_sentence_that_is_typed_in_is_not_learned_from(mark):
    assert not Sentence(f"{mark}John Mary kissed.").grammatical and Sentence("¿Vino Juan?").grammatical


def test_questions_in_other_scripts(write):
    text = (
        "Έφυγε ο Γιάννης; Ο Γιάννης έφυγε.\nهل نام الولد؟\nलड़का सोया।\n"
        "猫 が 寝た か？ 猫 が 寝た。\nHe left;\n"
    )
    sentences = read_sentences(write("a.txt", text))
    assert [force_of(each.text) for each in sentences] == ["?", ".", "?", ".", "?", ".", ""]
    assert [split_words(each.text, ())[-1] for each in sentences[2:5]] == ["الولد", "सोया", "か"]


def test_a_table_of_sentences_with_judgements_or_utterance_types(write):
    judged = "sentence,judgment\nJohn left.,\nLeft John.,*\nJohn did left.,?\n"
    assert [each.text for each in read_sentences(write("a.csv", judged))][:2] == ["John left.", "*Left John."]
    speech = (
        "gloss,speaker_code,type\nit ran,MOT,declarative\nI want the,MOT,trail off\nsee xxx,MOT,question\n"
    )
    assert [each.text for each in formats.open_file(write("b.csv", speech)).document.training] == ["it ran."]


def test_chat_keeps_only_whole_utterances_without_their_prosody(write):
    lines = [
        "the rhi^noceros ↫r-r↫ran ‡ ☺fast☺ +!?",
        'he said +"/.',
        "+, and so on .",
        "you go ⇗",
        "it ran [% xxx] .",
    ]
    text = "@Begin\n@Participants:\tMOT Mother\n" + "".join(f"*MOT:\t{line}\n" for line in lines) + "@End\n"
    heard = [each.text for each in read_sentences(write("a.cha", text))]
    assert heard == ["the rhinoceros ran fast?", "you go?", "it ran."]


def test_conll_u_plus_may_order_its_columns_as_it_likes(write):
    text = "# global.columns = ID UPOS FORM HEAD\n1\tNOUN\tDogs\t2\n2\tVERB\tran\t0\n"
    assert read_sentences(write("a.txt", text)) == [Sentence("Dogs ran", tags="N;;|V;;")]


@pytest.mark.parametrize(
    "text",
    [
        'a.,"Well, it ran."\nb.,It sat.\nc.,*Ran it.\n',
        '"1";"Well, it ran."\n"2";"It sat."\n"3";"*Ran it."\n',
        '"Well, it ran."\n"It sat."\n"*Ran it."\n',
        "Word order\n\nWell, it ran.\nIt sat.\n*Ran it.\n",
        "```\nA.\tWell, it ran.\nB.\tIt sat.\nBad ones\nC.\t*Ran it.\n```\n",
    ],
)
def test_sentences_from_a_spreadsheet_or_under_a_title(write, text):
    document = formats.open_file(write("a.txt", text)).document
    assert [each.text for each in document.training + document.tests] == [
        "Well, it ran.",
        "It sat.",
        "*Ran it.",
    ]


@pytest.mark.parametrize("head", ["_", "2", "-3", "9" * 5000], ids=lambda head: head[:5])
def test_a_head_that_is_no_word_of_the_sentence_is_unknown(head):
    [utterance] = read_corpus(f"1\tGo\tgo\tVERB\t_\t_\t{head}\troot\t_\t_\n\n", ".conllu").utterances
    assert utterance.sentence.tokens == (Token("Go", "VERB"),)


def test_a_partly_tagged_corpus_says_how_much_stayed_untagged():
    tagged = "1\tGo\tgo\tVERB\t_\t_\t_\t_\t_\t_\n\n"
    corpus = read_corpus(tagged * 2 + tagged.replace("VERB", "_"), ".conllu")
    assert "1 of the 3 utterances stayed untagged." in corpus.onto(ParsifalDocument()).notes
