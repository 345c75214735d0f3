"""The errors relqa raises on purpose. Each message names the cause and the remedy."""


class RelqaError(Exception):
    """Base of all relqa's errors."""


class InputError(RelqaError, ValueError):
    """A question, path, file or option that cannot be used."""


class ModelError(RelqaError):
    """A model that cannot be fetched, built or loaded."""
