"""Putting text into Markdown so that it stays text."""

import re
from urllib.parse import quote

from fuzzer.text.printable import printable


def prose(text: object) -> str:
    """Nothing in it can become a link, a mention, a tag or emphasis."""
    line = " ".join(printable(str(text)).split())
    # An underscore inside a word is no emphasis, and ONNX's names are full of them.
    escaped = re.sub(r"[\\`*\[\]<>|~&$!]|(?<![^\W_])_|_(?![^\W_])", r"\\\g<0>", line)
    return re.sub(r"([@#]|:(?=//))(?=\S)", r"\1<!---->", escaped)


def plain(text: object) -> str:
    """For a line that is also pasted where escapes would show. Markup becomes spaces."""
    operators = r"(?<! )\*|[*&](?! )|<(?![<=]? )"  # between spaces, these are no markup
    markup = rf"{operators}|[\\`~$@#]|(?<=\])(?=[(\[:])|(?<=:)(?=//)|(?<![^\W_])_|_(?![^\W_])"
    return " ".join(re.sub(markup, " ", printable(str(text))).split())


def code(text: object) -> str:
    line = " ".join(printable(str(text)).split())
    fence = _fence(line, 1)
    return f"{fence} {line} {fence}" if "`" in line else f"`{line}`"


def link(url: str) -> str:
    return f"<{quote(url, safe=':/?#=&%')}>"


def block(text: str, language: str = "text") -> str:
    fence = _fence(text, 3)
    return f"{fence}{language}\n{printable(text).rstrip()}\n{fence}"


def clipped(text: object, most: int) -> str:
    whole = printable(str(text))
    return whole if len(whole) <= most else f"{whole[: most - 1]}…"


def _fence(text: str, shortest: int) -> str:
    longest = max(map(len, re.findall("`+", text)), default=0)
    return "`" * max(shortest, longest + 1)
