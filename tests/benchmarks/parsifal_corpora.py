"""Lparsifal on real corpora: `python -m tests.benchmarks.parsifal_corpora [ROW]... [--learner 1981|none]`.

It reads the folder in $WORKBENCH_CORPORA. `--debug` uses the development data in place of the held-out data.
"""

import random
import re
import statistics
from collections import defaultdict

from msgspec.structs import replace

from tests.benchmarks.parsifal import NO_LEARNER, SYNTAX, Bench, main
from tests.benchmarks.parsifal_baselines import Bigrams, heads_are_last, heads_by_rule
from tools import parsifal_english as english
from workbench.core.parsifal.analysis.scoring import score_pairs, score_treebank
from workbench.core.parsifal.document import ParsifalDocument
from workbench.core.parsifal.grammar.lexicon import OPEN_CLASSES
from workbench.core.parsifal.grammar.sentences import MinimalPair, Sentence, tagged_words
from workbench.formats import corpus

CHILDREN = ("adam", "abe", "emma", "laura", "lily", "naima", "roman", "thomas", "violet")
_DEVELOPMENT, _HELD_OUT = ("abe", "naima"), ("laura", "roman")
_LANGUAGES = {"German": "de_gsd", "Spanish": "es_gsd", "Japanese": "ja_gsd", "Turkish": "tr_atis"}
_FEWEST_WORDS = 3  # in a clause


def speech_to(*children):
    """The adults' utterances, with their tags and trees."""
    found = []
    for child in children:
        if child == "adam":
            read = corpus(SYNTAX / "childes/Adam_Brown_eud_gold.conllu")
            found += read.sentences(set(read.speakers) - {"Target_Child", "Playmate"})
        else:
            found += corpus(SYNTAX / f"childes/{child}-adults.conllu").sentences()
    return found


def hearing(sentences, lexicon=()):
    return ParsifalDocument(lexicon=lexicon, training=tuple(replace(each, tokens=()) for each in sentences))


def _is_clause(sentence):
    return sentence.tags.count("|") + 1 >= _FEWEST_WORDS and re.search(r"(^|\|)(V|Aux);", sentence.tags)


def _shuffled(sentence, shuffler):
    """The same words and tags in another order, with the same final punctuation."""
    tags = sentence.tags.split("|")
    words = [each for each in sentence.text.split() if each != ","]
    pairs = original = list(zip(words, tags, strict=False))
    while pairs == original and len(set(original)) > 1:
        pairs = shuffler.sample(original, len(original))
    return Sentence(
        " ".join([word for word, _ in pairs] + words[len(tags) :]), tags="|".join(tag for _, tag in pairs)
    )


def _show_rules(title, training, test):
    head_last = heads_are_last(training)
    right = [
        token.head == head
        for each in test
        for token, head in zip(
            each.tokens, heads_by_rule([token.upos for token in each.tokens], head_last), strict=True
        )
        if token.upos != "PUNCT"
    ]
    print(f"{title}, rules on tags: % heads {100 * statistics.mean(right):.2f}")


