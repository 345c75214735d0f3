"""Semantic relations in English text. Knows nothing of files or questions."""

from typing import TYPE_CHECKING

from relations.errors import InputError, ModelError, RelqaError
from relations.lazy import lazy_names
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

__getattr__ = lazy_names(
    __name__,
    {
        "alignment.api": "align",
        "alignment.records": "Alignment Chunk Link",
        "analysis": "analyze Frame Manner Role Sentence Span",
        "sts.scoring": "similarity similarities Similarity",
    },
)
