"""What the parser knows: the lexicon, the innate licences, and the learned rules."""
