"""Files with no name, in memory, so that a full disk does not make TVM fail."""

import ctypes
import fcntl
import os

# conda-forge builds its Python for a C library so old that it lacks these names.
MFD_CLOEXEC, MFD_ALLOW_SEALING = 1, 2
F_ADD_SEALS, F_SEAL_GROW = 1033, 4
_memfd_create = ctypes.CDLL(None, use_errno=True).memfd_create


def new_descriptor() -> int:
    if (descriptor := int(_memfd_create(b"mutagraph", MFD_CLOEXEC | MFD_ALLOW_SEALING))) < 0:
        raise OSError(ctypes.get_errno(), os.strerror(ctypes.get_errno()))
    return descriptor


def fix_size(descriptor: int, size: int) -> None:
    """A write beyond it fails. RLIMIT_FSIZE would hold for the files that TVM writes too."""
    os.ftruncate(descriptor, size)
    fcntl.fcntl(descriptor, F_ADD_SEALS, F_SEAL_GROW)
