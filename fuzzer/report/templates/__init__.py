"""The Jinja templates of a report's files."""

from collections.abc import Callable
from typing import Any

import jinja2
from jinja2.runtime import Context

from fuzzer.report import markdown

MOST_CHARACTERS = 20_000  # of one piece of text, unless a template is given less `room`


def _in_the_room(escape: Callable[..., str]) -> Callable[..., str]:
    """Text is cut before it is escaped, so that no cut leaves markup open."""

    @jinja2.pass_context
    def apply(context: Context, text: object, *more: Any) -> str:
        return escape(markdown.clipped(text, context.get("room", MOST_CHARACTERS)), *more)

    return apply


# These are not HTML: each template escapes what it must, with the filters below.
_ENVIRONMENT = jinja2.Environment(
    loader=jinja2.PackageLoader("fuzzer.report"),
    undefined=jinja2.StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
    keep_trailing_newline=True,
)
_ENVIRONMENT.filters.update(
    prose=_in_the_room(markdown.prose),
    code=_in_the_room(markdown.code),
    block=_in_the_room(markdown.block),
    link=_in_the_room(markdown.link),
)


def render(name: str, /, **values: object) -> str:
    return _ENVIRONMENT.get_template(f"{name}.jinja").render(values)
