"""Zero-filled arrays for the kernels, without the cost of importing NumPy."""

import mmap

_SMALL = 1 << 16
_HUGE_PAGE = 1 << 21
_LARGE = _HUGE_PAGE // 4  # from here, clearing one huge page is quicker than faulting in the small ones


def raw(size: int) -> memoryview:
    """`size` bytes. A large block takes real memory only in the pages that are written."""
    if size < _SMALL or not hasattr(mmap, "MAP_PRIVATE"):
        return memoryview(bytearray(size))
    in_huge_pages = size >= _LARGE and hasattr(mmap, "MADV_HUGEPAGE")
    padding = -size % _HUGE_PAGE if in_huge_pages else 0  # Linux aligns only a whole number of them
    try:
        block = mmap.mmap(-1, size + padding, flags=mmap.MAP_PRIVATE)
    except OSError as error:
        raise MemoryError from error
    if in_huge_pages:
        # Huge pages spare most page faults and TLB misses. A system may decline them.
        try:  # noqa: SIM105 (contextlib is slow to import)
            block.madvise(mmap.MADV_HUGEPAGE)
        except OSError:
            pass
    return memoryview(block)[:size]


def int32s(count: int) -> memoryview:
    return raw(4 * count).cast("i")


def int64s(count: int) -> memoryview:
    return raw(8 * count).cast("q")


def uint64s(count: int) -> memoryview:
    return raw(8 * count).cast("Q")


def doubles(count: int) -> "memoryview[float]":
    return raw(8 * count).cast("d")
