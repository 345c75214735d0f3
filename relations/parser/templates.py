"""The feature templates that new models are trained with. A model keeps its own copy. `keys` explains the notation."""


def _listed(text: str, kind: str = "", contexts: str = "") -> list[str]:
    """Templates have commas between them, and each is taken once for each of the contexts."""
    each = contexts.split() or [""]
    return [f"{kind} {atoms.strip()} {context}".strip() for atoms in text.split(",") for context in each]


def usable(templates: list[str], *, classes: bool) -> list[str]:
    return [template for template in templates if classes or ".k" not in template]


_SPELLING = _listed("""
    d.case, d.w, d.form, d.shape, d.a1, d.a2, d.a3, d.a4, d.stem, d.z1, d.z2, d.z3, d.z4, d.shape d.z2, d.shape d.case,
    d-1.w, d+1.w, d-2.w, d+2.w, d-1.w d.w, d.w d+1.w, d-1.w d+1.w, d-1.z3, d+1.z3, d-1.shape d.shape, d.shape d+1.shape,
    d-1.shape d.shape d+1.shape, d-1.w d.z2, d.z2 d+1.w,
    d.k1, d.k2, d.k3, d.k2 d.shape, d.k1 d.z2, d-1.k2, d+1.k2, d-1.k3, d+1.k3, d-2.k2, d+2.k2, d-1.k1 d.k1, d.k1 d+1.k1,
    d.w d+1.k1, d-1.k1 d.w
""")
# The second tagger also sees what the first made of the neighbours.
TAGGERS = [
    _SPELLING,
    _SPELLING
    + _listed("""
        d-1.t, d+1.t, d-2.t, d+2.t, d-2.t d-1.t, d+1.t d+2.t, d-1.t d+1.t, d-1.t d.w, d.w d+1.t, d-1.t d.z2, d.z2 d+1.t,
        d-1.p d.shape d+1.p, d.w d+1.p d+2.p, d-2.p d-1.p d.w, d-1.p d.w d+1.p, d-2.f d-1.f, d+1.f d+2.f,
        d-1.t d-1.rival, d+1.t d+1.rival, d-1.t d.k2, d.k2 d+1.t
    """),
]

PRUNER = [
    *_listed("h.t d.t, h.f d.f, h.p d.p, h.t, d.f", "arc", "dist"),
    *_listed("h.p d.p", "arc", "verbs marks alike"),
    *_listed("h.t d.t", "arc", "alike between"),
    *_listed(
        """h.w d.p, h.p d.w, h.w d.w, h.t h+1.t d.p, h-1.f h.t d.p, h.p d-1.f d.t, h.p d.t d+1.f,
        h.p h+1.p d-1.p d.p, h-1.p h.p d-1.p d.p, h.p h+1.p d.p d+1.p, h-1.p h.p d.p d+1.p,
        h.p d-2.f d.p, h-2.p h-1.p h.p d.p, h.p h.rival d.p, h.p d.p d.rival, h.k2 d.p, h.p d.k2""",
        "arc",
        "dir",
    ),
]

