"""Derivations: chains of evaluations, in which each optimum decides what is evaluated next.

In Harmonic Serialism (McCarthy 2000) the next input is the optimum itself, and the chain ends when nothing
changes. In Stratal OT (Kiparsky 2000) it is the optimum with the affixes of the next level, which has its own
ranking. A generator says what the stages are. Nothing here knows which of the two theories it serves.
"""
