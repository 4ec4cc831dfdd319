"""An analysis of any sentence, accepted or not: the nearest derivation, a score, and dependencies."""
