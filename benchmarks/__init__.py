"""Measurements of relqa, beside its peers where it has any."""
