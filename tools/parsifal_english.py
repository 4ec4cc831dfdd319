"""The lexicon of the `english` example, and a generator of its kinds of sentence.

The generator shares no code with the parser. Its sentences are grammatical, though not always sensible.
"""

# Word lists and sentences read best as running text.
# ruff: noqa: E501, SIM905

import random

from workbench.core.parsifal.grammar.lexicon import Entry
from workbench.core.parsifal.grammar.sentences import Sentence

NAMES = "John Mary Sue Bill Tom Ann Jane Peter Emma Sam Lucy Paul Alice Bob Kim Sarah".split()
PEOPLE = """boy girl baby/babies dog cat teacher doctor friend student farmer man/men woman/women
child/children mother father sister brother king queen bird horse rabbit mouse/mice
neighbour nurse lion""".split()
THINGS = """book bottle ball toy apple cake letter box/boxes cup picture story/stories key hat flower
car door window song cookie spoon shoe coat present banana""".split()
PLACES = "park garden house kitchen room school table barn street shop river bed chair town".split()
MASS = "milk water bread juice money food".split()
ADJECTIVES = """big red small little old young happy sad tall good bad new blue green hungry tired nice
clever angry quiet funny""".split()
# base/past/participle, where they are irregular
VERBS = {
    "-": "sleep/slept/slept run/ran/run laugh smile cry arrive fall/fell/fallen jump dance swim/swam/swum "
    "come/came/come go/went/gone sit/sat/sat wait bark talk work walk",
    "NP": "kiss see/saw/seen chase like love find/found/found hit/hit/hit catch/caught/caught push carry follow "
    "meet/met/met hug/hugged/hugged hold/held/held make/made/made admire visit hear/heard/heard bite/bit/bitten",
    "-; NP": "eat/ate/eaten read/read/read drink/drank/drunk sing/sang/sung write/wrote/written leave/left/left "
    "play help paint watch open break/broke/broken race move cook",
    "NP NP; NP to": "give/gave/given send/sent/sent show/showed/shown hand offer lend/lent/lent sell/sold/sold",
    "NP; NP NP; NP to": "bring/brought/brought throw/threw/thrown buy/bought/bought",
    "NP PP": "put/put/put",
    "Sfin": "think/thought/thought",
    "Sfin; NP": "say/said/said believe",
    "Sfin; Sinf": "hope",
    "Sq": "wonder",
    "Sfin; Sq; NP": "know/knew/known remember forget/forgot/forgotten",
    "Sq; NP; NP Sq; NP Sinf": "ask",
    "NP Sfin; NP Sq; NP Sinf; NP NP": "tell/told/told",
    "NP; Sinf; NP Sinf": "want need expect",
    "Sinf": "try decide refuse",
    "NP Sinf": "persuade",
    "Sinf; AP": "seem",
    "AP; at": "look",
    "NP up; NP": "pick clean",
    "NP up; NP; up; -": "wake/woke/woken",
    "up; -": "stand/stood/stood grow/grew/grown",
    "NP off; NP on": "turn",
    "NP; NP away; NP off": "take/took/taken",
}
FUNCTION_WORDS = """
I:N:pro 1sg nom|me:N:pro 1sg acc|you:N:pro 2sg 2pl|he:N:pro sg nom|him:N:pro sg acc|she:N:pro sg nom|her:N:pro sg acc
it:N:pro sg|we:N:pro pl nom|us:N:pro pl acc|they:N:pro pl nom|them:N:pro pl acc|this:N:pro sg|that:N:pro sg
these:N:pro pl|those:N:pro pl
who:N:pro sg wh|whom:N:pro acc wh|what:N:pro sg wh|which:N:pro wh|which:Det:wh|what:Det:wh|whose:Det:wh
the:Det:|a:Det:sg|an:Det:sg|this:Det:sg|that:Det:sg|these:Det:pl|those:Det:pl|every:Det:sg|some:Det:|no:Det:|many:Det:class=quantity pl|much:Det:class=quantity sg
my:Det:|your:Det:|his:Det:|her:Det:|its:Det:|our:Det:|their:Det:|two:N:num pl|three:N:num pl
in:P:|on:P:|with:P:|near:P:|under:P:|behind:P:|from:P:|for:P:|at:P:|past:P:|to:P:goal|by:P:agent|of:P:of
up:Prt:|off:Prt:|on:Prt:|away:Prt:|that:C:|whether:C:q|if:C:q, sub|because:C:sub|and:Conj:|or:Conj:or|but:Conj:but|'s:Poss:|':Poss:
there:N:pro nom expletive|himself:N:pro sg acc|herself:N:pro sg acc|myself:N:pro sg acc|yourself:N:pro sg acc
not:Neg:|never:Adv:neg|rarely:Adv:neg|seldom:Adv:neg|often:Adv:freq|always:Adv:freq|sometimes:Adv:freq
today:Adv:time|yesterday:Adv:time|tomorrow:Adv:time|now:Adv:time|here:Adv:place|there:Adv:place|very:Adv:deg
quickly:Adv:|slowly:Adv:|quietly:Adv:|where:Adv:place wh|when:Adv:wh|why:Adv:wh|how:Adv:wh
will:Aux:modal fin|would:Aux:modal fin|can:Aux:modal fin|could:Aux:modal fin|should:Aux:modal fin|may:Aux:modal fin
might:Aux:modal fin|must:Aux:modal fin|'ll:Aux:modal fin|'d:Aux:modal fin|won't:Aux:modal fin|wouldn't:Aux:modal fin
can't:Aux:modal fin|cannot:Aux:modal fin|couldn't:Aux:modal fin|shouldn't:Aux:modal fin
do:Aux:do fin non3sg|does:Aux:do fin sg|did:Aux:do fin|don't:Aux:do fin non3sg|doesn't:Aux:do fin sg|didn't:Aux:do fin
have:Aux:have fin non3sg, have bare|has:Aux:have fin sg|had:Aux:have fin|'ve:Aux:have fin non3sg
haven't:Aux:have fin non3sg|hasn't:Aux:have fin sg|hadn't:Aux:have fin|'s:Aux:be fin sg, have fin sg
am:Aux:be fin 1sg|'m:Aux:be fin 1sg|is:Aux:be fin sg|isn't:Aux:be fin sg|are:Aux:be fin pl 2sg|'re:Aux:be fin pl 2sg
aren't:Aux:be fin pl 2sg|was:Aux:be fin 1sg sg|wasn't:Aux:be fin 1sg sg|were:Aux:be fin pl 2sg|weren't:Aux:be fin pl 2sg
be:Aux:be bare|been:Aux:be en|being:Aux:be ing|to:Aux:to inf
"""
# Function words that the generator never uses, listed so that users' English corpora have them.
MORE_WORDS = {
    "P:": """about above across after against along among around before below beside between down during inside
        into off onto out outside over through towards until up upon without""",
    "Prt:": "around back down in out over together",
    "C:sub": "after although before since so unless until while",
    "Det:": "any enough more most",
    "Det:sg": "another each either neither",
    "Det:pl": "few several",
    "Det:pre": "all",
    "Det:pre pl": "both",
    "N:pro": "mine yours his hers ours theirs",
    "N:class=quantity": "all any none more some",
    "N:class=quantity sg": "another",
    "N:class=quantity pl": "both",
    "N:class=indefinite sg": """anyone anything anybody everyone everything everybody nobody nothing someone
        something somebody""",
    "N:pro acc": "itself ourselves themselves",
    "N:num sg": "one",
    "N:num pl": "four five six seven eight nine ten",
    "Adv:class=medial": "almost already also even ever just only probably really still",
    "Adv:final": "again already too well yet",
    "Adv:class=initial": "maybe perhaps so",
    "Adv:deg": "quite rather so too",
    "Adv:time": "soon then",
    "Adv:place": "anywhere everywhere inside outside somewhere",
    "Aux:modal fin": "shall mustn't",
    "Intj:": "ah alright hello hi no oh okay please well yeah yes",
}
# Frames that only the sentence patterns of `parsifal_patterns` use.
MORE_FRAMES = {
    "Sinf": "have go like love forget remember ask",
    "Sing": "like love remember try",
    "NP Sinf": "believe",
    "NP Sbare": "see hear watch make help let",
    "NP Sing": "see hear watch",
    "NP AP": "make paint",
    "Sfin to": "say",
    "away; back; out": "run go come walk",
    "to; back to": "run go come walk",
    "to": "talk write sing",
    "NP to": "take carry",
    "in": "go come",
    "NP": "sell",
    "down": "sit fall go come",
    "NP away": "put throw give",
    "NP down": "put",
    "NP back": "put give bring send take",
    "Sfin; Sinf": "happy sad",
}
_DOUBLING = {"let", "run", "swim", "sit", "hit", "hug", "put", "forget"}