PARSER = [
    # With words: each of these also has meta features.
    *_listed("h.w d.t, h.t d.w", "arc", "dir dist"),
    *_listed(
        """h.w d.w, h.w h.t d.p, h.p d.w d.t, h.w d-1.w d.p, h.w h+1.w d.p, h-1.w h.w d.p, h.p d-1.w d.w, h.p d.w d+1.w,
        h.w h+1.p d.p, h-1.p h.w d.p, h.p d-1.p d.w, h.p d.w d+1.p""",
        "arc",
        "dir",
    ),
    *_listed("h.w d.p c.p, h.p d.w c.p, h.p d.p c.w, d.w c.w, h.w d.w c.p, h.w d.p c.w", "sibling", "dir"),
    *_listed("h.w d.p c.p, h.p d.w c.p, h.p d.p c.w, d.w c.w, h.w d.w c.p, h.w d.p c.w, h.w d.w c.w", "grand", "dir"),
    *_listed("h.w d.p", "last", "dir"),
    # Without.
    *_listed("h.t d.t, h.f d.f, h.p d.p, h.t, d.t", "arc", "dir dist"),
    *_listed("h.t d.t, h.p d.f", "arc", "verbs marks alike"),
    *_listed("h.t d.t, h.p d.p", "arc", "between"),
    *_listed("h.k2 d.p, h.p d.k2, h.k1 d.k1", "arc", "dist"),
    *_listed(
        """h.t h+1.t d-1.t d.t, h-1.t h.t d-1.t d.t, h.t h+1.t d.t d+1.t, h-1.t h.t d.t d+1.t,
        h.p h+1.p d-1.p d.p, h-1.p h.p d-1.p d.p, h.p h+1.p d.p d+1.p, h-1.p h.p d.p d+1.p,
        h.t h+1.f d.t, h-1.f h.t d.t, h.t d-1.f d.t, h.t d.t d+1.f, h.p d-2.f d-1.p d.p, h-2.p h-1.p h.p d.p,
        h.p h+1.p h+2.p d.p, h.p d.p d+1.p d+2.p, h.t h.rival d.p, h.p d.t d.rival,
        h.stem d.stem, h.stem d.f, h.f d.stem, h.z3 d.t, h.t d.z3, h.z2 d.z2, h.shape h.p d.shape d.p,
        h.k1 d.k1, h.k2 d.k2, h.k2 d.f, h.f d.k2, h.k3 d.t, h.t d.k3, h.k1 h.t d.k1 d.t,
        h.k3 d.k1, h.k1 d.k3, h.k2 h+1.p d.p, h.p d-1.k2 d.p, h.p d.p d+1.k2, h-1.k2 h.p d.p, h.p h+1.k2 d.p,
        h.k1 h+1.k1 d.p, h.p d-1.k1 d.k1, h.p d.k1 d+1.k1, h-1.k1 h.k1 d.p""",
        "arc",
        "dir",
    ),
    *_listed("h.p d.p c.p, d.t c.t", "sibling", "dir gap"),
    *_listed(
        """h.t d.t c.t, h.p d.f c.f, h.p d.p d+1.p c.p, h.p d-1.p d.p c.p, h.p d.p c.p c+1.p, h.p d.p c-1.p c.p,
        h.p h.rival d.p c.p, h.k2 d.p c.p, d.k1 c.k1, h.p d.k2 c.p, h.p d.p c.k2, h.k1 d.k1 c.k1, h.k3 d.p c.p""",
        "sibling",
        "dir",
    ),
    *_listed("h.p d.p c.p", "grand", "dir gap"),
    *_listed(
        """h.t d.t c.t, h.t d.f c.t, d.f c.f, h.p d.f c.p c+1.p, h.p d.f c-1.p c.p, h.p d-1.p d.p c.p, h.p d.f c.stem,
        h.p d.f c.k2, h.k2 d.f c.p, h.k1 d.f c.k1, h.p d.f c.k3, h.k3 d.f c.p, h.p d.k2 c.p""",
        "grand",
        "dir",
    ),
    *_listed("h.t d.t, h.f d.f, h.p h.rival d.p, h.k2 d.p", "last", "dir"),
    *_listed("h.t d.f, h.p d-1.f d.p, h.t d-1.f, h.f d-1.p d.p, h.k2 d.f", "opening", "dir"),
    *_listed("h.t", "opening", "dist"),
    *_listed("h.t d.f, h.p d.p d+1.f, h.t d+1.f, h.f d.p d+1.p, h.k2 d+1.p", "closing", "dir"),
    *_listed("h.t", "closing", "dist"),
]

LABELLER = _listed("""
    d.w, d.t, h.w, h.t, d.z3, d.t h.t d.span, d.p h.p d.span, d.w h.p, d.w d.span, d.p h.w, d.w h.w, d.t d.rival h.p,
    d.p h.t h.rival, d.shape h.shape d.span, d-1.f d.p, d.p d+1.f, d.p h-1.f h.p, d.p h.p h+1.f, d.p h.p g.p,
    d.p h.t g.w,
    first.w d.p h.p, first.t d.t h.t, first.f second.f d.p, first.w h.w, first.w d.w, last.f d.p h.p, second.f d.t h.p,
    left.f d.p h.p, right.f d.p h.p, left.t d.t right.t, right.w d.p h.t, left.p d.p h.w, right.p d.p h.w,
    d.k2 h.p, d.k3 d.p, d.p h.k2, d.k1 h.k1
""")
