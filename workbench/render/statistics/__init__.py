"""The results of a study of variation as tables and figures, worded once for every place that shows them."""
