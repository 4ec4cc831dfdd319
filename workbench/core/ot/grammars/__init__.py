"""The kinds of grammar. Each evaluates an input itself, so nothing else needs to know its kind."""
