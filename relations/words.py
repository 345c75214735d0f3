"""Closed classes of English words."""


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


WH_WORDS = _words("what which who whom whose when where why how")
DETERMINERS = _words("a an the this that these those")
CONJUNCTIONS = _words("and or but nor")
AUXILIARIES = _words("am is are was were be been being do does did has have had having")
MODALS = _words("can could may might must shall should will would")
PREPOSITIONS = _words("of in on at to for from by with as into onto about than")
PRONOUNS = _words("i me my we our you your he him his she her it its they them their there")
PLACEHOLDERS = _words("someone somebody something somewhere anyone anybody anything")

# Modals stay out: "will", "may" and "can" are also a document, a month and a container.
STOP_WORDS = (
    WH_WORDS | DETERMINERS | CONJUNCTIONS | AUXILIARIES | PREPOSITIONS | PRONOUNS | PLACEHOLDERS | _words("s t if")
)