def forms(verb):
    base, *irregular = verb.split("/")
    consonant_y = base.endswith("y") and base[-2] not in "aeiou"
    past = base[:-1] + "ied" if consonant_y else base.removesuffix("e") + "ed"
    third = (
        base[:-1] + "ies" if consonant_y else base + ("es" if base.endswith(("s", "sh", "ch", "o")) else "s")
    )
    stem = base + base[-1] if base in _DOUBLING else base if base == "see" else base.removesuffix("e")
    past, participle = irregular or (past, past)
    return {"bare": base, "sg": third, "past": past, "en": participle, "ing": stem + "ing"}


def plural(noun):
    return noun.partition("/")[2] or noun + "s"


def written(words, force):
    """Join words as a sentence is written, with a capital and its final punctuation."""
    text = " ".join(words).replace(" '", "'").replace(" ,", ",")
    return text[0].upper() + text[1:] + force


def read_entries(text):
    """Read rows such as `kiss:V:bare:NP`, with bars or line breaks between them."""
    return tuple(Entry(*row.split(":")) for row in text.strip().replace("\n", "|").split("|"))


def labelled(text):
    """Read lines such as `label: first|second` as pairs. An indented line continues the one before."""
    lines = (line.split(": ", 1) for line in text.strip().replace("\n ", "|").split("\n"))
    return [(label, each) for label, row in lines for each in row.split("|")]


