"""The tables, plots and sentences of a project that learns phonotactics."""
