"""A cache of a fixed size in memory that forks share, so that it outlives a child that crashes."""

import hashlib
import mmap
import struct
import zlib

RECORD = struct.Struct("<16sI")  # the key's digest and the length, before the compressed value


class SharedCache:
    """Values go round a ring, over the oldest. One child runs at a time, so there is no lock."""

    def __init__(self, size: int = 64 << 20, slots: int = 1 << 18) -> None:
        self._ring = mmap.mmap(-1, size)
        # Where each key's record starts; and in the last place, where the next record will.
        self._starts = memoryview(mmap.mmap(-1, 4 * (slots + 1))).cast("I")
        self._slots = slots

    def get(self, key: str) -> bytes | None:
        digest, slot = self._locate(key)
        start = self._starts[slot]
        owner, length = RECORD.unpack_from(self._ring, start)
        if owner != digest:
            return None
        try:
            return zlib.decompress(self._ring[start + RECORD.size : start + RECORD.size + length])
        except zlib.error:  # a faulty kernel can write anywhere, and the checksum shows it
            return None

    def put(self, key: str, value: bytes) -> None:
        digest, slot = self._locate(key)
        packed = zlib.compress(value, 1)
        record = RECORD.pack(digest, len(packed)) + packed
        if len(record) > len(self._ring):
            return
        start = self._starts[-1] if self._starts[-1] + len(record) <= len(self._ring) else 0
        self._ring[start : start + len(record)] = record
        self._starts[slot], self._starts[-1] = start, start + len(record)

    def _locate(self, key: str) -> tuple[bytes, int]:
        digest = hashlib.blake2b(key.encode(), digest_size=16).digest()
        return digest, int.from_bytes(digest, "little") % self._slots
