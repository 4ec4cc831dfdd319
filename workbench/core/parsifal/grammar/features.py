"""What a buffer cell holds: a word or a finished phrase, as one or more readings."""

from collections.abc import Iterable
from functools import lru_cache

from msgspec import Struct
from msgspec.structs import replace

from workbench.core.errors import InputError

Frame = tuple[str, ...]  # a verb's complements, sorted: a frame says nothing of their order

CATEGORIES = {
    "N": "noun, name or pronoun",
    "V": "verb",
    "Aux": "auxiliary or copula",
    "Det": "determiner",
    "Adj": "adjective",
    "Adv": "adverb",
    "P": "preposition or postposition",
    "C": "complementizer",
    "Neg": "negation",
    "Conj": "coordinator",
    "Poss": "possessive marker",
    "Prt": "verb particle",
    "Intj": "interjection",
    "?": "neither an object nor an action: the learner finds out",
}
CATEGORY_BY_LOWER_CASE = {name.lower(): name for name in CATEGORIES}
FORMS = ("fin", "bare", "en", "pass", "ing", "inf", "imp")
CASES = ("nom", "acc", "dat", "gen", "obl", "erg", "abs")
CLASSES = (
    *("name", "pro", "mass", "num"),
    *("modal", "do", "have", "be", "to"),
    *("neg", "deg", "time", "place", "freq", "final"),
    *("q", "sub", "rel", "goal", "agent", "of"),
    *("pre", "or", "but"),
)
_FLAGS = ("wh", "topic", "expletive", "clitic")
COMPLEMENTS = ("NP", "AP", "PP", "Prt", "Sfin", "Sq", "Sinf", "Sing", "Sbare")

# Agreement is a set of the six persons and numbers, as bits. Two words agree if their sets intersect.
_1SG, _2SG, _3SG, _1PL, _2PL, _3PL = (1 << bit for bit in range(6))
ANY_AGREEMENT = _1SG | _2SG | _3SG | _1PL | _2PL | _3PL
# The larger sets come first, so that features are written with the fewest names.
AGREEMENT = {
    **{"non3sg": ANY_AGREEMENT & ~_3SG, "pl": _1PL | _2PL | _3PL, "sg": _3SG},
    **{"1sg": _1SG, "2sg": _2SG, "3sg": _3SG, "1pl": _1PL, "2pl": _2PL, "3pl": _3PL},
}


class Reading(Struct, frozen=True, cache_hash=True, gc=False):
    """One way to take a word, or the features of a finished NP, PP or AP."""

    cat: str
    cls: str = ""
    form: str = ""
    agr: int = ANY_AGREEMENT
    case: str = ""
    wh: bool = False
    topic: bool = False
    expletive: bool = False  # a subject that only holds the place: there
    clitic: bool = False  # it leans on the word before it
    frames: frozenset[Frame] = frozenset()
    open: bool = False  # the verb may have frames besides those listed
    reopened: bool = False  # its list of frames was closed, so rules tell any other frame from a listed one
    word: str = ""  # for what goes by its spelling: adpositions, particles, interjections, wh-words
    null: str = ""  # for what is not spoken: "you", "PRO", "pro", "NP-trace" or "wh-trace"

    @property
    def number(self) -> str:
        return {AGREEMENT["sg"]: "sg", AGREEMENT["pl"]: "pl"}.get(self.agr, "")

    @property
    def degree(self) -> bool:
        """Whether it is an adverb that could modify an adjective, as in “very big” and “how big”."""
        return self.cat == "Adv" and (self.cls == "deg" or (self.wh and not self.cls))

    @property
    def nominal(self) -> bool:
        """Whether an NP could begin with it."""
        return self.cat in ("Det", "Adj", "N") or self.degree

    @property
    def adjectival(self) -> bool:
        return self.cat == "Adj" or self.cls == "deg"

    @property
    def core(self) -> str:
        """The closed-class features, which no rule generalizes away."""
        return spaced(self.cat, self.cls, self.form, self.wh and "wh", self.topic and "topic")

    @property
    def features(self) -> str:
        """The features as the lexicon writes them."""
        names, left = [], self.agr
        for name, bits in AGREEMENT.items():
            if self.agr != ANY_AGREEMENT and left & bits == bits:
                names.append(name)
                left &= ~bits
        cls = self.cls if self.cls in ("", *CLASSES) else f"class={self.cls}"
        form = self.form if self.form in ("", *FORMS) else f"form={self.form}"
        case = self.case if self.case in ("", *CASES) else f"case={self.case}"
        return spaced(cls, form, *names, case, *(flag for flag in _FLAGS if getattr(self, flag)))

    def __str__(self) -> str:
        return spaced(self.cat, self.features, self.null)


