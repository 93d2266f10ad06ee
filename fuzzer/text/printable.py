"""Text from a model or from TVM, made safe to show."""


def printable(text: str) -> str:
    """With control characters spelled out, so that none reaches a terminal or a page."""
    return "".join(c if c.isprintable() or c == "\n" else ascii(c)[1:-1] for c in text)
