"""The options of a project that starts from words."""

from workbench.core.options import Option
from workbench.core.ot.theories import SERIAL, STRATAL
from workbench.core.phonology.forms import PHRASE_BOUNDARY

EVERYTHING = "all"

INSERT = Option(
    "insert",
    "Segments to insert",
    f"Such as ə,i, or {EVERYTHING}. "
    "If this is empty, they are those that the data show inserted, or else all.",
    "",
)
FREE = Option(
    "free", "Features that change freely", "Such as sonorant,strident. Gen may change them, at no cost.", ""
)
SYLLABLES = Option(
    "syllables",
    "Syllables",
    "Gen builds syllables only if some constraint refers to them.",
    "auto",
    {
        "auto": "Clusters only if a constraint or the data have them",
        "simple": "Always (C)V(C)",
        "complex": "With any clusters",
    },
)
ROOT = Option(
    "root",
    "The root",
    "Which morpheme of an input is the root, unless one is marked with √.",
    "first",
    {"first": "The first morpheme", "last": "The last morpheme", "longest": "The longest morpheme"},
)
STRESS = Option(
    "stress",
    "Main stress",
    "Whether Gen gives every candidate exactly one. It moves stress only if there is an Ident(stress).",
    "any",
    {"any": "Any number", "one": "Exactly one"},
)
STEP = Option(
    "step",
    "One step changes",
    "Several features change together only if no segment lies between.",
    "feature",
    {"feature": "One feature of a segment", "segment": "Any features of one segment"},
    needs=SERIAL.name,
)
DELETE = Option(
    "delete",
    "One step deletes",
    "Such as h,ʔ or [-consonantal], which the others must first become. If this is empty, it is any segment.",
    "",
    needs=SERIAL.name,
)
PHRASE = Option(
    "phrase",
    "A phrase level",
    f"There is always one if an input has {PHRASE_BOUNDARY}.",
    False,
    needs=STRATAL.name,
)


OPTIONS = INSERT, FREE, SYLLABLES, ROOT, STRESS, SERIAL, STEP, DELETE, STRATAL, PHRASE
