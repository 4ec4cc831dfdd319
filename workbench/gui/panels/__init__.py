"""The panels. `catalogue` lists them."""
