"""The lexicon: what the user listed and what was learned. It says nothing of word order."""

from collections.abc import Iterable, Sequence
from contextlib import suppress

from msgspec import Struct
from msgspec.structs import force_setattr, replace

from workbench.core.errors import InputError
from workbench.core.parsifal.grammar.features import (
    CATEGORY_BY_LOWER_CASE,
    Cell,
    Frame,
    Reading,
    merged,
    read_frames,
    read_readings,
)
from workbench.core.parsifal.grammar.sentences import plain

OPEN_CLASSES = ("N", "V", "Adj", "Adv")


class Entry(Struct, frozen=True, gc=False):
    """A row of the lexicon, as typed. Verbs with the same lemma share their frames."""

    word: str
    category: str = ""
    features: str = ""
    frames: str = ""
    lemma: str = ""
    learned: bool = False

    def __post_init__(self) -> None:
        # A file may have `v` for V, and the learners compare categories letter by letter.
        standard = CATEGORY_BY_LOWER_CASE.get(self.category.strip().lower(), self.category)
        force_setattr(self, "category", standard)

    @property
    def identity(self) -> tuple[str, str, str]:
        return self.word, self.category, self.features

    @property
    def stem(self) -> str:
        return spelling(self.lemma or self.word)

    @property
    def readings(self) -> tuple[Reading, ...]:
        return read_readings(self.category, self.features)

    def fault(self) -> tuple[str, str] | None:
        """If the row cannot be used, return the column at fault and the reason."""
        if len(self.word.split()) != 1:
            return "word", "a word cannot be empty or contain spaces"
        column = "category"
        try:
            read_readings(self.category, "")
            column = "features"
            read_readings(self.category, self.features)
            column = "frames"
            read_frames(self.frames)
        except InputError as error:
            return column, str(error)
        return None


def spelling(word: str) -> str:
    """Return the form under which the lexicon looks a word up."""
    return plain(word).strip().lower()


class Lexicon:
    """Entries indexed by spelling. Rows at fault are left out. Only a learner changes one."""

    def __init__(self, entries: Iterable[Entry], guesses: bool = True) -> None:
        self.guesses = guesses  # If not, even a verb whose list is open needs a rule for any new frame.
        self.entries: dict[str, list[Entry]] = {}
        self.verbs: dict[str, list[Entry]] = {}  # by lemma
        self._cells: dict[str, Cell] = {}
        self._tagged: dict[str, dict[tuple[str, ...], Cell]] = {}  # by word, and then by tag
        for entry in entries:
            if entry.fault() is None:
                self.add(entry)

    def add(self, entry: Entry) -> None:
        self.entries.setdefault(spelling(entry.word), []).append(entry)
        if entry.readings[0].cat == "V":
            self.verbs.setdefault(entry.stem, []).append(entry)
        self._forget(entry)

    def remove(self, entry: Entry) -> None:
        self._forget(entry)
        self.entries[spelling(entry.word)].remove(entry)
        if entry.readings[0].cat == "V":
            self.verbs[entry.stem].remove(entry)

    def _forget(self, entry: Entry) -> None:
        for each in (entry, *self.verbs.get(entry.stem, ())):
            self._cells.pop(spelling(each.word), None)
            self._tagged.pop(spelling(each.word), None)

    def frames(self, stem: str) -> tuple[frozenset[Frame], bool]:
        """Return a verb's frames, and whether it may have others."""
        listed = [read_frames(entry.frames) for entry in self.verbs.get(stem, ())]
        frames = frozenset(frame for each, _ in listed for frame in each)
        return frames, not frames or any(is_open for _, is_open in listed)

    def readings(self, entry: Entry) -> list[Reading]:
        """Return an entry's readings, with their frames, and with the spelling where rules go by it."""
        cat = entry.readings[0].cat
        if cat == "Aux" and spelling(entry.word).startswith("'"):  # This is how clitics are written.
            return [replace(each, clitic=True) for each in entry.readings]
        if cat in ("P", "Prt", "Intj") or (cat in ("N", "Det", "Adv") and entry.readings[0].wh):
            return [replace(each, word=spelling(entry.word)) for each in entry.readings]
        if cat in ("V", "Adj"):
            frames, is_open = self.frames(entry.stem) if cat == "V" else read_frames(entry.frames)
            return [
                replace(each, frames=frames, open=is_open, reopened=is_open and not self.guesses)
                for each in entry.readings
            ]
        return [] if cat == "?" else list(entry.readings)

    def cell(self, word: str) -> Cell:
        """Return a word as the parser sees it. An unknown word has no readings."""
        word = word.lower()
        if (cell := self._cells.get(word)) is None:
            entries = self.entries.get(word, ())
            # A class that was learned for an adposition adds to a listed entry that gives it none.
            classed = any(entry.learned and entry.category == "P" and entry.features for entry in entries)
            usable = (
                each for each in entries if not (classed and each.category == "P" and not each.features)
            )
            cell = cell_of(word, merged(each for entry in usable for each in self.readings(entry)))
            if entries:
                self._cells[word] = cell
        return cell

    def listed(self, word: str, tagged: Sequence[Reading]) -> list[Reading]:
        """Find the word's listed readings that a tag could stand for. Many corpora do not mark wh-words."""
        alike = [(each, tag) for each in self.cell(word).readings for tag in tagged if _fits(each, tag)]
        exact = [each for each, tag in alike if each.wh == tag.wh]
        return exact or [each for each, _ in alike if each.wh]

    def tagged(self, word: str, tag: list[str]) -> Cell:
        """Return the readings that a corpus tag allows. The lexicon's own are finer, and come first."""
        if not self.entries.get(name := word.lower()):
            return self._narrowed(word, tag)
        by_tag = self._tagged.setdefault(name, {})
        if (cell := by_tag.get(question := tuple(tag))) is None:
            cell = by_tag[question] = self._narrowed(word, tag)
        return cell

    def _narrowed(self, word: str, tag: list[str]) -> Cell:
        with suppress(InputError):
            given = self.readings(Entry(word, tag[0], tag[1], lemma=tag[2]))
            listed = self.listed(word, given)
            found = [reopened(each) if each.cat == "V" else each for each in listed or given]
            return Cell(merged(found), self.cell(word).name or cell_of(word.lower(), tuple(given)).name)
        return self.cell(word)


def reopened(verb: Reading) -> Reading:
    """Let a verb take frames beyond those of its list."""
    return verb if verb.open else replace(verb, open=True, reopened=True)


def cell_of(word: str, readings: tuple[Reading, ...]) -> Cell:
    """Make a word's cell. Only function words and ambiguous words keep their names, for patterns to test."""
    cats = {each.cat for each in readings}
    content = len(cats) == 1 and cats <= {"N", "V", "Adj"} and readings[0].cls != "pro"
    return Cell(readings, "" if content or not word.replace("'", "").isalpha() else word)


def _fits(listed: Reading, tagged: Reading) -> bool:
    return (
        listed.cat == tagged.cat
        and (listed.form == tagged.form or not tagged.form)
        and (listed.cls == tagged.cls or (not tagged.cls and listed.cls not in ("name", "pro")))
        and bool(listed.agr & tagged.agr)
    )
