"""A folder for the few steps that write to a disk."""

import errno
import os
import shutil
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager

LEAST_FREE_BYTES = 1 << 20


@contextmanager
def temporary_folder() -> Iterator[None]:
    """Meanwhile, `tempfile` makes everything in a folder that is then deleted.

    TVM does not check every write, so a full disk may show only as a damaged file.
    """
    usual = tempfile.gettempdir()
    with tempfile.TemporaryDirectory() as folder:
        tempfile.tempdir = folder
        try:
            yield
        except Exception as error:
            if shutil.disk_usage(folder).free < LEAST_FREE_BYTES:
                raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC)) from error
            raise
        finally:
            tempfile.tempdir = usual