def _with_more(word, frames):
    more = [each for each, words in MORE_FRAMES.items() if word in words.split()]
    return "; ".join(filter(None, [frames, *more]))


def lexicon():
    entries = [Entry(name, "N", "name sg") for name in NAMES]
    for noun in PEOPLE + THINGS + PLACES:
        entries += [Entry(noun.split("/")[0], "N", "sg"), Entry(plural(noun), "N", "pl")]
    entries += [Entry(noun, "N", "mass sg") for noun in MASS] + [
        Entry(each, "Adj", "", _with_more(each, "")) for each in ADJECTIVES
    ]
    have = {"bare": "have", "sg": "has", "past": "had", "en": "had", "ing": "having"}
    paradigms = [(frames, forms(verb)) for frames, verbs in VERBS.items() for verb in verbs.split()]
    for frames, form in [*paradigms, ("NP", have), ("NP", forms("do/did/done")), ("", forms("let/let/let"))]:
        uses = {"bare": "bare, fin non3sg", "sg": "fin sg", "past": "fin", "ing": "ing"}
        uses["en"] = "en, pass" if "NP" in frames else "en"
        frames = _with_more(form["bare"], frames)
        for word in dict.fromkeys(form.values()):
            features = ", ".join(uses[use] for use in form if form[use] == word)
            first = word == form["bare"]
            entries.append(Entry(word, "V", features, frames * first, "" if first else form["bare"]))
    # These have the frame only in the passive, so they need a lemma of their own.
    entries += [Entry(word, "V", "pass", "NP Sinf", f"be-{word}") for word in ("said", "thought", "known")]
    more = [Entry(word, *kind.split(":")) for kind, words in MORE_WORDS.items() for word in words.split()]
    return (*entries, *read_entries(FUNCTION_WORDS), *more)


