"""The scale on which the licences say how marked an action is.

A move costs the sum of the grades that apply to it, and an unmarked move costs nothing. Only the
learners weigh costs. To the parser they merely break ties between rules. The values are a design, and
are not in Berwick's paper.
"""

# Unmarked: these only order the ordinary analyses of a sentence.
TIE_BREAK = 0.1
ROUTINE = 0.2
COMMON = 0.3
ORDINARY = 0.4
OCCASIONAL = 0.5
INFREQUENT = 0.6
UNCOMMON = 0.8

# From here on, the 1981 learner refuses a move, and an analysis that has one sets no parameter.
MARKED = 1.0
RARE = 1.2
VERY_RARE = 1.4

# From here on, the careful learner keeps a rule only if a share of all the sentences need it.
HIGHLY_MARKED = 1.5
MARGINAL = 2.0
VERY_MARGINAL = 2.5
DEVIANT = 3.0
CLASH = 4.0  # of agreement or case
