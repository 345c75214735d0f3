"""HTML in which every plain string is escaped. It is the only way by which anyone's text reaches the page."""

from collections.abc import Iterable, Sequence
from html import escape

from relations.errors import without_surrogates


class Html(str):
    """Markup that `tag` built, which is not escaped again."""

    __slots__ = ()


def joined(parts: Iterable[str]) -> Html:
    return Html("".join(part if isinstance(part, Html) else escape(without_surrogates(part)) for part in parts))


def tag(selector: str, *children: str, **attributes: str) -> Html:
    """An element. `selector` is its name, with a dot before each class: `tag("p.note", "5 < 6")`."""
    name, *classes = selector.split(".")
    named = {"class": " ".join(classes), **attributes}
    listed = "".join(f' {key}="{joined([value])}"' for key, value in named.items() if value)
    return Html(f"<img{listed}>" if name == "img" else f"<{name}{listed}>{joined(children)}</{name}>")


def folded(title: str, *children: str) -> Html:
    """Opens on a click, in the browser alone."""
    return tag("details", tag("summary", title), tag("div.inside", *children))


def marked(text: str, spans: Iterable[tuple[int, int, Html]], start: int = 0, end: int | None = None) -> Html:
    """A slice of the text with each span replaced by its markup. Of spans that overlap, the first stays."""
    parts: list[str] = []
    for first, last, markup in sorted(spans):
        if first >= start:
            parts += [text[start:first], markup]
            start = last
    return joined([*parts, text[start:end]])


def series(items: Sequence[str], conjunction: str) -> str:
    return f" {conjunction} ".join(filter(None, [", ".join(items[:-1]), items[-1]]))


def quoted(text: str) -> str:
    return f"“{text}”"
