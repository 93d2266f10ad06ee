"""The Jinja templates of a report's files."""

import jinja2

from fuzzer.report import markdown

# These are not HTML: each template escapes what it must, with the filters below.
_ENVIRONMENT = jinja2.Environment(
    loader=jinja2.PackageLoader("fuzzer.report"),
    undefined=jinja2.StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
    keep_trailing_newline=True,
)
_ENVIRONMENT.filters.update(
    prose=markdown.prose,
    plain=markdown.plain,
    code=markdown.code,
    block=markdown.block,
    link=markdown.link,
)


def render(name: str, /, **values: object) -> str:
    return _ENVIRONMENT.get_template(f"{name}.jinja").render(values)
