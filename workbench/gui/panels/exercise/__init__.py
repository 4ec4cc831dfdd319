"""The panel in which a student works through an exercise."""