class Corpora(Bench):
    @property
    def _unseen(self):
        return _DEVELOPMENT if self.debug else _HELD_OUT

    @property
    def _others(self):
        return [each for each in CHILDREN if each not in _HELD_OUT + self._unseen]

    def _on_trees(self, document, seed, test):
        document = self.learned(document, seed)
        score = score_treebank(document.analyst(), test)
        parser = self.trained(document, seed) if self.learner == NO_LEARNER else document.parser()
        shuffler = random.Random(seed)
        return {
            "% heads": 100 * score.heads.value,
            "% with relations": 100 * score.labelled.value,
            "% accepted": self.share(parser, test),
            "% shuffles": self.share(parser, [_shuffled(each, shuffler) for each in test], False),
        }

    def children(self):
        speech = speech_to(*self._unseen)
        test = list(filter(_is_clause, speech))
        _show_rules(f"{len(test)} clauses", speech_to("adam"), test)
        for children in (["adam"], self._others):
            document = hearing(speech_to(*children))
            title = f"{len(test)} clauses, after {len(document.training)} utterances to {', '.join(children)}"
            self.show(title, (self._on_trees(document, seed, test) for seed in self.seeds))
        rest = [each for each in speech if each.tags and not _is_clause(each)]
        _show_rules(f"{len(rest)} other utterances", speech_to("adam"), rest)
        self.show("the same", (self._on_trees(document, seed, rest) for seed in self.seeds))

    def languages(self):
        """Train on the first half of each treebank and test on the second, or in development on the first."""
        for name, file in _LANGUAGES.items():
            sentences = corpus(SYNTAX / f"ud/{file}-dev.conllu").to_parse()
            training, test = sentences[: len(sentences) // 2], sentences[len(sentences) // 2 :]
            if self.debug:
                training, test = training[::2], training[1::2]
            title = f"{name} ({len(training)} training, {len(test)} test)"
            _show_rules(title, training, test)
            self.show(title, (self._on_trees(hearing(training), seed, test) for seed in self.seeds))

    def zorro(self):
        """Each paradigm's first half is for development, and its second is held out."""
        paradigms = defaultdict(list)
        for line in (SYNTAX / "zorro.tsv").read_text("utf-8").splitlines()[1:]:
            phenomenon, good, bad = line.split("\t")
            paradigms[phenomenon].append(MinimalPair(good, bad, phenomenon))
        halves = ((each[: len(each) // 2], each[len(each) // 2 :]) for each in paradigms.values())
        pairs = [pair for first, second in halves for pair in (first if self.debug else second)]
        document = hearing(speech_to(*CHILDREN))
        bigrams = Bigrams(each.text for each in document.training)
        margins = (bigrams.score(each.good) - bigrams.score(each.bad) for each in pairs)
        right = statistics.mean((each > 0) + (each == 0) / 2 for each in margins)
        print(f"{len(pairs)} pairs, bigrams: % right {100 * right:.2f}")
        scores = [score_pairs(self.learned(document, seed).analyst(), pairs) for seed in self.seeds]
        title = f"{len(pairs)} pairs, after {len(document.training)} utterances"
        self.show(title, ({"% right": 100 * each.accuracy.value} for each in scores))
        for name in paradigms:
            self.show(f"  {name}", ({"% right": 100 * each.by_phenomenon[name].value} for each in scores))

    def categories(self):
        """Learn from plain text and the lexicon of `english`. The tags say which guesses are right."""
        speech, lexicon = speech_to(*self._unseen), english.lexicon()
        listed, tagged = {each.word.lower() for each in lexicon}, defaultdict(set)
        for word, (category, *_) in (each for sentence in speech for each in tagged_words(sentence)):
            tagged[word.lower()].add(category)
        new = {word: tags for word, tags in tagged.items() if word not in listed and tags & set(OPEN_CLASSES)}
        nouns = statistics.mean("N" in tags for tags in new.values())
        print(f"{len(new)} new content words, all taken for nouns: % right {100 * nouns:.2f}")
        document, runs = hearing((Sentence(each.text) for each in speech), lexicon), []
        clauses = [replace(each, tags="") for each in speech if _is_clause(each)]
        for seed in self.seeds:
            analyst = self.learned(document, seed).analyst()
            entries, guesser, right = analyst.parser.lexicon.entries, analyst.parser.guesser, []
            for word, tags in new.items():
                given = entries.get(word) or [
                    min(guesser.guesses(word, True), key=lambda each: each.cost).entry
                ]
                right.append(statistics.mean(each in tags for each in {entry.category for entry in given}))
            heads = score_treebank(analyst, clauses).heads.value
            runs.append({"% right": 100 * statistics.mean(right), "% heads": 100 * heads})
        self.show(f"after {len(document.training)} utterances", runs)


if __name__ == "__main__":
    main(Corpora, ("children", "languages", "zorro", "categories"), __doc__)
