"""Writes the Parsifal examples in grammars/: `python -m tools.parsifal_examples`."""

# Word lists and sentences read best as running text.
# ruff: noqa: E501, SIM905

import random
from dataclasses import replace
from pathlib import Path

from tools import parsifal_english as english
from tools import parsifal_patterns as patterns
from workbench.core.document import About, Settings
from workbench.core.parsifal.document import ParsifalDocument
from workbench.core.parsifal.grammar.lexicon import Entry
from workbench.core.parsifal.grammar.sentences import Sentence
from workbench.formats import project_file

PAPER = "Berwick (1981), Computational analogues of constraints on grammars"
MODEL_WRITTEN = "The sentences and their judgements are model-written."

# The `english` example is to be learnable in full, and these generated sentences are one of a kind, or
# garden paths. After a change to the generator, `workbench learn english --json` lists any as `too_hard`.
TOO_HARD = ("We can expect Ann and John quickly.", "Is the sister who was drinking our doctor red?")

SUITE = """
declarative: John slept.|John kissed Mary.|The big dog chased the red ball.|She likes him.|The babies cry.
 *Slept John.|*John Mary kissed.|*Dog the slept.|*The boy sleep.|*Him kissed Mary.|*John kissed she.|*John kissed.
 *John slept Mary.|*A boys slept.
auxiliaries: John will kiss Mary.|John has kissed Mary.|John has been kissing Mary.|Sue could have been sleeping.
 The boys are running.|*John has kiss Mary.|*John will kissed Mary.|*John is kiss Mary.|*John will can sleep.
 *John been sleeping.|*John is having slept.
negation: John did not kiss Mary.|Mary will not sleep.|The dog has not eaten.|*John not kissed Mary.|*John kissed not Mary.
dative: I gave the bottle to the baby.|Sue gave the baby a bottle.|We sent Bill a letter.|*I gave to the baby.
 *Sue gave the bottle.
prepositional phrase: The boy in the park slept.|John ate in the kitchen.|Mary put the book on the table.
 *John slept the park in.|*Mary put the book.
adverb: Today John slept.|Mary never sleeps.|John kissed Mary yesterday.|*John kissed often Mary.|*Today has John slept.
imperative: Kiss Mary!|Give the bottle to the baby.|Do not run!|*Kissed Mary!|*Kissing Mary!
inversion: Will John kiss Mary?|Did the dog eat?|Has the baby been sleeping?|Is the boy who is running happy?
 *Kissed John Mary?|*Will John kissed Mary?|*Is the boy who running is happy?|*Does the boys sleep?
passive: Mary was kissed.|The dog was chased by the boy.|The baby was given a bottle.|The cake has been eaten.
 *John was slept.|*Mary was kissed John.
wh-question: Who did John kiss?|Who kissed Mary?|Which book will Sue read?|Where is the dog?|Who did Bill give the book to?
 *Who John kissed?|*Who did John kiss Mary?|*Who did John sleep?
wh-question with passive: Who was kissed?|What was the baby given?|Who was Mary kissed by?|*Who was Mary kissed?
long-distance wh: Who did Bill say that John kissed?|Who do you think kissed Mary?|What does Sue want to eat?
 *Who do you think that kissed Mary?|*Who did John see the boy who kissed?|*What do you wonder who ate?
negative preposing: Never has John kissed Mary.|Rarely does the baby sleep.|Never will I eat the cake.
 *Never John has kissed Mary.|*Rarely the baby sleeps.
finite complement: Bill said that John kissed Mary.|I think the dog is sleeping.|Sue thinks that Bill said that Mary ran.
 *Bill said that the boy.|*John kissed that Mary slept.
infinitive: John wants to sleep.|Mary wants John to eat the apple.|The boy tried to catch the ball.|*John wants sleep.
 *John wants to sleeps.
embedded question: I wonder who John kissed.|I wonder whether Sue kissed John.|Mary knows who ate the cake.
 *I wonder did Sue kiss John.|*I wonder who did John kiss.|*I wonder that Sue kissed John.
relative clause: The boy who kissed Mary slept.|I saw the dog that Bill chased.|The book that Sue read is red.
 *The boy kissed Mary slept.|*I saw the dog that Bill chased the cat.|*The boys who sleeps ran.
adverbial clause: John smiled because Mary laughed.|If the baby cries, Sue will sing.|*Because John slept.
copula: John is happy.|The dog is in the garden.|Mary is a teacher.|Is the bottle red?|*John happy.|*The boys is happy.
possessive: John's dog slept.|Sue kissed the girl's baby.|Bill's mother's cat is hungry.|*John's the dog slept.
particle: John picked up the book.|John picked the book up.|Sue turned it off.|*John picked up it.|*John kissed Mary up.
contraction: John doesn't sleep.|She's sleeping.|I'll kiss the baby.|Won't you eat?|*They's sleeping.
coordination: John and Mary are sleeping.|Sue sang and danced.|John slept and Mary ran.|I saw the boy and the girl.
 *John and Mary is sleeping.|*John and slept.
"""


