"""Segments, their features, and the notation in which constraints refer to them."""
