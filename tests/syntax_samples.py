"""A tiny Parsifal project, and model-written data to score it on."""

from pathlib import Path

from workbench.formats import project_file

# Its rules take statements and questions with an auxiliary and a transitive verb, and they never change.
PROJECT = Path(__file__).parent / "formats" / "format-1" / "parsifal.toml"

_TAGS = {"will": "AUX MD", "see": "VERB VB", "kiss": "VERB VB", "the": "DET DT", "boy": "NOUN NN"}


def project():
    return project_file.read(PROJECT)


def conllu(words, speaker=""):
    """Each word is written with its head and its relation, as in `Sue/3/nsubj`."""
    lines = [f"# speaker_role = {speaker}"] if speaker else []
    for number, (form, head, relation) in enumerate((each.split("/") for each in words.split()), 1):
        upos, xpos = _TAGS.get(form, "PROPN NNP" if form.isalpha() else "PUNCT _").split()
        lines.append("\t".join([str(number), form, form, upos, xpos, "_", head, relation, "_", "_"]))
    return "\n".join(lines) + "\n\n"


RIGHT = "Sue/3/nsubj will/3/aux see/0/root Mary/3/obj ./3/punct"
# It hangs “the” on the verb and calls the subject an object, as no grammar will.
ONE_WRONG = "John/3/obj will/3/aux kiss/0/root the/3/det boy/3/obj ./1/punct"
TREEBANK = conllu(RIGHT, "Mother") + conllu(ONE_WRONG, "Mother") + conllu(RIGHT, "Target_Child")

# The third pair is the wrong way round, and the fourth is a tie.
PAIRS = """\
phenomenon\tgood\tbad
order\tSue will see Mary.\tSue the will see Mary the.
order\tJohn will kiss Sue.\tJohn will the kiss Sue whether.
<b>odd\tSue the will see Mary the.\tSue will see Mary.
<b>odd\tSue will see Mary.\tSue will see Mary.
"""