def suite(text):
    return tuple(Sentence(each, label) for label, each in english.labelled(text))


def english_example():
    tests = suite(SUITE)
    notes = (
        "Press Play. The parser starts with no rules, and hears the training sentences in random order.\n\n"
        "At first it often waits: it sets word order only from simple statements with no rival analysis. Then rules "
        "come quickly, and the test sentences, which it never hears, turn right construction by construction "
        "(under Test, at the top).\n\n"
        "Press F8 to run to the end. Then type “Who did Bill say that John kissed?” into the inspector, and "
        "press › to step through it. Try the garden path "
        "“The horse raced past the barn fell”, and choose the 1981 learner to compare.\n\n"
        "The lexicon gives more than the paper's “object, action or unknown”, but nothing about word order or "
        f"which auxiliary takes which verb form. {MODEL_WRITTEN}"
    )
    summary = "A parser with no rules learns questions, passives and relative clauses."
    training = english.sentences(3000, 0, tests)
    training += patterns.sentences(1200, 0, (*tests, *training))
    return ParsifalDocument(
        about=About("English", summary, PAPER, notes),
        lexicon=english.lexicon(),
        training=tuple(each for each in training if each.text not in TOO_HARD),
        tests=tests,
    )


def objects_and_actions():
    chosen = random.Random(0)
    names, nouns = english.NAMES[:6], "boy girl baby dog cat teacher ball book bottle park garden".split()
    intransitive, transitive = (
        ["sleep", "run", "laugh", "jump", "cry"],
        "kiss see chase like find push".split(),
    )
    determiners, adjectives = ["the", "a", "my"], ["big", "red", "little"]
    modals, prepositions = ["will", "can", "must"], ["in", "near", "with"]
    unknown = [*determiners, *adjectives, *modals, *prepositions, "not"]

    def noun_phrase():
        if chosen.random() < 0.4:
            return [chosen.choice(names)]
        return [
            chosen.choice(determiners),
            *[chosen.choice(adjectives)] * (chosen.random() < 0.3),
            chosen.choice(nouns),
        ]

    def sentence(label):
        verb = chosen.choice(intransitive + transitive)
        subject, rest = noun_phrase(), [verb, *(noun_phrase() if verb in transitive else [])]
        modal = chosen.choice(modals)
        if label == "statement":
            rest[0] = english.forms(verb)["sg"]
        if label == "prepositional phrase":
            rest += [chosen.choice(prepositions), *noun_phrase()]
        words = {"statement": subject + rest, "inversion": [modal, *subject, *rest], "imperative": rest}.get(
            label, [*subject, modal, *["not"] * (label == "negation"), *rest]
        )
        return Sentence(english.written(words, {"inversion": "?", "imperative": "!"}.get(label, ".")), label)

    labels = ["statement", "auxiliary", "prepositional phrase", "negation", "inversion", "imperative"]
    bad = suite(
        "statement: *Sleeps John.|*Dog the runs.|*John Mary kisses.|*Big the dog runs.\n"
        "auxiliary: *John sleep will.|*Will John sleep.|*John will can run.\n"
        "prepositional phrase: *John will sleep the park in.|*John will run near.\n"
        "negation: *John not will sleep.|*John will sleep not.\ninversion: *Kiss John Mary?"
    )
    good = list(dict.fromkeys(sentence(label) for label in labels for _ in range(8)))
    heard = (sentence(chosen.choice([*labels, "statement", "statement"])) for _ in range(700))
    verbs = [form for verb in intransitive + transitive for form in (verb, english.forms(verb)["sg"])]
    notes = (
        "Here the lexicon knows only what the paper assumes: which words are objects (N) and which are actions "
        "(V). The rest are marked “?”, and no verb has a frame.\n\n"
        "Press Play and watch the end of the editor's Lexicon, where learned words are added. Each unknown word gets its category from the X-bar position that it "
        "must fill, and each verb its frames from use. An early wrong guess is withdrawn once another reading "
        f"proves far commoner. {MODEL_WRITTEN}"
    )
    summary = "The lexicon is learned along with the grammar."
    return ParsifalDocument(
        about=About("Objects and actions", summary, PAPER, notes),
        lexicon=(
            *(Entry(name, "N", "name") for name in names),
            *(Entry(noun, "N") for noun in nouns),
            *(Entry(verb, "V") for verb in verbs),
            *(Entry(word, "?") for word in unknown),
        ),
        training=tuple(each for each in dict.fromkeys(heard) if each not in good),
        tests=tuple(sorted(good + list(bad), key=lambda each: labels.index(each.label))),
    )