class Cell(Struct, frozen=True, cache_hash=True, gc=False):
    """The readings of a word or phrase. Words that behave alike are equal cells."""

    readings: tuple[Reading, ...]
    name: str = ""  # set for function words and ambiguous words, which patterns may name
    costs: tuple[float, ...] = ()  # what each reading costs a learner, if any of them is only a guess


END = Cell(())  # what the parser sees beyond the last word
PAUSE = Cell((Reading("Conj"),), ",")  # a comma, which may join things as a coordinator does


def spaced(*parts: str | bool) -> str:
    """Join names with spaces. Empty and false parts are left out, so a part may be `flag and "name"`."""
    return " ".join([part for part in parts if part and isinstance(part, str)])


@lru_cache(maxsize=4096)
def read_readings(category: str, features: str) -> tuple[Reading, ...]:
    """Read a category and its features, such as `V` and `bare, fin non3sg`. Commas separate readings."""
    if category not in CATEGORIES:
        raise InputError(f"“{category}” is not a category; choose from {', '.join(CATEGORIES)}")
    return tuple(_read_reading(category, each.split()) for each in features.split(","))


def _kind_of_feature(name: str) -> str:
    kinds = {"form": FORMS, "case": CASES, "class": CLASSES}
    return next((kind for kind, names in kinds.items() if name in names), "")


def _read_reading(cat: str, names: list[str]) -> Reading:
    values = {"class": "", "form": "", "case": ""}
    agr = 0
    for name in map(str.lower, names):
        if name in AGREEMENT:
            agr |= AGREEMENT[name]
        elif name not in _FLAGS:
            kind, _, value = name.rpartition("=")
            kind = kind or _kind_of_feature(name)
            if kind not in values or not value.replace("'", "").replace("-", "").replace("_", "").isalnum():
                raise InputError(
                    f"“{name}” is not a feature; for one of your own write class=…, form=… or case=…"
                )
            if values[kind]:
                raise InputError(
                    f"“{values[kind]}” and “{value}” exclude each other; put a comma between them"
                )
            values[kind] = value
    wh, topic, expletive, clitic = (flag in map(str.lower, names) for flag in _FLAGS)
    return Reading(
        cat,
        values["class"],
        values["form"],
        agr or ANY_AGREEMENT,
        values["case"],
        wh,
        topic,
        expletive,
        clitic,
    )


@lru_cache(maxsize=4096)
def read_frames(text: str) -> tuple[frozenset[Frame], bool]:
    """Read frames such as `-; NP; NP to`, and tell whether a `*` leaves the list open."""
    parts = [part.split() for part in text.replace(",", ";").split(";") if part.strip()]
    for label in (label for part in parts for label in part):
        if label not in COMPLEMENTS and (label != label.lower() or set(label) & set("→>@")):
            known = ", ".join(COMPLEMENTS)
            raise InputError(
                f"“{label}” is not a complement; choose from {known}, or a preposition in lower case"
            )
    frames = (tuple(sorted(label for label in part if label not in "-–—")) for part in parts if part != ["*"])
    return frozenset(frames), ["*"] in parts


def write_frames(frames: Iterable[Frame], is_open: bool) -> str:
    written = [" ".join(frame) or "-" for frame in sorted(frames)]
    return "; ".join([*written, "*"] if is_open else written)


def merged(readings: Iterable[Reading]) -> tuple[Reading, ...]:
    """Merge readings that have the same closed-class features, since no rule could choose between them."""
    by_core: dict[str, Reading] = {}
    for new in readings:
        old = by_core.setdefault(new.core, new)
        if old is not new:
            by_core[new.core] = replace(
                old,
                agr=old.agr | new.agr,
                case=old.case if old.case == new.case else "",
                frames=old.frames | new.frames,
                open=old.open or new.open,
                reopened=old.reopened or new.reopened,
            )
    return tuple(by_core.values())
