"""The algorithms that compare candidates. They work on marks, and know nothing of data or of learning.

`domination` filters one tableau by strict domination, and `contenders` does so under many rankings at
once. `pooling` adds up the marks within a stratum, as the book does. `harmony` weighs marks, and
`sampling` evaluates with noise. `lattice` and `path_sums` deal with candidates too many to list.
"""