HEAD_FINAL = """
taro:N:name|hana:N:name|ken:N:name|yuki:N:name|inu:N|neko:N|kodomo:N|sensei:N|hon:N|sakana:N|ringo:N|kooen:N|gakkoo:N
"""


def head_final_sentence(chosen, label):
    def noun(case, nouns=("taro", "hana", "ken", "yuki", "inu", "neko", "kodomo", "sensei")):
        word = chosen.choice(nouns)
        common = word not in ("taro", "hana", "ken", "yuki")
        det = [chosen.choice(["kono", "sono"])] * (common and chosen.random() < 0.3)
        return [
            *det,
            *[chosen.choice(["ookii", "chiisai", "akai"])] * (common and chosen.random() < 0.3),
            word + case,
        ]

    def clause(kind, depth=0):
        words = noun("-ga")
        if kind == "embedding":
            inner = chosen.choice(["intransitive", "transitive", "postposition", "embedding"][: 4 - depth])
            return [*words, *clause(inner, 1), "to", chosen.choice(["itta", "omotta"])]
        if kind == "postposition":
            words += [*noun("", ("kooen", "gakkoo")), chosen.choice(["de", "kara"])]
        if kind == "dative":
            return [
                *words,
                *noun("-ni"),
                *noun("-o", ("hon", "sakana", "ringo")),
                chosen.choice(["ageta", "miseta"]),
            ]
        transitive = kind == "transitive" or (kind != "intransitive" and chosen.random() < 0.5)
        verb = chosen.choice(
            ["mita", "tabeta", "oikaketa"] if transitive else ["neta", "hashitta", "waratta"]
        )
        words += noun("-o") * transitive
        return [*words, verb[:-1] + "e", "iru"] if kind == "auxiliary" else [*words, verb]

    if label == "question":
        words = clause(chosen.choice(["intransitive", "transitive", "auxiliary", "dative"]))
        if chosen.random() < 0.4:
            words = (
                [*noun("-ga"), "nani-o", "tabeta"]
                if chosen.random() < 0.5
                else ["dare-ga", *noun("-o"), "mita"]
            )
        return Sentence(" ".join(words) + " ka?", label)
    return Sentence(" ".join(clause(label)) + ".", label)


def head_final():
    chosen = random.Random(0)
    labels = "intransitive transitive dative postposition auxiliary embedding question".split()
    nouns = [
        Entry(each.word + suffix, "N", f"{each.features} {case}".strip())
        for each in english.read_entries(HEAD_FINAL)
        for suffix, case in (("", ""), ("-ga", "nom"), ("-o", "acc"), ("-ni", "dat"))
    ]
    verbs = {
        "-": "neta hashitta waratta",
        "NP": "mita tabeta oikaketa",
        "NP NP": "ageta miseta",
        "Sfin": "itta omotta",
    }
    others = english.read_entries(
        "dare-ga:N:pro nom wh|nani-o:N:pro acc wh|kono:Det|sono:Det|ookii:Adj|chiisai:Adj|akai:Adj|de:P|kara:P"
        "|to:C|ka:C:q|iru:Aux:class=progressive fin"
    )
    forms = [
        entry
        for frames, words in verbs.items()
        for word in words.split()
        for entry in (Entry(word, "V", "fin", frames), Entry(word[:-1] + "e", "V", "form=te", "", word))
    ]
    bad = suite(
        "intransitive: *neta taro-ga.|*inu-ga kono neta.|*taro-o neta.\n"
        "transitive: *taro-ga mita hana-o.|*taro-ga hana-ga mita.|*taro-ga mita.\ndative: *taro-ga ageta hana-ni hon-o.\n"
        "postposition: *taro-ga de kooen neta.|*taro-ga neta kooen de.\nauxiliary: *taro-ga iru nete.|*taro-ga nete.\n"
        "embedding: *taro-ga itta hana-ga neta to.|*taro-ga to hana-ga neta itta.\nquestion: *ka taro-ga neta?"
    )
    good = list(dict.fromkeys(head_final_sentence(chosen, label) for label in labels for _ in range(6)))
    heard = (head_final_sentence(chosen, chosen.choice(labels)) for _ in range(450))
    notes = (
        "A toy language modelled on Japanese: -ga marks the subject, -o the object and -ni the recipient; "
        "“de” and “kara” are postpositions, “to” is “that”, and “ka” ends a question.\n\n"
        "Press Play, and compare the base rules with those of the English example: the same learner puts every "
        "head last. Press F8 to run to the end, type “taro-ga hana-ga neta to itta” (Taro said that Hana "
        "slept) into the inspector and press Replay: one "
        f"clause sits in the middle of another. {MODEL_WRITTEN}"
    )
    summary = "Final verbs, postpositions and centre-embedded clauses."
    return ParsifalDocument(
        about=About("A head-final language", summary, f"After {PAPER}", notes),
        lexicon=(*nouns, *forms, *others),
        training=tuple(each for each in dict.fromkeys(heard) if each not in good),
        tests=tuple(sorted(good + list(bad), key=lambda each: labels.index(each.label))),
    )


