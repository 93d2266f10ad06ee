"""Files with no name, in memory, so that a full disk does not make TVM fail."""

import ctypes
import os

MFD_CLOEXEC = 1

# conda-forge builds its Python for a C library so old that `os` lacks this call.
_memfd_create = ctypes.CDLL(None, use_errno=True).memfd_create


def new_descriptor() -> int:
    if (descriptor := int(_memfd_create(b"mutagraph", MFD_CLOEXEC))) < 0:
        raise OSError(ctypes.get_errno(), os.strerror(ctypes.get_errno()))
    return descriptor
