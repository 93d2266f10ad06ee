"""Writing a file for the user."""

import secrets
from pathlib import Path


def save(path: Path, content: str | bytes) -> None:
    """Whole or not at all: an empty `repro.py` would exit 0, as if its bug were fixed."""
    partial = path.with_name(f"{path.name}.{secrets.token_hex(8)}.partial")  # so it is nobody's
    try:
        partial.write_bytes(content.encode() if isinstance(content, str) else content)
        partial.replace(path)
    except OSError as error:
        raise OSError(error.errno, error.strerror, str(path)) from error
    finally:
        partial.unlink(missing_ok=True)
