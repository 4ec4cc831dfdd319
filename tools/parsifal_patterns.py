"""Model-written sentence patterns: the English that `parsifal_english` does not generate.

A name in capitals is a phrase drawn at random, and `a/b` is a choice; `_` joins the words of one choice.
"""

# Patterns read best as running text.
# ruff: noqa: E501

import itertools

from tools.parsifal_english import PEOPLE, PLACES, THINGS, English, labelled, plural, written
from workbench.core.parsifal.grammar.sentences import Sentence

PATTERNS = """
infinitive: SUBJ had/liked/loved/forgot/will_have/might_like to DO.|NAME is/was going to DO.|Did SUBJ have/like to DO?
 SUBJ tried/decided/seemed not to DO.|SUBJ told/asked OBJ not to DO.
 NAME is/was/seems_to_be happy/sad to DO.|SUBJ believed/expected OBJ to be ADJ.
raising: NAME is/was said/believed/expected/thought to DO.|NAME is/was said/believed/known to have been DONE.
 Who/What was said/believed/expected to be/have_been DONE?|Who was thought/expected to DO?
small clause: SUBJ saw/heard/made/let/helped/watched OBJ DO.|Let/Help/Make OBJ DO!|SUBJ saw/heard/watched OBJ DOING.
 SUBJ liked/loved/remembered DOING.|SUBJ made OBJ ADJ.|Did SUBJ see/hear OBJ DO?
finite complement: SUBJ hoped/knew/said that that PERSON DID.|What/Who did SUBJ believe that SUBJ SAW?|SUBJ believed that SUBJ DID.
 SUBJ believed/said/knew that NAME/it/you DID.|NAME believes/believed that NAME/it was DONE.
 NAME is/was happy/sad that SUBJ DID.|SUBJ said to NAME that SUBJ DID.
 SUBJ knew/said/thought that SUBJ knew/said that SUBJ DID.
relative clause: The PERSON to whom SUBJ gave/sent/showed the THING DID.|The PERSON with/for/to whom SUBJ talked/sang DID.
 SUBJ saw the PLACE in/on/near which SUBJ DID.|The PLACE on/in which SUBJ put the THING is ADJ.
 The PERSON whom SUBJ SAW DID.|SUBJ SAW the PLACE where SUBJ DID.|The PLACE where SUBJ DID is/was ADJ.
 The PERSON whose PERSON DID DID.|SUBJ SAW the PERSON whose THING SUBJ SAW.|The PERSON who/that/_ NAME talked/walked to/with DID.
 Everyone/Someone/Nobody who/that DID DID.|SUBJ SAW something/everything that SUBJ SAW.
contraction: NAME's DONE/hit OBJ.|The PERSON's DONE/hit OBJ.|NAME's put OBJ in the PLACE.|NAME's given/shown/sent to OBJ.
 NAME's DONE by OBJ.
embedded question: SUBJ asked/told NAME where/when/why SUBJ DID.|SUBJ asked/told OBJ where SUBJ DID.
wh-question: How ADJ is/was NAME/the_THING/it?|SUBJ wondered/knew how ADJ NAME is/was.|How many THINGS did/will SUBJ SEE?
 Which PEOPLE are/were DOING?|How much milk/money did SUBJ SEE?|Whom did/will SUBJ SEE?|Where did/will/should SUBJ put OBJ?|Who is/was NAME talking/singing to?
 Who did/will SUBJ talk/write to?|Whose THING did SUBJ SEE?|What did SUBJ SEE and/or SEE?
prepositional phrase: SUBJ MOVED to the PLACE.|SUBJ MOVED from the PLACE to the PLACE.|SUBJ MOVED slowly/quickly/back to/into the PLACE.
 Did/Will SUBJ go/walk/talk to OBJ?|NAME is/was in/near here/there.|SUBJ put OBJ here/there.|SUBJ took/carried OBJ to the PLACE.
adverb: NAME has/had MEDIAL been DONE.|SUBJ will/might MEDIAL DO.|SUBJ MEDIAL DID.|NAME is/was MEDIAL ADJ/here.
 SUBJ DID again/too/well/already.|Maybe/Perhaps/So SUBJ DID.|SUBJ MOVED here/there/slowly yesterday/today/again.
 SUBJ will/can often/always/quickly DO.
adverbial clause: If/When SUBJ DID, DO!|If SUBJ DID, will/can SUBJ DO?
 SUBJ DID before/after/while/until SUBJ DID.|SUBJ laughed/left before/after/since SUBJ DID.|Before/After/Although SUBJ DID, SUBJ DID.
 SUBJ DID before/after OBJ.|SUBJ SAW the PERSON when SUBJ DID.
imperative: Please DO.|Yes/Oh/Well, SUBJ DID.|Don't/Do_not be ADJ!
particle: SUBJ picked/cleaned/woke up my/their/the/his ADJ/_ PERSON.|NAME has picked/cleaned up our/their/a THING.
 SUBJ MOVED away/back/out.|SUBJ sat/fell down.|SUBJ put/threw/gave OBJ away.|SUBJ put/brought/gave OBJ back.
 SUBJ picked/woke up something/someone/everything.|Put/Take it/them back!|SUBJ put/threw away the THING.
quantifier: A cup/box/bottle of milk/water/THINGS fell.|A/The friend of mine/NAME DID.|SUBJ SAW a cup/box of milk/THINGS.
 All/Both the/my/these PEOPLE DID.|All/Both/Several/Few PEOPLE DID.|SUBJ SAW all/both the/her/_ ADJ/_ THINGS.
 Some/All/None/Two/One of the_PEOPLE/them DID.|SUBJ SAW some/one/three of the_THINGS/them.|SUBJ SAW one/two/some/more.
 SUBJ SAW the/a/that ADJ one.|NAME's two/three PEOPLE DID.|NAME's ADJ ADJ THING fell.|SUBJ SAW two/three ADJ THINGS.
copula: Is/Was the PERSON who/that is/was DOING ADJ?|NAME's not ADJ/here/mine/a_PERSON/DOING.|NAME's not DONE OBJ.
 It/That's not mine/yours/him.|It is not mine/hers.
 There are/were two/some/many/no THINGS in/on the PLACE.|Are/Were there any/two THINGS here/_?
 There will/might be a PERSON here/in_the_PLACE.
coordination: NAME is/was ADJ and/but SUBJ DID.|NAME is/was DOING and/but SUBJ DID.|NAME is/was ADJ and/but SUBJ can/will DO.
 SUBJ DID and often/always/never DID.|SUBJ will/can DO today/here and DO.|NAME is/was ADJ and ADJ and ADJ.
 SUBJ SAW NAME and NAME and OBJ.|NAME's PERSON and NAME's PERSON DID.|SUBJ SAW the THING and NAME's THING.
 NAME is/was/seems/looked ADJ and/but ADJ.|NAME is/was ADJ and ADJ.|SUBJ SAW and/or SAW OBJ.|SUBJ will/can SEE and/or SEE OBJ.
 SUBJ DID in/near the PLACE and/or in/behind the PLACE.|SUBJ talked/sang to OBJ and to OBJ.|NAME has DONE and DONE OBJ.
 NAME or NAME is/was ADJ.|NAME and NAME and NAME DID.|SUBJ DID and/but DID.|Did/Will SUBJ DO and/or DO?
 SUBJ gave/sent/showed OBJ a THING and a THING.
"""


