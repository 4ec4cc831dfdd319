"""MaxEnt's weights and models: their tables, figures and tests."""