def promptly(document):
    """Choose a seed whose first sentence teaches something, so that Play has something to show."""
    seeded = (replace(document, settings=replace(document.settings, seed=seed)) for seed in range(1000))
    return next(each for each in seeded if next(each.learn()).outcome == "learned")


def _scenario(about, lexicon, training, tests):
    return ParsifalDocument(
        about=about,
        settings=Settings("1981", options={"order": "listed"}, trials=len(training)),
        lexicon=english.read_entries(lexicon),
        training=tuple(map(Sentence, training)),
        tests=suite(tests),
    )


def verb_phrase_rule():
    notes = (
        "The learner is given S → NP VP, and knows only that “John” and “Mary” are objects and “kissed” is an "
        "action. Press Step once, then press › in the inspector to go through the sentence action by action.\n\n"
        "“Kissed” must be the head of the VP, so nothing stands to its left; “Mary” can then only attach to its "
        "right. One sentence gives the base rule VP → V (NP), which the editor shows under Base rules. The second, the paper's “baby kiss mommy”, "
        "needs no new rule."
    )
    summary = "“John kissed Mary” fixes the order of the verb phrase."
    return _scenario(
        About("The Verb Phrase rule", summary, f"{PAPER}, section 5.1", notes),
        "John:N|Mary:N|baby:N|mommy:N|kissed:V|kiss:V",
        ["John kissed Mary.", "Baby kiss mommy."],
        "verb phrase: Mary kissed John.|Mommy kissed baby.|*John Mary kissed.|*Kissed John Mary.",
    )


def switch_rule():
    notes = (
        "Press Step: “John will kiss Mary” teaches the rules for statements. Step again for “Will "
        "John kiss Mary?”, then press Next Impasse twice: the first impasse only builds the NP “John”, and the "
        "second is the paper's.\n\n"
        "No rule fires on “will”. Attach fails, since an auxiliary cannot be the subject. Switch holds, since "
        "“John” can then be attached as before. The later questions merge with the new rule, until its pattern "
        "says little more than “an auxiliary, an NP, a verb”. It never fires in an embedded clause."
    )
    summary = "“Will John kiss Mary?” leads to the rule that inverts an auxiliary."
    return _scenario(
        About("The switch rule", summary, f"{PAPER}, section 5, second scenario", notes),
        "John:N:name sg|Mary:N:name sg|Sue:N:name sg|I:N:pro 1sg nom|the:Det|boy:N:sg|girl:N:sg\n"
        "will:Aux:modal fin|can:Aux:modal fin|did:Aux:do fin|kiss:V:bare:NP|see:V:bare:NP|wonder:V:fin non3sg:Sq|whether:C:q",
        [
            *(
                "John will kiss Mary.",
                "Will John kiss Mary?",
                "The boy did see the girl.",
                "Did the girl see Sue?",
            ),
            *("Can I see the boy?", "I wonder whether Sue did kiss John."),
        ],
        "inversion: Will Mary kiss John?|Did Sue kiss John?|Can the boy see Mary?|*Kiss John will Mary?\n"
        "embedded question: I wonder whether Mary did kiss Sue.|*I wonder did Sue kiss John.",
    )


def parsing_exercise():
    notes = (
        "This parser starts with **no rules**. Where none fires, it tries to **attach** the first cell, and "
        "failing that to **switch** or **insert**. Nouns, verbs and clauses each need their own phrase opened "
        "first, and closed when nothing more fits."
    )
    summary = "Predict each action of Berwick's learner."
    return _scenario(
        About("Be the parser", summary, f"{PAPER}, section 5. {MODEL_WRITTEN}", notes, exercise=True),
        "John:N:name sg|Mary:N:name sg|Sue:N:name sg|will:Aux:modal fin|see:V:bare:NP|saw:V:fin:NP",
        ["John saw Mary.", "Sue will see John.", "Will Mary see Sue?"],
        "inversion: Will John see Mary?|*See John will Mary?",
    )


EXAMPLES = {
    "english": english_example,
    "head-final": head_final,
    "objects-and-actions": objects_and_actions,
    "verb-phrase-rule": verb_phrase_rule,
    "switch-rule": switch_rule,
    "parsing-exercise": parsing_exercise,
}


def build(name):
    return promptly(EXAMPLES[name]())


if __name__ == "__main__":
    for name in EXAMPLES:
        path = Path(__file__).parents[1] / "grammars" / f"{name}.toml"
        path.write_text(project_file.dumps(build(name)), encoding="utf-8", newline="\n")
