"""Semantic relations in English text. Knows nothing of files or questions."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from relations.errors import InputError, ModelError, RelqaError
from relations.privacy import disable_telemetry

if TYPE_CHECKING:
    from relations.alignment.api import align
    from relations.alignment.records import Alignment, Chunk, Link
    from relations.analysis import Frame, Manner, Role, Sentence, Span, analyze
    from relations.sts.scoring import Similarity, similarities, similarity

disable_telemetry()

__all__ = ["Frame", "InputError", "Manner", "ModelError", "RelqaError", "Role", "Sentence", "Span", "analyze"]
__all__ += ["Alignment", "Chunk", "Link", "align"]
__all__ += ["Similarity", "similarities", "similarity"]

_HOMES = {
    name: module
    for module, names in {
        "alignment.api": "align",
        "alignment.records": "Alignment Chunk Link",
        "analysis": "analyze Frame Manner Role Sentence Span",
        "sts.scoring": "similarity similarities Similarity",
    }.items()
    for name in names.split()
}


def __getattr__(name: str) -> Any:
    """Imports a public name on first use, so that `import relations` stays instant."""
    if name not in _HOMES:
        raise AttributeError(f"module 'relations' has no attribute {name!r}")
    return getattr(import_module(f"relations.{_HOMES[name]}"), name)
