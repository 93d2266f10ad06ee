"""Writing a file whole or not at all."""

import secrets
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path


@contextmanager
def written_whole(path: Path) -> Iterator[Path]:
    """A path to write to. The file takes the name `path` once the block has ended well."""
    partial = path.absolute().with_name(f".{path.name}.{secrets.token_hex(8)}.partial")
    try:
        yield partial
        partial.replace(path)
    except OSError as error:
        raise OSError(error.errno, error.strerror, str(path)) from error
    finally:
        with suppress(OSError):  # which would hide why the write failed
            partial.unlink()


def save(path: Path, content: str | bytes) -> None:
    with written_whole(path) as partial:
        partial.write_bytes(content.encode() if isinstance(content, str) else content)
