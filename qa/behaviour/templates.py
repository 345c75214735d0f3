"""Read a file of templates and word lists, and fill the templates at random.

    @ name: Ada, Omar, +other_list            a word list; `+` takes in an earlier one
    @ verb base/past: see/saw, help/helped    a list whose entries have named forms
    # roles active                            a template: its phenomenon, then its name
    - {name1} {verb.past} {name2}.            a part of the passage; the parts are shuffled
    ? Who [once|] {verb.past} {name2}? = {name1}    a question, and its answers with `|` between them

A slot keeps its entry throughout an item, and no two slots share one. `[x|y|]` picks one alternative, and
`<x~ and ~y>` may swap its ends. Capitals and "an" are supplied, as is each answer with its article, unless it
starts with `!` (an adjective). Some passages gain an irrelevant sentence from the list `aside`. An indented line
continues the one above, and a line that starts with `;` is a comment.
"""

import random
import re
from dataclasses import dataclass, field
from itertools import cycle, islice
from pathlib import Path

from qa.squad import Example

Entry = dict[str, str]  # a word by form; the form "" is the first one

_SLOT = re.compile(r"\{(([a-z_]+)\d?)(?:\.(\w+))?\}")
_CHOICE = re.compile(r"\[([^\[\]]*)\]")
_SWAP = re.compile(r"<([^<>~]*)~([^<>~]*)~([^<>~]*)>")
_MAX_SENTENCES = 4
_ASIDE_SHARE = 0.3


@dataclass(frozen=True, slots=True)
class Template:
    kind: str
    name: str
    parts: list[str] = field(default_factory=list)
    questions: list[tuple[str, str]] = field(default_factory=list)  # question, answers


@dataclass(frozen=True, slots=True)
class Suite:
    templates: list[Template]
    words: dict[str, list[Entry]]

    def examples(self, count: int, seed: int = 0) -> list[Example]:
        """`count` items, taking the templates in turn. A longer run with the same seed starts with a shorter one."""
        rng = random.Random(seed)
        return [_example(template, self.words, rng) for template in islice(cycle(self.templates), count)]


def load_suite(path: Path) -> Suite:
    suite = Suite([], {})
    for line in re.sub(r"\n +", " ", path.read_text(encoding="utf-8")).splitlines():
        mark, _, rest = line.partition(" ")
        if mark == "@":
            head, entries = rest.split(": ", 1)
            name, _, forms = head.partition(" ")
            suite.words[name] = _entries(entries, forms.split("/"), suite.words)
        elif mark == "#":
            kind, name = rest.split()
            suite.templates.append(Template(kind, f"{kind}/{name}"))
        elif mark == "-":
            suite.templates[-1].parts.append(rest)
        elif mark == "?":
            question, answers = rest.split(" = ")
            suite.templates[-1].questions.append((question, answers))
        elif mark not in ("", ";"):
            raise ValueError(f"{path} has a line that starts with none of @ # - ? ; and a space: {line!r}")
    return suite


def _entries(text: str, forms: list[str], words: dict[str, list[Entry]]) -> list[Entry]:
    entries = []
    for item in text.split(", "):
        if item.startswith("+"):
            entries += words[item[1:]]
        else:
            values = item.split("/")
            entries.append({"": values[0], **dict(zip(forms, values, strict=True))})
    return entries


def _example(template: Template, words: dict[str, list[Entry]], rng: random.Random) -> Example:
    drawn: dict[str, Entry] = {}

    def word(match: re.Match[str]) -> str:
        slot, source, form = match.groups("")
        if slot not in drawn:
            taken = {entry[""] for entry in drawn.values()}
            drawn[slot] = rng.choice([entry for entry in words[source] if entry[""] not in taken])
        return drawn[slot][form]

    def fill(text: str) -> str:
        while _CHOICE.search(text):
            text = _CHOICE.sub(lambda match: rng.choice(match[1].split("|")), text)
        text = _SWAP.sub(lambda match: "".join(match.groups()[:: rng.choice((1, -1))]), text)
        return _SLOT.sub(word, text)

    passage = fill(" ".join(rng.sample(template.parts, len(template.parts))))
    if passage.count(".") < _MAX_SENTENCES and rng.random() < _ASIDE_SHARE:
        passage = fill("<{aside}~ ~" + passage + ">")
    passage = _tidy(passage)
    question, answers = map(fill, rng.choice(template.questions))
    return Example(_tidy(question), _spans(answers, passage), passage, template.name, {"kind": template.kind})


def _tidy(text: str) -> str:
    text = re.sub(r" (?=[.,;?])", "", " ".join(text.split()))
    text = re.sub(r"\ba(?= [aeiouAEIOU])", "an", text)  # the word lists avoid the likes of "hour" and "unit"
    return re.sub(r"(?:^|(?<=\. ))[a-z]", lambda match: match[0].upper(), text)


def _spans(answers: str, passage: str) -> tuple[str, ...]:
    """The answers as the passage spells them, with and without an article. Variants that it lacks are left out."""
    spans = []
    for answer in answers.split("|"):
        article = "" if answer.startswith("!") else "(?:(?:the|an?) )?"
        bare = re.escape(answer.removeprefix("!").removeprefix("the "))
        for match in re.finditer(rf"\b{article}({bare})\b", passage, re.IGNORECASE):
            spans += [match[0], match[1]]
    if not spans:
        raise ValueError(f"The answer {answers!r} is not in its passage, {passage!r}: correct the template.")
    return tuple(dict.fromkeys(spans))
