"""A spreadsheet cell as its number format shows it: 01234, 15%, $1,200.50. Dates are spelt unambiguously."""

import re
from datetime import date, datetime, time, timedelta
from decimal import ROUND_HALF_UP, Context, Decimal
from functools import lru_cache

_TOKEN = re.compile(
    r'"([^"]*)"|\\(.)|\[\$([^\]-]*)[^\]]*\]|\[[^\]]*\]|[_*].|(General|[0#?][0#?,.]*|\.[0#?]+)|(.)', re.I
)
_EXACT = Context(prec=400, rounding=ROUND_HALF_UP)


def as_shown(value: object, code: str | None) -> str:
    code = code or "General"
    if isinstance(value, bool):
        return str(value).upper()
    if isinstance(value, int | float):
        return _number(value, code)
    if isinstance(value, datetime):
        clock = f" {_time(value.time())}" if "h" in code.lower() else ""
        return _date(value.date(), code.lower()) + clock
    if isinstance(value, time):
        return _time(value)
    if isinstance(value, timedelta):
        minutes, seconds = divmod(round(value.total_seconds()), 60)
        return f"{minutes // 60}:{minutes % 60:02}" + (f":{seconds:02}" if seconds else "")
    return str(value)


def _date(day: date, code: str) -> str:
    if "mmm" not in code:
        return day.isoformat()
    return f"{day.day} {day:%B %Y}" if "d" in code else f"{day:%B %Y}"


def _time(clock: time) -> str:
    return clock.isoformat("seconds" if clock.second else "minutes")


def _number(value: float, code: str) -> str:
    number = Decimal(value if isinstance(value, int) else f"{value:.15g}")  # Excel keeps 15 digits
    before, patterns, between, after = _parse(code)
    if not patterns or patterns[0].lower() == "general" or "/" in between or "E" in between.upper():
        return f"{before}{number:f}{after}".strip()
    sign = "-" if number < 0 else ""
    number = abs(number) * (100 if "%" in before + after else 1)
    if len(patterns) > 1:
        return before + _grouped_digits(f"{number:.0f}", patterns, between) + after
    pattern = patterns[0].rstrip(",")
    number /= 1000 ** (len(patterns[0]) - len(pattern))
    whole, _, fraction = pattern.partition(".")
    rounded = _EXACT.quantize(number, Decimal(10) ** -min(len(fraction), 30))
    digits, _, decimals = format(rounded, ",f" if "," in whole else "f").partition(".")
    decimals = decimals.rstrip("0").ljust(fraction.count("0"), "0")
    return f"{sign}{before}{digits.zfill(whole.count('0'))}{'.' * bool(decimals)}{decimals}{after}".strip()


def _grouped_digits(digits: str, patterns: tuple[str, ...], between: str) -> str:
    """A postcode or telephone number, as in 00000-0000."""
    digits, groups = digits.zfill("".join(patterns).count("0")), []
    for pattern, separator in zip(patterns[:0:-1], between.split("\0")[::-1], strict=True):
        digits, group = digits[: -len(pattern)], digits[-len(pattern) :]
        groups.append(separator + group)
    return digits + "".join(reversed(groups))


@lru_cache(maxsize=256)
def _parse(code: str) -> tuple[str, tuple[str, ...], str, str]:
    """The text before the digits, their patterns, the texts between those (joined by NUL) and the text after."""
    texts, patterns = [""], []
    for quoted, escaped, currency, pattern, other in _TOKEN.findall(code):
        if other == ";":  # the sections for negative numbers and zero only restyle them
            break
        if pattern:
            patterns.append(pattern)
            texts.append("")
        texts[-1] += quoted + escaped + currency + other.replace("@", "")
    return texts[0], tuple(patterns), "\0".join(texts[1:-1]), texts[-1] if patterns else ""
