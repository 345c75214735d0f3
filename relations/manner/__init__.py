"""Manner: the MNR tagger, the forms of manner that are no role, and Girju's classifier as their baseline."""
