"""Numbers and dates in one spelling, so that "two thousand" proves "2,000" and "2020-03-05" proves "5 March 2020"."""

import calendar
import re
from collections.abc import Iterator, Sequence
from decimal import Decimal
from typing import NamedTuple

from relations.syntax import Parse, Token

UNITS = {"%": "percent", "$": "dollar", "€": "euro", "£": "pound"}
_ONES = (
    "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen seventeen "
    "eighteen nineteen"
).split()
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety".split()
_SMALL = {**{word: n for n, word in enumerate(_ONES)}, **{word: 20 + 10 * n for n, word in enumerate(_TENS)}}
_SCALES = {"dozen": 12, "hundred": 100, "thousand": 10**3, "million": 10**6, "billion": 10**9, "trillion": 10**12}
_SUFFIXES = {"k": 10**3, "m": 10**6, "bn": 10**9}
_ORDINALS = {
    **{re.sub("y$", "ie", word) + "th": n for word, n in _SMALL.items()},
    **{"first": 1, "second": 2, "third": 3, "fifth": 5, "eighth": 8, "ninth": 9, "twelfth": 12},
}
MONTHS = "january february march april may june july august september october november december".split()
_MONTH = {spelling: name for name in MONTHS for spelling in (name, name[:3])} | {"sept": "september"}
WEEKDAYS = "monday tuesday wednesday thursday friday saturday sunday".split()

_DIGITS = re.compile(r"(?:\d{1,3}(?:,\d{3}){1,6}|\d{1,20})(?:\.\d{1,20})?", re.ASCII)
_ORDINAL_DIGITS = re.compile(r"(\d{1,9})(?:st|nd|rd|th)", re.ASCII)
_NUMERIC_DATE = re.compile(r"\b(?:(\d{4})([-/.])(\d\d?)\2(\d\d?)|(\d\d?)([-/.])(\d\d?)\6(\d{4}))\b", re.ASCII)


class Value(NamedTuple):
    """The words from `start` to `end`, which share one variable, as (name, sort) concepts."""

    start: int
    end: int
    concepts: list[tuple[str, str]]
    alternatives: tuple[tuple[str, str], ...] = ()  # 3/5/2020 may be in March or in May


def values(parse: Parse) -> list[Value]:
    found = list(_numeric_dates(parse))
    taken = {word for value in found for word in range(value.start, value.end)}
    tokens, word = parse.tokens, 0
    while word < len(tokens):
        value = None if word in taken else _named_time(tokens[word]) or _number(tokens, word)
        if value is None:
            word += 1
            continue
        word = value.end
        if found and _continues_date(tokens, found[-1], value):
            parts = found[-1].concepts + value.concepts
            parts = [(name.removesuffix("th"), "number") if sort == "ordinal" else (name, sort) for name, sort in parts]
            value = Value(found.pop().start, value.end, parts)
        found.append(value)
    return found


def _numeric_dates(parse: Parse) -> Iterator[Value]:
    for match in _NUMERIC_DATE.finditer(parse.text):
        year, first, second = map(int, match.group(1, 3, 4) if match[1] else match.group(8, 5, 7))
        orders = [(first, second)] if match[1] else [(second, first), (first, second)]
        readings = [
            [(MONTHS[month - 1], "month"), (str(day), "number")]
            for month, day in orders
            if 1 <= month <= 12 and 1 <= day <= calendar.monthrange(2000, month)[1]
        ]
        words = [token.index for token in parse.within(*match.span())]
        if readings and words:
            end = next(word for word in words if word + 1 not in words) + 1
            yield Value(words[0], end, [(str(year), "year"), *readings[0]], tuple(readings[-1]) * (len(readings) > 1))


def _named_time(token: Token) -> Value | None:
    word = token.text.lower().rstrip(".")
    if word in _MONTH and (token.entity == "DATE" or (token.pos == "PROPN" and word in MONTHS and not token.entity)):
        return Value(token.index, token.index + 1, [(_MONTH[word], "month")])
    if word.removesuffix("s") in WEEKDAYS:
        return Value(token.index, token.index + 1, [(word.removesuffix("s"), "weekday")])
    return None


def _number(tokens: Sequence[Token], start: int) -> Value | None:
    first = tokens[start]
    word = first.text.lower()
    if match := _ORDINAL_DIGITS.fullmatch(word):
        return Value(start, start + 1, [(f"{int(match[1])}th", "ordinal")])
    if word in _ORDINALS and first.pos != "ADV" and (word != "second" or first.pos == "ADJ"):
        return Value(start, start + 1, [(f"{_ORDINALS[word]}th", "ordinal")])
    digits = _DIGITS.fullmatch(word)
    if not digits and word not in _SCALES and (word not in _SMALL or (word == "one" and first.pos != "NUM")):
        return None
    total, end = Decimal(0), start + 1
    part = Decimal(word.replace(",", "") if digits else _SMALL.get(word, _SCALES.get(word, 0)))
    money = start > 0 and tokens[start - 1].tag == "$"
    for token in tokens[end : end + 12]:
        word = token.text.lower()
        if word in _SCALES or (money and word in _SUFFIXES):
            part = (part or Decimal(1)) * _SCALES.get(word, _SUFFIXES.get(word, 1))
            total, part = (total + part, Decimal(0)) if part >= 1000 and word != "hundred" else (total, part)
        elif not digits and word in _SMALL and part % (10 if _SMALL[word] < 10 else 100) == 0 and part != 10:
            part += _SMALL[word]
        elif not digits and token.index == end and (word == "-" or (word == "and" and part % 100 == 0)):
            continue
        else:
            break
        end = token.index + 1
    total += part
    is_year = len(first.text) == 4 and first.text.isdigit() and 1000 <= total <= 2100 and first.dep != "nummod"
    is_year |= len(first.text) == 4 and first.entity == "DATE" and 1000 <= total <= 2100
    return Value(start, end, [(f"{total.normalize():f}", "year" if is_year else "number")])


def _continues_date(tokens: Sequence[Token], left: Value, right: Value) -> bool:
    sorts = [sort for _, sort in left.concepts + right.concepts]
    between = [token.text.lower() for token in tokens[left.end : right.start]]
    joined = left.end <= right.start and between in ([], [","], ["of"], ["."])
    return joined and "month" in sorts and len(set(sorts)) == len(sorts)