def _taking(frame):
    return [
        forms(verb)
        for frames, verbs in VERBS.items()
        if frame in frames.split("; ")
        for verb in verbs.split()
    ]


_BY_FRAME = {frame: _taking(frame) for frames in VERBS for frame in frames.split("; ")}
_CLITICS = {"will": "'ll", "would": "'d", "is": "'s", "are": "'re", "am": "'m", "have": "'ve", "has": "'s"}
_NEGATED = {"will": "won't", "can": "can't", "am": "", "may": "", "might": "", "must": ""}
_SIMPLE = ["-", "-", "NP", "NP", "NP", "NP"]
_ANY = [*_SIMPLE, "NP NP", "NP to", "copula", "NP PP"]
_CLAUSAL = {"finite complement": ["Sfin", "Sfin", "NP Sfin"], "infinitive": ["Sinf", "NP Sinf"]}
_CLAUSAL["embedded question"] = ["Sq", "Sq", "NP Sq"]

CONSTRUCTIONS = [
    *("declarative", "auxiliaries", "negation", "dative", "prepositional phrase", "adverb", "imperative"),
    *(
        "inversion",
        "passive",
        "wh-question",
        "wh-question with passive",
        "long-distance wh",
        "negative preposing",
    ),
    *("finite complement", "infinitive", "embedded question", "relative clause", "adverbial clause"),
    *("copula", "possessive", "particle", "contraction", "coordination"),
]


