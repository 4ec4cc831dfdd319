"""The panels of a project that learns phonotactics."""
