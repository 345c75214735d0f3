"""Semantic relations in English text. Knows nothing of files or questions."""

from relations.errors import InputError, ModelError, RelqaError
from relations.privacy import disable_telemetry

disable_telemetry()

__all__ = ["InputError", "ModelError", "RelqaError"]
