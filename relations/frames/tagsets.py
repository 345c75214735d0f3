"""FrameNet's two part-of-speech tagsets, as the Penn Treebank tags that a parse has."""

_CLAWS = {
    "JJ": "AJ0 ORD", "JJR": "AJC", "JJS": "AJS", "DT": "AT0 DT0", "RB": "AV0 XX0", "RP": "AVP", "WRB": "AVQ",
    "CC": "CJC", "IN": "CJS CJT PRF PRP", "CD": "CRD", "PRP$": "DPS", "WDT": "DTQ", "EX": "EX0", "UH": "ITJ",
    "NN": "NN0 NN1 PNI ZZ0 UNC", "NNS": "NN2", "NNP": "NP0", "PRP": "PNP PNX", "WP": "PNQ", "TO": "TO0", "MD": "VM0",
    ",": "PUN PUL PUR PUQ",
}  # fmt: skip
_FROM_CLAWS = {claws: penn for penn, names in _CLAWS.items() for claws in names.split()}
_FROM_TREETAGGER = {"NP": "NNP", "NPS": "NNPS", "PP": "PRP", "PP$": "PRP$", "SENT": "."}


def penn_tag(layer: str, tag: str) -> str:
    """`layer` is "BNC" (CLAWS 5, where NN1-VVB gives the likelier tag first) or "PENN" (TreeTagger's dialect)."""
    tag = tag.upper().partition("-")[0].partition("/")[0]
    if tag.startswith("V") and tag != "VM0":  # both tell be, have and other verbs apart by the second letter
        return "VB" + tag[2:].strip("BI")
    return (_FROM_CLAWS if layer == "BNC" else _FROM_TREETAGGER).get(tag, tag)
