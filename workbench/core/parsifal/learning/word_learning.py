"""Learning words: categories from X-bar position or from corpus tags, and frames from use."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from msgspec.structs import replace

from workbench.core.parsifal.grammar.features import Cell, Frame, read_frames, write_frames
from workbench.core.parsifal.grammar.lexicon import OPEN_CLASSES, Entry, spelling
from workbench.core.parsifal.grammar.nodes import Move
from workbench.core.parsifal.grammar.sentences import Sentence, split_words, tagged_words
from workbench.core.parsifal.grammar.unknown_words import Hypotheses
from workbench.core.parsifal.learning.agreement import narrowed
from workbench.core.parsifal.learning.categories import categories
from workbench.core.parsifal.learning.distribution import Word, kind_of
from workbench.core.parsifal.parser.parsing import Parser
from workbench.core.parsifal.parser.trees import Tree, frames_in, tree_of

_MINORITY_READING = 0.6  # the cost of a guess that a rival guess has outnumbered
_DOUBTFUL = 0.3  # A guess is withdrawn if the word's neighbours make it less likely than this.

# How many sentences it takes to believe something.
_CONFIRMED = 3  # A guess with fewer is tentative.
_FOR_NEW_USE, _FOR_FUNCTION_WORD = 2, 3
_FAMILIAR = 15  # For each so many sentences that a verb has been in, a new use of it needs one more.
_MOST_FAMILIAR = 10 * _FAMILIAR
_OUTNUMBERED = 3  # how many times commoner a rival must be to make a guess the minority reading
_OUSTED = 8  # how many times commoner a rival must be for a tentative guess to be withdrawn
_MOST_COUNTED = 200  # for one guess
_SETTLED = 25  # uses without a new frame, after which a verb is taken to have no others
_SLIP = 25  # A tag on fewer than one in so many of a word's uses is taken for the tagger's slip.


class Heard(NamedTuple):
    """A training sentence, split into words and looked up in the lexicon."""

    text: str
    words: list[str]
    cells: list[Cell]  # narrowed by the tags, if there are any
    tagged: bool


class WordLearner:
    """Adds entries to a parser's lexicon and withdraws them, and keeps a journal of the changes."""

    def __init__(self, parser: Parser, learned: Iterable[Entry]) -> None:
        self._parser = parser
        self._lexicon = parser.lexicon
        self.learned = dict.fromkeys(learned)
        self._journal: list[tuple[Entry, bool]] = []
        self._guessed: dict[tuple[str, str, str], set[int]] = {}  # the sentences behind each guess
        self._unrefined: dict[Entry, Entry] = {}  # each entry as it was before counts gave it more features
        self._unknown: set[str] = set()  # words that had no reading when they were heard
        self._tags: dict[str, Counter[str]] = defaultdict(Counter)  # how often each word had each category
        self._proposed: dict[object, set[int]] = defaultdict(set)  # the sentences behind each new use
        self._heard: dict[str, set[int]] = defaultdict(set)  # the sentences that each verb has been in
        self._frames: dict[str, dict[Frame, set[int]]] = defaultdict(dict)  # by verb and frame
        self._since_new_frame: dict[str, set[int]] = defaultdict(set)  # by verb

    def take_journal(self) -> tuple[tuple[Entry, bool], ...]:
        journal, self._journal = tuple(self._journal), []
        return journal

    @property
    def changed(self) -> bool:
        """Whether the present sentence has changed the lexicon."""
        return bool(self._journal)

    def news(self) -> list[str]:
        """Put the changes in the journal into phrases."""
        found: dict[tuple[str, str, str], str] = {}
        for entry, added in self._journal:
            alike = [
                each
                for each in self._lexicon.entries[spelling(entry.word)]
                if each.category == entry.category
            ]
            listed = entry.category == "V" and any(not each.learned for each in alike)
            if not alike:
                found[entry.identity] = f"“{entry.word}” no longer as {entry.category}"
            elif added and not listed:
                found.setdefault(entry.identity, f"“{entry.word}” as {entry.category}")
            else:
                found.setdefault(entry.identity, f"frames for “{entry.word}”")
        return list(dict.fromkeys(found.values()))

    def _change(self, entry: Entry, added: bool) -> None:
        if added == (entry in self.learned):
            return
        if added:
            self.learned[entry] = None
            self._lexicon.add(entry)
        else:
            del self.learned[entry]
            self._lexicon.remove(entry)
        self._journal.append((entry, added))

    def hear(self, sentence: Sentence) -> Heard:
        """Split a sentence into words. What its tags say of them goes into the lexicon at once."""
        tagged = tagged_words(sentence) if sentence.tags else []
        for word, (category, features, lemma) in tagged:
            entry = Entry(word if "name" in features else spelling(word), category, features, "", lemma, True)
            # A word that was left joined to its clitic would keep them from being split in plain text.
            joined = "'" in word and len(split_words(word, self._lexicon.entries)) > 1
            if not joined and entry.fault() is None:
                self._absorb(entry)
        words, cells = self._parser.read(sentence)
        self._unknown.update(
            word.lower()
            for word, cell in zip(words, cells, strict=True)
            if not cell.readings and word.islower()
        )
        return Heard(sentence.text, words, cells, bool(tagged))

    def _absorb(self, entry: Entry) -> None:
        """Enter a tag, unless it is so rare for its word that it is likelier to be a slip."""
        word = spelling(entry.word)
        counts = self._tags[word]
        counts[entry.category] += 1
        rare = {category for category, count in counts.items() if count * _SLIP < counts.total()}
        for old in [each for each in self._lexicon.entries.get(word, ()) if each.category in rare]:
            self._change(old, False)
        if entry.category in rare:
            return
        found = self._lexicon.listed(entry.word, entry.readings)
        if entry.category != "V":
            if not found:
                self._change(entry, True)
        elif not found:
            self._change(replace(entry, frames="" if entry.stem in self._lexicon.verbs else "*"), True)

    def reconsider(self, sentences: Iterable[Sequence[Word]]) -> None:
        """Weigh each guessed word against all its uses, and put its likeliest category in place of others."""
        entries = self._lexicon.entries
        if not any(each.category in OPEN_CLASSES for listed in entries.values() for each in listed):
            return  # A new word has no known ones to be compared with.
        guessed = {spelling(word) for word, _, _ in self._guessed} | self._unknown
        new = {
            word
            for word in guessed
            if all(each.identity in self._guessed and each.word == word for each in entries.get(word, ()))
        }
        guesser = self._parser.guesser
        guesser.beliefs = categories(sentences, new.__contains__, guesser.by_ending) if new else {}
        for word, belief in guesser.beliefs.items():
            for entry in list(entries.get(word, ())):
                if belief.get(entry.category, 0) < _DOUBTFUL:
                    self._guessed.pop(entry.identity, None)
                    self._change(entry, False)
            if not entries.get(word):
                likeliest = min(guesser.guesses(word, True), key=lambda each: each.cost).entry
                self._change(likeliest, True)
                self._guessed[likeliest.identity] = set()

    def classify(self, word: Word, features: str) -> None:
        """Give an adposition or an adverb the class that its neighbours show, unless it came with one."""
        name, category, _ = word
        entries = [each for each in self._lexicon.entries.get(name, ()) if each.category == category]
        given = [self._unrefined.get(each, each) for each in entries]
        if not given or any(each.features for each in given):
            return
        for entry in entries:
            if entry.learned:
                self._refine(entry, features)
        if category == "P" and not any(each.learned for each in entries) and features:
            self._change(refined := Entry(name, category, features, learned=True), True)
            self._unrefined[refined] = replace(refined, features="")

    def narrow(self, uses: Mapping[Word, Counter[str]]) -> None:
        """Give each function word that was learned the case and the agreement that its uses show."""
        usual: dict[str, Counter[str]] = defaultdict(Counter)
        for word, own in uses.items():
            usual[word.kind].update(own)
        for word, own in uses.items():
            for entry in [each for each in self._lexicon.entries.get(word.spelling, ()) if each.learned]:
                reading, *others = self._unrefined.get(entry, entry).readings
                if others or kind_of([reading]) != word.kind or reading.form not in ("", "fin"):
                    continue
                if (reading := narrowed(reading, own, usual[word.kind])) != entry.readings[0]:
                    self._refine(entry, reading.features)

    def _refine(self, entry: Entry, features: str) -> None:
        if features != entry.features:
            self._change(entry, False)
            self._change(refined := replace(entry, features=features), True)
            self._unrefined[refined] = self._unrefined.get(entry, entry)

    def unclassified(self, heard: Heard) -> list[str]:
        """List the words that are known only to be neither objects nor actions."""
        pairs = zip(heard.words, heard.cells, strict=True)
        return [word for word, cell in pairs if not cell.readings and self._lexicon.entries.get(word.lower())]

    def is_tentative(self, word: str) -> bool:
        """Tell whether one of a word's categories is a guess that few sentences have borne out."""
        entries = self._lexicon.entries.get(spelling(word), ())
        return any(
            len(self._guessed[each.identity]) < _CONFIRMED
            for each in entries
            if each.identity in self._guessed
        )

    def _hypotheses(self, word: str, at: int, cell: Cell, new_uses: bool) -> Hypotheses:
        """List the readings that the learner may try, each with any entry that it would add, and its cost."""
        entries = self._lexicon.entries.get(spelling(word), ())
        found: Hypotheses = dict.fromkeys(cell.readings, (None, 0))
        support = {
            entry: len(self._guessed[entry.identity]) for entry in entries if entry.identity in self._guessed
        }
        for entry, count in support.items():
            for reading in self._lexicon.readings(entry):
                if reading in found and count * _OUTNUMBERED <= max(support.values()):
                    found[reading] = (None, _MINORITY_READING)
        if cell.readings and not new_uses:
            return found
        return self._parser.guesser.new_uses(word, at == 0, cell, self.is_tentative(word)) | found

    def with_guesses(self, heard: Heard, new_uses: bool) -> list[Cell]:
        """Return the cells with guesses for unknown words and, if asked, with new uses for known ones."""
        if heard.tagged:
            return heard.cells
        cells = []
        for at, (word, cell) in enumerate(zip(heard.words, heard.cells, strict=True)):
            if new_uses or self._guessed or not cell.readings:
                hypotheses = self._hypotheses(word, at, cell, new_uses)
                costs = tuple(cost for _, cost in hypotheses.values())
                if any(costs) or not cell.readings:
                    cell = Cell(tuple(hypotheses), cell.name, costs)
            cells.append(cell)
        return cells

    def learn(self, index: int, heard: Heard, moves: Sequence[Move], cautious: bool) -> str:
        """Enter what a derivation shows of its words.

        A `cautious` learner enters nothing while a new use of some word needs more sentences. That word is
        returned, and otherwise "".
        """
        for stem in (stem for word in heard.words for stem in self._stems(word)):
            if len(self._heard[stem]) < _MOST_FAMILIAR:
                self._heard[stem].add(index)
        nothing_new = not (
            self.learned
            or any(each.reading and (each.reading.open or each.guess) for each in moves)
            or any(not cell.readings for cell in heard.cells)
        )
        if nothing_new:
            return ""
        tree = tree_of(heard.words, moves)
        leaves = [leaf for leaf in tree.walk() if leaf.position >= 0]
        verbs = frames_in(tree)
        additions = {} if heard.tagged else self._additions(heard, leaves)
        if cautious and (unconfirmed := self._unconfirmed(index, heard, additions, verbs)):
            return unconfirmed
        for entry in additions.values():
            self._change(entry, True)
            self._guessed.setdefault(entry.identity, self._proposed.pop(entry, set()))
        for leaf in leaves:
            self._count(index, leaf)
        for head, frame in verbs:
            self._note_frame(index, head, frame)
        return ""

    def _additions(self, heard: Heard, leaves: list[Tree]) -> dict[int, Entry]:
        """Find the entries that a derivation needs and the lexicon lacks, by the position of their words."""
        found = {}
        for leaf in leaves:
            cell = heard.cells[leaf.position]
            if leaf.reading and leaf.reading not in cell.readings:
                hypotheses = self._hypotheses(leaf.word, leaf.position, cell, new_uses=True)
                entry, _ = hypotheses.get(leaf.reading, (None, 0))
                if entry:
                    found[leaf.position] = entry
        return found

    def _unconfirmed(
        self, index: int, heard: Heard, additions: dict[int, Entry], verbs: list[tuple[Tree, Frame]]
    ) -> str:
        """Count a sentence towards its new entries and frames. Return a word that needs more sentences."""
        claims: list[tuple[int, object]] = list(additions.items())
        for head, frame in verbs:
            if (
                head.reading
                and head.reading not in heard.cells[head.position].readings
                and head.position not in additions
            ):
                claims.append((head.position, (self._entry(head).stem, frame)))
        unconfirmed, unclassified = "", self.unclassified(heard)
        for at, claim in claims:
            word = heard.words[at]
            if word in unclassified or (heard.cells[at].readings and not self.is_tentative(word)):
                self._proposed[claim].add(index)
                familiarity = max((len(self._heard[stem]) for stem in self._stems(word)), default=0)
                needed = _FOR_FUNCTION_WORD if word in unclassified else _FOR_NEW_USE
                if len(self._proposed[claim]) < needed + familiarity // _FAMILIAR:
                    unconfirmed = word
        return unconfirmed

    def _stems(self, word: str) -> list[str]:
        return [each.stem for each in self._lexicon.entries.get(word.lower(), ()) if each.category == "V"]

    def _entry(self, leaf: Tree) -> Entry:
        """Find the entry behind the reading that a word was given."""
        assert leaf.reading is not None
        given, entries = leaf.reading, self._lexicon.entries.get(spelling(leaf.word), [])
        alike = (
            each for each in entries if any(r.core == given.core and r.agr & given.agr for r in each.readings)
        )
        return next(alike, Entry(leaf.word, given.cat, given.features))

    def _count(self, index: int, leaf: Tree) -> None:
        """Note one more use of a guess, and withdraw any rival that has fallen far behind."""
        support = self._guessed.get(self._entry(leaf).identity)
        if support is None or len(support) > _MOST_COUNTED:
            return
        support.add(index)
        for rival in list(self._lexicon.entries[spelling(leaf.word)]):
            if (theirs := self._guessed.get(rival.identity)) is not None and rival.category != leaf.label:
                theirs.discard(index)
                if len(theirs) < _CONFIRMED and len(theirs) * _OUSTED <= len(support):
                    del self._guessed[rival.identity]
                    self._change(rival, False)

    def _note_frame(self, index: int, head: Tree, frame: Frame) -> None:
        """Record the frame that a verb was used in, if its list of frames is open."""
        if head.reading is None or not head.reading.open:
            return
        entry = self._entry(head)
        frames, is_open = self._lexicon.frames(entry.stem)
        own = [each for each in self._lexicon.verbs.get(entry.stem, ()) if each in self.learned]
        if frame not in frames:
            self._since_new_frame[entry.stem].clear()
            old = own[0] if own else replace(entry, frames="*" if is_open else "", learned=True)
            listed, starred = read_frames(old.frames)
            self._change(old, False)
            self._change(replace(old, frames=write_frames(listed | {frame}, starred)), True)
            self._frames[entry.stem].setdefault(frame, set())
        elif is_open:
            self._since_new_frame[entry.stem].add(index)
        for each, sentences in self._frames[entry.stem].items():
            if each != frame:
                sentences.discard(index)
            elif len(sentences) < _SETTLED:
                sentences.add(index)
        if is_open and len(self._since_new_frame[entry.stem]) == _SETTLED:
            self._settle(entry.stem, own)

    def _settle(self, stem: str, entries: list[Entry]) -> None:
        """Close a verb's list of frames, without any that only one sentence ever showed."""
        stray = {frame for frame, sentences in self._frames[stem].items() if len(sentences) <= 1}
        for old in entries:
            self._change(old, False)
            self._change(replace(old, frames=write_frames(read_frames(old.frames)[0] - stray, False)), True)
