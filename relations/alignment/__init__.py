"""Aligns the chunks of two sentences and says how they relate, after Maharjan et al. (2016)."""
