"""Learning words: categories from X-bar position or from corpus tags, and frames from use."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from msgspec.structs import replace

from workbench.core.parsifal.grammar.features import Cell, Frame, Reading, read_frames, write_frames
from workbench.core.parsifal.grammar.lexicon import OPEN_CLASSES, Entry, spelling
from workbench.core.parsifal.grammar.licences.verb_phrase import CLAUSES
from workbench.core.parsifal.grammar.nodes import Move
from workbench.core.parsifal.grammar.sentences import Sentence, tagged_words
from workbench.core.parsifal.parser.parsing import Parser
from workbench.core.parsifal.parser.trees import Tree, tree_of

_SETTLED = 25  # uses without a new frame, after which a verb is taken to have no others
_DOUBTED = 8  # how many times likelier another reading must be for a guess to be withdrawn
_FAMILIAR = 15  # for each so many sentences that a verb has been in, a new use of it needs one more
_SLIP = 25  # a category that a corpus gives to fewer than one in so many of a word's uses
_LABELS = {"obj": "NP", "ap": "AP", "prt": "Prt", **CLAUSES}


class Heard(NamedTuple):
    text: str
    words: list[str]
    cells: list[Cell]  # narrowed by the tags, if there are any
    tagged: bool


class Vocabulary:
    def __init__(self, parser: Parser, learned: Iterable[Entry]) -> None:
        self._parser = parser
        self._lexicon = parser.lexicon
        self.learned = dict.fromkeys(learned)
        self._journal: list[tuple[Entry, bool]] = []
        self._guessed: dict[tuple[str, str, str], set[int]] = {}  # the sentences behind each guess
        self._tags: dict[str, Counter[str]] = defaultdict(Counter)
        self._proposed: dict[object, set[int]] = defaultdict(set)  # the sentences behind each new use
        self._heard: dict[str, set[int]] = defaultdict(set)  # the sentences that each verb has been in
        self._frames: dict[str, dict[Frame, set[int]]] = defaultdict(dict)  # the sentences behind each
        self._quiet: dict[str, set[int]] = defaultdict(set)  # sentences since a verb's last new frame

    def take_journal(self) -> tuple[tuple[Entry, bool], ...]:
        journal, self._journal = tuple(self._journal), []
        return journal

    @property
    def changed(self) -> bool:
        """Whether the present sentence has changed the lexicon."""
        return bool(self._journal)

    def news(self) -> list[str]:
        """What the journal holds, as phrases."""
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
            if entry.fault() is None:
                self._absorb(entry)
        return Heard(sentence.text, *self._parser.read(sentence), bool(tagged))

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
        elif not found or not found[0].open:
            self._change(replace(entry, frames="*"), True)

    def unclassified(self, heard: Heard) -> list[str]:
        """The words known only to be neither objects nor actions."""
        pairs = zip(heard.words, heard.cells, strict=True)
        return [word for word, cell in pairs if not cell.readings and self._lexicon.entries.get(word.lower())]

    def doubtful(self, word: str) -> bool:
        """Whether a word's category is still only a guess."""
        entries = self._lexicon.entries.get(spelling(word), ())
        return any(0 < len(self._guessed.get(entry.identity, ())) < 3 for entry in entries)

    def _offers(
        self, word: str, at: int, cell: Cell, stretch: bool
    ) -> dict[Reading, tuple[Entry | None, float]]:
        """Each reading that the learner may try, with the entry that it would add and the doubt about it."""
        entries = self._lexicon.entries.get(spelling(word), ())
        offers: dict[Reading, tuple[Entry | None, float]] = dict.fromkeys(cell.readings, (None, 0))
        support = {
            entry: len(self._guessed[entry.identity]) for entry in entries if entry.identity in self._guessed
        }
        for entry, count in support.items():
            for reading in self._lexicon.readings(entry):
                if reading in offers and count * 3 <= max(support.values()):
                    offers[reading] = (None, 0.6)
        if cell.readings and not stretch:
            return offers
        for reading in cell.readings:
            if reading.cat == "V" and not reading.open:
                offers.setdefault(replace(reading, open=True), (None, 0.9))
        if support or all(each.cat in OPEN_CLASSES and not each.cls for each in cell.readings):
            extra = 0 if not cell.readings else 0.7 if self.doubtful(word) else 1.5 if support else 2.5
            for entry, doubt in sorted(self._parser.guesser.guesses(word, at == 0), key=lambda each: each[1]):
                for reading in self._lexicon.readings(entry) if doubt + extra < 3.6 else ():
                    offers.setdefault(reading, (entry, round(doubt + extra, 1)))
        return offers

    def widened(self, heard: Heard, stretch: bool) -> list[Cell]:
        """The cells with guesses for unknown words and, to `stretch`, with new uses for known ones."""
        if heard.tagged:
            return heard.cells
        cells = []
        for at, (word, cell) in enumerate(zip(heard.words, heard.cells, strict=True)):
            if stretch or self._guessed or not cell.readings:
                offers = self._offers(word, at, cell, stretch)
                if any(doubt for _, doubt in offers.values()) or not cell.readings:
                    cell = Cell(tuple(offers), cell.name, tuple(doubt for _, doubt in offers.values()))
            cells.append(cell)
        return cells

    def learn(self, index: int, heard: Heard, moves: Sequence[Move], cautious: bool) -> str:
        """Enter what a derivation shows of its words. Returns a word that needs more sentences first."""
        for stem in (stem for word in heard.words for stem in self._stems(word)):
            if len(self._heard[stem]) < 10 * _FAMILIAR:
                self._heard[stem].add(index)
        if not (
            self.learned or any(each.reading and (each.reading.open or each.cost) for each in moves)
        ) and all(cell.readings for cell in heard.cells):
            return ""
        tree = tree_of(heard.words, moves)
        leaves = [leaf for leaf in tree.walk() if leaf.position >= 0]
        verbs = [
            (head, _frame(node))
            for node in tree.walk()
            for head in node.children
            if head.slot in ("V", "V2") and head.word != "t"
        ]
        additions = {} if heard.tagged else self._additions(heard, leaves)
        if cautious and (unconfirmed := self._unconfirmed(index, heard, additions, verbs)):
            return unconfirmed
        for entry in additions.values():
            self._change(entry, True)
            self._guessed.setdefault(entry.identity, self._proposed.pop(entry, set()))
        for leaf in leaves:
            self._count(index, leaf)
        for head, frame in verbs:
            self._note_frame(index, head, frame, heard.tagged)
        return ""

    def _additions(self, heard: Heard, leaves: list[Tree]) -> dict[int, Entry]:
        found = {}
        for leaf in leaves:
            cell = heard.cells[leaf.position]
            if leaf.reading and leaf.reading not in cell.readings:
                entry, _ = self._offers(leaf.word, leaf.position, cell, True).get(leaf.reading, (None, 0))
                if entry:
                    found[leaf.position] = entry
        return found

    def _unconfirmed(
        self, index: int, heard: Heard, additions: dict[int, Entry], verbs: list[tuple[Tree, Frame]]
    ) -> str:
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
            if word in unclassified or (heard.cells[at].readings and not self.doubtful(word)):
                self._proposed[claim].add(index)
                familiarity = max((len(self._heard[stem]) for stem in self._stems(word)), default=0)
                if len(self._proposed[claim]) < 2 + (word in unclassified) + familiarity // _FAMILIAR:
                    unconfirmed = word
        return unconfirmed

    def _stems(self, word: str) -> list[str]:
        return [each.stem for each in self._lexicon.entries.get(word.lower(), ()) if each.category == "V"]

    def _entry(self, leaf: Tree) -> Entry:
        """The entry behind the reading that a word was given."""
        assert leaf.reading is not None
        given, entries = leaf.reading, self._lexicon.entries.get(spelling(leaf.word), [])
        alike = (
            each for each in entries if any(r.core == given.core and r.agr & given.agr for r in each.readings)
        )
        return next(alike, Entry(leaf.word, given.cat, given.features))

    def _count(self, index: int, leaf: Tree) -> None:
        """Note one more use of a guess, and withdraw any rival that has fallen far behind."""
        if (support := self._guessed.get(self._entry(leaf).identity)) is None or len(support) > 200:
            return
        support.add(index)
        for rival in list(self._lexicon.entries[spelling(leaf.word)]):
            if (theirs := self._guessed.get(rival.identity)) is not None and rival.category != leaf.label:
                theirs.discard(index)
                if len(theirs) < 3 and len(theirs) * _DOUBTED <= len(support):
                    del self._guessed[rival.identity]
                    self._change(rival, False)

    def _note_frame(self, index: int, head: Tree, frame: Frame, tagged: bool) -> None:
        if head.reading is None or not head.reading.open:
            return
        entry = self._entry(head)
        frames, is_open = self._lexicon.frames(entry.stem)
        own = [each for each in self._lexicon.verbs.get(entry.stem, ()) if each in self.learned]
        if frame not in frames:
            self._quiet[entry.stem].clear()
            old = own[0] if own else replace(entry, frames="*" * is_open, learned=True)
            listed, starred = read_frames(old.frames)
            self._change(old, False)
            self._change(replace(old, frames=write_frames(listed | {frame}, starred)), True)
            self._frames[entry.stem].setdefault(frame, set())
        elif is_open and not tagged:
            self._quiet[entry.stem].add(index)
        for each, sentences in self._frames[entry.stem].items():
            if each != frame:
                sentences.discard(index)
            elif len(sentences) < _SETTLED:
                sentences.add(index)
        if is_open and len(self._quiet[entry.stem]) == _SETTLED:
            self._settle(entry.stem, own)

    def _settle(self, stem: str, entries: list[Entry]) -> None:
        """Close a verb's list of frames, without any that only one sentence ever showed."""
        stray = {frame for frame, sentences in self._frames[stem].items() if len(sentences) < 2}
        for old in entries:
            self._change(old, False)
            self._change(replace(old, frames=write_frames(read_frames(old.frames)[0] - stray, False)), True)


def _frame(verb_phrase: Tree) -> Frame:
    """Traces count as complements, or “Who did John kiss?” would make “kiss” intransitive."""
    return tuple(sorted(_LABELS[each.slot] for each in verb_phrase.children if each.slot in _LABELS))
