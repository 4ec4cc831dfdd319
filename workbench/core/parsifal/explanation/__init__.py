"""Accounts of a grammar or a run for the user: how a sentence went, and what has been learned."""
