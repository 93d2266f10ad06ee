"""Web addresses that users give."""

from urllib.parse import urlsplit

from fuzzer.errors import UsageError


def is_web_address(text: str) -> bool:
    try:
        parts = urlsplit(text)
    except ValueError:
        return False
    is_one_word = text.isprintable() and " " not in text
    return parts.scheme in ("http", "https") and bool(parts.netloc) and is_one_word


def web_address(typed: str) -> str:
    if not is_web_address(typed.strip()):
        raise UsageError(
            f"{typed!r} is not a link; write it like https://github.com/apache/tvm/issues/1"
        )
    return typed.strip()
