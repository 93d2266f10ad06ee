"""Writing a file whole or not at all, and leaving nothing behind."""

import secrets
import subprocess
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

# Put in the background, so that it outlives a worker whose children Ray kills.
_REMOVE_WHEN_INPUT_ENDS = 'exec 3<&0; (read _ <&3; rm -rf "$1") &'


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


@contextmanager
def scratch_folder(prefix: str, within: Path | None = None) -> Iterator[Path]:
    """A temporary folder that is removed even if this process is killed."""
    folder = tempfile.TemporaryDirectory(prefix=prefix, dir=within)
    remover = subprocess.Popen(
        ["sh", "-c", _REMOVE_WHEN_INPUT_ENDS, "sh", folder.name],
        stdin=subprocess.PIPE,
        stdout=subprocess.DEVNULL,
        stderr=subprocess.DEVNULL,
        start_new_session=True,
    )
    with remover, folder:  # in this order, the two never remove it at once
        remover.wait()
        yield Path(folder.name)
