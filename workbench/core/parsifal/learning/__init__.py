"""The two learners, which acquire rules from grammatical sentences, and the record of a run."""