def _phrases(english):
    def one(words):
        return lambda: english.pick(words.split())

    def verb_phrase(form):
        while True:
            words = english.verb_phrase(form, "sg", 2, [])
            if len(words) < 4 and words[0] not in ("be", "being"):
                return " ".join(words)

    def past():
        if english.chance(0.5):
            return english.pick(["slept", "laughed", "ran", "smiled", "left", "arrived", "sang"])
        return f"{phrases['SAW']()} {phrases['OBJ']()}"

    phrases = {
        "SUBJ": lambda: " ".join(english.noun_phrase(True, 2)[0]),
        "OBJ": lambda: " ".join(english.object(2)),
        "NAME": one("John Mary Sue Bill Tom Ann Peter Emma Kim"),
        "PERSON": lambda: english.pick(PEOPLE).split("/")[0],
        "PEOPLE": lambda: plural(english.pick(PEOPLE)),
        "THING": lambda: english.pick([each for each in THINGS if each != "apple"]).split("/")[0],
        "THINGS": lambda: plural(english.pick(THINGS)),
        "PLACE": lambda: english.pick(PLACES),
        "ADJ": one("big red small happy sad tall good new tired nice quiet"),
        "DO": lambda: verb_phrase("bare"),
        "DOING": lambda: verb_phrase("ing"),
        "DID": past,
        "DONE": one("kissed seen chased eaten found caught followed"),
        "SEE": one("kiss see chase like find catch carry"),
        "SAW": one("kissed saw chased liked found caught carried"),
        "MOVED": one("ran went came walked"),
        "MEDIAL": one("also just probably really still already"),
    }
    return phrases


def _filled(pattern, english, phrases):
    words = []
    for choice in pattern[:-1].replace(",", " ,").replace("'s", " 's").split():
        for word in english.pick(choice.split("/")).replace("_", " ").split():
            words.append(phrases[word]() if word in phrases else word)
    return written(words, pattern[-1])


def sentences(count, seed, avoid=()):
    """The patterns in turn, so that each is heard about equally often."""
    english, found = English(seed), {}
    phrases, avoided = _phrases(english), {each.text for each in avoid}
    patterns = itertools.cycle(labelled(PATTERNS))
    while len(found) < count:
        label, pattern = next(patterns)
        if (text := _filled(pattern, english, phrases)) not in avoided:
            found[text] = Sentence(text, label)
    return list(found.values())
