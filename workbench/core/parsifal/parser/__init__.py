"""The Marcus parser: a stack, a three-cell buffer, and an interpreter that never backs up."""
