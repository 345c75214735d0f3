"""Fetching, building and running models."""
