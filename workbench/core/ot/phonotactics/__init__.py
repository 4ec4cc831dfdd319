"""Phonotactics from a word list (Hayes & Wilson 2008).

A grammar is a list of weighted markedness constraints, and there are no inputs. A word competes with every
other string of its length, and is the likelier the fewer and lighter its marks are.
"""
