"""The statistics of MaxEnt: models side by side, cross-validation, the bootstrap, and predictions."""
