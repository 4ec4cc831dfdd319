"""Small model-written files, one for each layout, and projects made at random."""

import numpy as np
from hypothesis import strategies as st

from workbench.core.ot.constraint import Constraint
from workbench.core.ot.document import OtDocument
from workbench.core.ot.grammars.ranking import Ranking
from workbench.core.ot.hierarchy import Hierarchy
from workbench.core.ot.tableau import TypedTableau

NAMES = ["*Voiced Coda", "Ident(voice)", "Max"]
DEVOICING = [
    ("bed", [("bét", 1, [0, 1, 0]), ("bed", 0, [1, 0, 0]), ("be", 0, [0, 0, 1])]),
    ("abd", [("apt", 1, [0, 2, 0]), ("abd", 0, [2, 0, 0])]),
]

OTSOFT = """\
\t\t\t*Voiced Coda\tIdent(voice)\tMax
\t\t\t*VC\tId\tMax
bed\tbét\t1\t\t1
\tbed\t\t1
\tbe\t\t\t\t1
abd\tapt\t1\t\t2
\tabd\t\t2
"""
FRAME = """\
Input,Output,Frequency,*Voiced Coda,Ident(voice),Max
bed,bét,1,,1,
bed,bed,0,1,,
bed,be,0,,,1
abd,apt,1,,2,
abd,abd,0,2,,
"""
CLASSROOM = """\
bed,,*Voiced Coda,Ident(voice),Max
bét,1,,*,
bed,,*!,,
be,,,,*!
abd,,Max,*Voiced Coda,Ident(voice)
apt,1,,,**
abd,,,*!*,
"""
HANDOUT = """\
bed\t*Voiced Coda\tIdent(voice)\tMax
a. ☞ bét\t\t*
b. bed\t*!
c. be\t\t\t*!

abd\t*Voiced Coda\tIdent(voice)\tMax
a. ☞ apt\t\t**
b. abd\t*!*
"""
STAIRCASE = """\
UR,SR,p,HR,Iamb,Trochee
[L L]
,[L1 L],1
,,,[(L1) L],0,0
,,,[(L1 L)],1,0
,[L L1],0
,,,[(L L1)],0,1
"""
HGR = """\
input\toutput\thidden\tprobability\tIamb\tTrochee
[L L]\t[L1 L]\t[(L1) L]\t1\t0\t0
[L L]\t[L L1]\t[(L L1)]\t0\t0\t1
[L L]\t[L1 L]\t[(L1 L)]\t1\t1\t0
"""
ERCS = "label,A,B,C\nfirst,W,L,e\nsecond,,W,L\n"
APRIORI = "\t*VC\tId\tMax\n*VC\t\t1\nId\nMax\t\t1\n"
PRIORS = "*VC\t2\t4\nId\t0\t100\nMax\t0.5\t9\n"
OVERT = "input\tovert\tfrequency\nL L\tL1 L\t3\nL H L\tL H1 L\t1\n"
PRAAT = """\
File type = "ooTextFile"
Object class = "OTGrammar 2"

<OptimalityTheory>
0 ! leak
3 constraints
constraint [1]: "*Voiced
Coda" 105 105 1 ! a "quoted" comment with 3 numbers
constraint [2]: "I\\s{dent}(voice)" 90 90 1
constraint [3]: "Max" 201/2 201/2 1

1 fixed rankings
   3 2

2 tableaus
input [1]: "bed" 3
   candidate [1]: "b\\e't" 0 1 0
   candidate [2]: "bed" 1 0 0
   candidate [3]: "be" 0 0 1
input [2]: "abd" 2
   candidate [1]: "apt" 0 2 0
   candidate [2]: "abd" 2 0 0
"""
PAIRS = '"ooTextFile"\n"PairDistribution"\n3 pairs\n"abd" "apt" 1\n"bed" "bed" 0\n"bed" "b\\e\'t" 1\n'
SUITE_GRAMMAR = """\
File type = "ooTextFile"
Object class = "OTGrammar"
2 constraints
constraint [1]: "Iamb" 1 100
constraint [2]: "Trochee" 2 100
0 fixed rankings
1 tableaus
input [1]: "|L-L|" 3
   candidate [1]: "[L1-L]" 0 0 "(L1) L"
   candidate [2]: "[L1-L]" 1 0
   candidate [3]: "[L-L1]" 0 1
"""
SUITE_DATA = '"ooTextFile"\nPairDistribution\n1 pairs\n"unused"\t"[L1-L]"\t5\t1,2\t|L-L|\n'

TEXTS = {name: text for name, text in dict(globals()).items() if isinstance(text, str) and name.isupper()}


def contents(document):
    """A project's tableaux as plain lists."""
    return [
        (each.input, list(zip(each.forms, each.frequencies.tolist(), each.violations.tolist(), strict=True)))
        for each in document.table
    ]


_AWKWARD = [
    "=la",
    "-ing",
    "<C>",
    "#N/A",
    '"ta',
    '"a"',
    "a,b",
    "a;b",
    "1",
    "1.5",
    "*",
    "W",
    "e",
    "\\sw",
    "a!",
    "x_&%",
]
WORDS = st.one_of(st.sampled_from(_AWKWARD), st.text("abəʃé.[]()/|'\"=,; -", min_size=1, max_size=6)).map(
    str.strip
)
_NAMES = st.sampled_from(
    ["Max", "Dep", "*Coda", "=Align", "*[+v]", "Align(Ft,L)", '"q"', "*ʃ", "Id_σ", "p", "C 1"]
)


@st.composite
def projects(draw, fractions=True):
    names = draw(st.lists(_NAMES, min_size=1, max_size=4, unique=True))
    marks = st.sampled_from([0, 0, 1, 2, 13, -1, *[0.5, 1.125] * fractions])
    tableaux = []
    for input in draw(st.lists(WORDS.filter(bool), min_size=1, max_size=4)):
        forms = draw(st.lists(WORDS.filter(bool), min_size=2, max_size=4, unique=True))
        violations = [[draw(marks) for _ in names] for _ in forms]
        frequencies = [draw(st.sampled_from([0, 0, 1, 0.25, 1.234, 1500])) for _ in forms]
        tableaux.append(TypedTableau.of(input, forms, np.array(violations), frequencies))
    order = draw(st.permutations(range(len(names))))
    return OtDocument(
        constraints=tuple(map(Constraint, names)),
        tableaux=tuple(tableaux),
        fixed=((order[0], order[1]),) if len(names) > 1 and draw(st.booleans()) else (),
        start=Ranking(Hierarchy.of([each] for each in order)),
    )
