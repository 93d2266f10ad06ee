"""A folder for the few steps that write to a disk."""

import errno
import os
import shutil
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager

LEAST_FREE_BYTES = 1 << 20


@contextmanager
def temporary_folder() -> Iterator[str]:
    """TVM does not check every write, so a full disk may show only as a damaged file."""
    with tempfile.TemporaryDirectory() as folder:
        try:
            yield folder
        except Exception as error:
            if shutil.disk_usage(folder).free < LEAST_FREE_BYTES:
                raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC)) from error
            raise
