"""Durations and moments, as people type and read them."""

import re
from datetime import UTC, datetime, timedelta

from fuzzer.errors import UsageError

_SECONDS = {"s": 1, "m": 60, "h": 3600, "d": 86400, "w": 604800}
_PART = r"(\d+(?:\.\d+)?)\s*(s|secs?|seconds?|m|mins?|minutes?|h|hrs?|hours?|d|days?|w|weeks?)\s*"


def duration(text: str) -> float:
    """Seconds, from such as 90s, 10m or 1h30m. A bare number is seconds."""
    spelled = re.sub(r"^([\d.]+)$", r"\1s", text.strip().lower())
    if not re.fullmatch(f"(?:{_PART})+", spelled):
        raise UsageError(f"{text!r} is not a duration; write it like 90s, 10m, 1h30m or 2d")
    return sum(float(number) * _SECONDS[unit[0]] for number, unit in re.findall(_PART, spelled))


def moment(text: str) -> datetime:
    """A time so long ago, or an ISO date or time, local unless it names its zone."""
    try:
        return datetime.fromisoformat(text.strip()).astimezone(UTC)
    except (ValueError, OverflowError):
        pass
    try:
        return datetime.now(UTC) - timedelta(seconds=duration(text))
    except (UsageError, OverflowError):
        raise UsageError(f"{text!r} is not a time; write it like 8h, 2d or 2026-12-24") from None


def clock(seconds: float) -> str:
    minutes, rest = divmod(round(seconds), 60)
    return (
        f"{minutes // 60}:{minutes % 60:02}:{rest:02}" if minutes >= 60 else f"{minutes}:{rest:02}"
    )


def ago(when: datetime) -> str:
    seconds = max((datetime.now(UTC) - when).total_seconds(), 0)
    for unit, length in (("days", 86400), ("hours", 3600), ("minutes", 60)):
        if seconds >= 2 * length:
            return f"{seconds // length:.0f} {unit} ago"
    return f"{seconds:.0f} s ago"
