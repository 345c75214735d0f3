"""The errors relqa raises on purpose. Each message names the cause and the remedy."""


class RelqaError(Exception):
    """Base of all relqa's errors."""


class InputError(RelqaError, ValueError):
    """A question, path, file or option that cannot be used."""


class ModelError(RelqaError):
    """A model that cannot be fetched, built or loaded."""


def checked_text(text: object, limit: int, name: str = "text") -> str:
    """The caller's text, fit for a tokenizer."""
    if not isinstance(text, str):
        raise InputError(f"The {name} is of type {type(text).__name__}: give it as a str.")
    if len(text) > limit:
        raise InputError(f"The {name} has {len(text):,} characters: shorten it to {limit:,} or fewer.")
    return without_surrogates(text)


def without_surrogates(text: str) -> str:
    """With "?" for each lone surrogate, which UTF-8 cannot hold. Offsets stay as they are."""
    return text.encode(errors="replace").decode()
