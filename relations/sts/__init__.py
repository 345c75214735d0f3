"""Semantic textual similarity from 0 to 5, after Blanco and Moldovan (2013)."""
