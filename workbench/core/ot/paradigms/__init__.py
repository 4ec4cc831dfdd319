"""Paradigms: finding the morphemes of a table of words, and an underlying form for each."""
