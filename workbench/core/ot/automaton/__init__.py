"""Gen and Con over segments, as one finite-state machine (Ellison 1994, Eisner 1997, Riggle 2004).

A candidate is a path that goes through the input a segment at a time, keeping, changing, deleting or
inserting. An optimum is a shortest path.
"""
