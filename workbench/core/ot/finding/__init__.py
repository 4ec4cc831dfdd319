"""The learners that find more than a ranking, and so change the project's constraints or its lexicon."""
