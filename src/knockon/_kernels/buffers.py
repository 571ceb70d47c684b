"""Zero-filled arrays for the kernels, without the cost of importing NumPy."""

import mmap

_SMALL = 1 << 16
_HUGE_PAGE = 1 << 21


def raw(size: int) -> memoryview:
    """`size` bytes. A large block takes real memory only where it is written."""
    if size < _SMALL or not hasattr(mmap, "MAP_PRIVATE"):
        return memoryview(bytearray(size))
    try:
        block = mmap.mmap(-1, size, flags=mmap.MAP_PRIVATE)
    except OSError as error:
        raise MemoryError from error
    if size >= _HUGE_PAGE and hasattr(mmap, "MADV_HUGEPAGE"):
        # Huge pages spare most page faults and TLB misses. A system may decline them.
        try:  # noqa: SIM105 (contextlib is slow to import)
            block.madvise(mmap.MADV_HUGEPAGE)
        except OSError:
            pass
    return memoryview(block)


def int32s(count: int) -> memoryview:
    return raw(4 * count).cast("i")


def int64s(count: int) -> memoryview:
    return raw(8 * count).cast("q")


def uint64s(count: int) -> memoryview:
    return raw(8 * count).cast("Q")


def doubles(count: int) -> "memoryview[float]":
    return raw(8 * count).cast("d")
