"""Finding constraints: a short list from a vast pool, ranked so that each input gets its output.

Ranking is a decision list over winner-loser pairs. The pairs are at first each winner against its near
neighbours, and the automaton then adds whatever else beats it.
"""