class English:
    def __init__(self, seed):
        self.random = random.Random(seed)
        self.pick = self.random.choice
        self.due = set()  # constructions that the sentence must still show

    def chance(self, share, construction=""):
        """Say yes with the probability `share`, or for certain if that supplies a construction still due."""
        if construction in self.due:
            self.due.remove(construction)
            return True
        return self.random.random() < share

    def common(self, nouns):
        noun, many = self.pick(nouns), self.chance(0.3)
        det = self.pick(
            ["the"] * 5
            + "my your his her our their some".split()
            + (
                ["these", "those", "", "", "two", "the three", "many"]
                if many
                else ["a", "a", "a", "this", "that", "every"]
            )
        )
        words = [self.pick(ADJECTIVES) for _ in range(self.pick([0] * 9 + [1, 1, 1, 2]))]
        words[1:1] = ["and"] * (len(words) == 2 and self.chance(0.15))
        words = (
            ["very"] * (bool(words) and self.chance(0.1))
            + words
            + [plural(noun) if many else noun.split("/")[0]]
        )
        return [
            *("an" if det == "a" and words[0][0] in "aeiou" else det).split(),
            *words,
        ], "pl" if many else "sg"

    def noun_phrase(self, subject, depth, nouns=None):
        nouns = nouns or (PEOPLE if subject else PEOPLE + THINGS)
        if depth < 2 and self.chance(0.03, "possessive"):
            owner = [self.pick(NAMES)] if self.chance(0.5) else ["the", self.pick(PEOPLE).split("/")[0]]
            if self.chance(0.1):
                return [
                    "the",
                    self.pick(["boys", "girls", "dogs"]),
                    "'",
                    self.pick(nouns).split("/")[0],
                ], "sg"
            owner += ["'s", self.pick(PEOPLE).split("/")[0]] * self.chance(0.1)
            return [
                *owner,
                "'s",
                *[self.pick(ADJECTIVES)] * self.chance(0.2),
                self.pick(nouns).split("/")[0],
            ], "sg"
        if depth == 0 and self.chance(0.015, "NP coordination"):
            first, second = ([self.pick(NAMES)] if self.chance(0.5) else self.common(nouns)[0] for _ in "12")
            if self.chance(0.25):
                first = [self.pick(["he", "she", "you"] if subject else ["him", "her", "you"])]
                second = [self.pick(["I" if subject else "me", *NAMES[:2]])]
            return [*first, "and" if subject else self.pick(["and", "and", "or"]), *second], "pl"
        if (
            depth == 0
            and "relative clause" in self.due
            and self.chance(0.6)
            and self.chance(0, "relative clause")
        ):
            words, number = self.common(nouns)
            return words + self.relative(number), number
        if depth == 0 and subject and self.chance(0.03, "PP in subject"):
            words, number = self.common(nouns)
            return words + self.adjunct(), number
        draw = self.random.random()
        if draw > 0.985 and depth < 2:
            return ["the", self.pick(["picture", "friend", "king"]), "of", *self.common(PEOPLE)[0]], "sg"
        if draw < 0.33:
            return [self.pick(NAMES)], "sg"
        if draw < 0.53:
            pronouns = [
                "I me 1sg",
                "you you pl",
                "he him sg",
                "she her sg",
                "it it sg",
                "we us pl",
                "they them pl",
            ]
            nom, acc, number = self.pick(
                [*pronouns, *pronouns, "that that sg", "someone something sg"]
            ).split()
            return [nom if subject else acc], number
        if draw < 0.56 and not subject:
            return [*self.pick([[], ["the"], ["some"]]), self.pick(MASS)], "sg"
        return self.common(nouns)

    def object(self, depth, heavy=False):
        while True:
            words, _ = self.noun_phrase(False, depth)
            if not heavy or len(words) > 1:
                return words

    def adjunct(self):
        if self.chance(0.3):
            return [self.pick(["with", "with", "for"]), *self.noun_phrase(False, 2)[0]]
        return [self.pick(["in", "in", "near", "behind", "at", "on", "under"]), *self.common(PLACES)[0]]

    def relative(self, number):
        word = self.pick(["who", "that", "that", "which"])
        if self.chance(0.08):
            return [
                word,
                self.pick(NAMES),
                self.pick(["said", "thinks"]),
                *self.finite_complement(2, gap=True),
            ]
        if self.chance(0.55):
            return [word, *self.predicate(number, 1, passive=self.chance(0.15))]
        subject, number = self.noun_phrase(True, 2)
        return (
            [word] * (subject[0] in ("that", "someone") or self.chance(0.8))
            + subject
            + self.predicate(number, 1, gap=True)
        )

    def complements(self, frame, depth, gap, passive):
        """Fill a frame. In a frame, `to!` is a “to” that is stranded if there is a gap."""
        parts = frame.split()
        if passive:
            parts.remove("NP")
        words = []
        for at, part in enumerate(parts):
            last = gap and at == len(parts) - 1
            if part == "NP":
                words += (
                    []
                    if gap and (last or (parts[-1] != "NP" and parts[-1] not in ("to!", "Sinf")))
                    else (
                        self.object(
                            depth + (len(parts) > 1 and at == 0), heavy=frame == "NP NP" and (at or passive)
                        )
                    )
                )
            elif part in ("to", "at", "to!"):
                words += [
                    part.strip("!"),
                    *([] if last and (part == "to!" or len(parts) == 1) else self.object(2)),
                ]
            elif part == "PP":
                words += [self.pick(["in", "on", "under"]), *self.common(PLACES)[0]]
            elif part == "AP":
                words += self.adjective()
            elif part == "Sfin":
                words += self.finite_complement(depth + 1, gap)
            elif part == "Sinf":
                words += [
                    "to",
                    *self.verb_phrase(
                        "bare", "", depth + 1, self.auxiliaries(0.06), gap, not gap and self.chance(0.1)
                    ),
                ]
            elif part == "Sq":
                words += self.embedded_question(depth + 1)
            elif part != "-":  # a particle, which may come before a full noun phrase
                early = len(words) > 1 and self.chance(0.5)
                words = [part, *words] if early else [*words, part]
        return words

    def adjective(self):
        words = ["very"] * self.chance(0.2) + [self.pick(ADJECTIVES)]
        return words + ["and", self.pick(ADJECTIVES)] * self.chance(0.1)

    def finite_complement(self, depth, gap):
        if gap and self.chance(0.3):
            return self.predicate("sg", depth, passive=self.chance(0.2))
        subject, number = self.noun_phrase(True, depth)
        that = ["that"] * self.chance(0.6)
        return that + subject + self.predicate(number, depth, gap=gap, passive=not gap and self.chance(0.15))

    def embedded_question(self, depth):
        subject, number = self.noun_phrase(True, depth)
        draw = self.random.random()
        if draw < 0.4:
            return [
                self.pick(["whether", "if", "whether", "why", "where", "when"]),
                *subject,
                *self.predicate(number, depth),
            ]
        if draw < 0.55:
            return ["who", *self.predicate("sg", depth, passive=self.chance(0.2))]
        if draw < 0.67:
            return [*self.wh_phrase(), "to", *self.verb_phrase("bare", "", depth, [], gap=True)]
        return self.wh_phrase() + subject + self.predicate(number, depth, gap=True)

    def wh_phrase(self, nouns=PEOPLE + THINGS):
        return [self.pick(["who", "what"])] if self.chance(0.7) else ["which", self.pick(nouns).split("/")[0]]

    def auxiliaries(self, share):
        return [each for each in ("have", "prog") if self.chance(share)]

    def frame(self, depth, gap, passive):
        for construction, frames in _CLAUSAL.items():
            allowed = not passive and not (gap and construction == "embedded question")
            if allowed and depth < 2 and self.chance(0.015, construction):
                return self.pick(frames[:2] if gap else frames)
        if self.chance(0.02, "particle") and not (gap and passive):
            return self.pick(["NP up", "NP up", "NP off", "NP away", "NP up" if gap or passive else "up"])
        if gap and passive:
            return self.pick(["NP NP", "NP to!", "NP by"])
        if self.chance(0, "dative"):
            return self.pick(["NP NP", "NP to"])
        if gap:
            return self.pick(["NP"] * 8 + ["NP NP", "NP to", "NP to!", "NP to!", "NP PP", "at", "- with"])
        if passive:
            return self.pick(["NP"] * 7 + ["NP NP", "NP to", "NP to", "NP PP", "NP Sinf"])
        return "copula" if self.chance(0, "copula") else self.pick(_ANY * 3 + ["AP", "at"])

    def verb_phrase(self, form, number, depth, chain, gap=False, passive=False, support=False, between=()):
        """`chain` lists auxiliaries; `support` asks for one in any case; `between` follows the first."""
        frame = self.frame(depth, gap, passive)
        chain = [each for each in chain if each != "prog" or frame != "copula"] + ["pass"] * passive
        if not chain and support and frame != "copula":
            chain = ["do"]
        words = []
        for each in chain + ["copula"] * (frame == "copula"):
            words.append(self.auxiliary(each, form, number))
            form = {"have": "en", "prog": "ing", "pass": "en"}.get(each, "bare")
        words[1:1] = between
        if frame == "copula":
            named = self.common(PEOPLE + THINGS)[0] if self.chance(0.8) else [self.pick(NAMES)]
            return words + self.pick(
                [self.adjective(), self.adjective(), named, self.adjunct(), [self.pick(["here", "there"])]]
            )
        stranded = [frame.split()[1]] if frame in ("NP by", "- with") else []
        frame = frame.split()[0] if stranded else frame
        verb = self.pick(_BY_FRAME[frame.strip("!")])
        if form == "fin":
            form = "past" if self.chance(0.7) else "sg" if number == "sg" else "bare"
        words += [verb[form], *self.complements(frame, depth, gap and not stranded, passive), *stranded]
        if stranded or "S" in frame:
            return words
        if passive and self.chance(0.5):
            words += ["by", *self.noun_phrase(False, 2, PEOPLE)[0]]
        if self.chance(0.07, "prepositional phrase"):
            words += self.adjunct()
        if self.chance(0.06, "late adverb"):
            words.append(self.pick(["today", "today", "yesterday", "now", "here", "quickly", "quietly"]))
            words += self.adjunct() * self.chance(0.1)
        return words

    def auxiliary(self, kind, form, number):
        past = self.chance(0.5)
        if kind == "modal":
            return self.pick(
                ["will", "will", "can", "can", "could", "should", "would", "must", "may", "might"]
            )
        if kind == "do":
            return "did" if past or self.chance(0.3) else "does" if number == "sg" else "do"
        if kind == "have":
            return (
                "have"
                if form == "bare"
                else "had"
                if past and self.chance(0.5)
                else "has"
                if number == "sg"
                else "have"
            )
        if form != "fin":
            return {"bare": "be", "en": "been", "ing": "being"}[form]
        return (
            ("were" if number == "pl" else "was") if past else {"sg": "is", "pl": "are", "1sg": "am"}[number]
        )

    def predicate(self, number, depth, gap=False, passive=False, support=False, plain=False):
        rich = self.chance(0, "auxiliaries")
        chain = ["modal"] * self.chance(0.6 if rich else 0.22) + self.auxiliaries(0.55 if rich else 0.13)
        chain = chain or ["have"] * rich
        negative = not plain and self.chance(0.07, "negation")
        adverb = [self.pick(["never", "often", "always", "rarely"])] * (
            not plain and self.chance(0.04, "early adverb")
        )
        words = self.verb_phrase(
            "fin",
            number,
            depth,
            chain,
            gap,
            passive,
            support or negative or self.chance(0.02),
            ["not"] if negative else adverb,
        )
        if negative and self.chance(0.4, "n't") and (short := _NEGATED.get(words[0], words[0] + "n't")):
            words[:2] = [short]
        return words

    def statement(self, depth=0, passive=False):
        subject, number = self.noun_phrase(True, depth)
        words = self.predicate(number, depth, passive=passive, support="clitic" in self.due)
        if (
            words[0] in _CLITICS
            and len(subject) == 1
            and subject[0].lower() in "i you he she it we they".split()
        ):
            words[0] = _CLITICS[words[0]] if self.chance(0.15, "clitic") else words[0]
        elif words[0] in ("is", "has") and self.chance(0.04, "clitic"):
            words[0] = "'s"
        return subject + words

    def inverted(self, gap=False, passive=False, plain=False):
        subject, number = self.noun_phrase(True, 0)
        first, *rest = self.predicate(number, 0, gap, passive, support=True, plain=plain)
        return [first, *subject, *rest]

    def wh_question(self):
        draw = self.random.random()
        if draw < 0.2:
            return self.wh_phrase(PEOPLE) + self.predicate("sg", 0)
        if draw < 0.38:
            return [self.pick(["where", "when", "why", "how"]), *self.inverted(passive=self.chance(0.1))]
        if draw < 0.48:
            subject, number = self.noun_phrase(True, 1)
            return [
                self.pick(["where", "where", "who", "what"]),
                self.auxiliary("copula", "fin", number),
                *subject,
            ]
        if draw < 0.5:
            return [self.pick(["with", "for"]), "whom", *self.inverted()]
        if draw < 0.54:
            subject, _ = self.noun_phrase(True, 1)
            verb = self.pick(_BY_FRAME["NP to"])["bare"]
            return ["to", "whom", self.pick(["did", "will"]), *subject, verb, *self.object(1)]
        return self.wh_phrase() + self.inverted(gap=True)

    def coordination(self):
        draw = self.random.random()
        if draw < 0.4:
            self.due.add("NP coordination")
            return self.statement()
        if draw < 0.7:
            return [*self.statement(1), self.pick(["and", "but"]), *self.statement(1)]
        subject, number = self.noun_phrase(True, 1)
        if draw < 0.85:
            return [*subject, *self.predicate(number, 2), "and", *self.predicate(number, 2)]
        first, second = (self.verb_phrase("bare", "", 2, []) for _ in "12")
        return [*subject, self.auxiliary("modal", "fin", number), *first, self.pick(["and", "or"]), *second]

    def words(self, construction):
        self.due = {construction}
        if construction == "imperative":
            opening = self.pick([[]] * 5 + [["do", "not"], ["don't"], ["never"]])
            self.due = {"copula"} if self.chance(0.12) else set()
            return opening + self.verb_phrase("bare", "", 0, []), self.pick("!!.")
        if construction == "inversion":
            self.due = {"relative clause"} if self.chance(0.15) else set()
            opening = [self.pick(["today", "now"])] * self.chance(0.04)
            return opening + self.inverted(passive=self.chance(0.15)), "?"
        if construction == "wh-question":
            return self.wh_question(), "?"
        if construction == "wh-question with passive":
            subject = self.chance(0.4)
            return self.wh_phrase() + (
                self.predicate("sg", 0, passive=True) if subject else self.inverted(True, True)
            ), "?"
        if construction == "long-distance wh" and self.chance(0.08):
            rest = ["to", self.pick(_BY_FRAME["NP"])["bare"], *self.object(2)]
            return [
                "who",
                self.pick(["did", "does"]),
                self.pick(NAMES),
                self.pick(["want", "expect"]),
                *rest,
            ], "?"
        if construction == "copula" and self.chance(0.1):
            words = [
                "there",
                self.pick(["is", "was"]),
                "a",
                self.pick(["dog", "cat", "book"]),
                *self.adjunct(),
            ]
            return ([words[1], words[0], *words[2:]], "?") if self.chance(0.3) else (words, ".")
        if construction == "contraction" and self.chance(0.12):
            words = [self.pick(["who", "what"]), *self.inverted(gap=True)]
            return [words[0], _CLITICS.get(words[1], words[1]), *words[2:]], "?"
        if construction == "long-distance wh":
            self.due = {self.pick(["finite complement", "finite complement", "infinitive"])}
            return self.wh_phrase() + self.inverted(gap=True), "?"
        if construction == "negative preposing":
            self.due = set()
            return [
                self.pick(["never", "rarely", "never", "seldom"]),
                *self.inverted(passive=self.chance(0.1), plain=True),
            ], "."
        if construction == "adverbial clause":
            clause = [self.pick(["because", "if", "when"]), *self.statement(2)]
            return self.statement(2) + clause if self.chance(0.7) else [*clause, ",", *self.statement(2)], "."
        if construction == "adverb":
            return self.with_adverb(), "."
        if construction == "coordination":
            return self.coordination(), "."
        if construction == "contraction":
            self.due = self.pick([{"clitic"}, {"clitic"}, {"negation", "n't"}])
        elif construction == "prepositional phrase" and self.chance(0.4):
            self.due = {"PP in subject"}
        if construction in (
            "copula",
            "possessive",
            "particle",
            "dative",
            "negation",
            *_CLAUSAL,
        ) and self.chance(0.15):
            return self.inverted(), "?"
        return self.statement(passive=construction == "passive"), "."

    def with_adverb(self):
        draw = self.random.random()
        if draw < 0.3:
            opening = (
                [self.pick(["today", "yesterday", "now", "sometimes"])] if draw < 0.22 else self.adjunct()
            )
            return opening + self.statement()
        if draw < 0.6:
            subject, number = self.noun_phrase(True, 0)
            rest = self.verb_phrase("fin", number, 0, [])
            adverb = self.pick(["never", "rarely", "often", "always", "quickly"])
            return (
                [*subject, adverb, *rest]
                if rest[0] not in ("is", "are", "am", "was", "were")
                else subject + rest
            )
        self.due = {"late adverb"}
        return self.statement()

    def sentence(self, construction=None, longest=14):
        construction = construction or self.pick([*CONSTRUCTIONS, "declarative", "wh-question", "inversion"])
        while True:
            words, force = self.words(construction)
            if (
                len(words) <= longest
                and not self.due - {"declarative", construction}
                and not (construction in self.due and construction in _SHOWN)
            ):
                return Sentence(written(words, force), construction)


# Constructions that are drawn inside a clause, and so may fail to turn up.
_SHOWN = {"relative clause", "possessive", "particle", "dative", "copula", "prepositional phrase", *_CLAUSAL}


def sentences(count, seed, avoid=()):
    english, found = English(seed), {}
    avoided = {each.text for each in avoid}
    while len(found) < count:
        sentence = english.sentence(longest=english.pick([6, 9, 14]))
        if sentence.text not in avoided:
            found[sentence.text] = sentence
    return list(found.values())
