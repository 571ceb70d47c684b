"""Decimal text to integers and back, eight bytes at a time. Linear in the text.

Cython folds ord("0") and its like into constants.
"""

import cython
from cython.cimports.knockon._kernels._bits import EACH_BYTE, is_digit, load_word, store_word, top_bits, trailing_zeros
from cython.cimports.knockon._kernels._c import ConstI32s, ConstI64s, ConstInts, ConstU8s, I32s, U8s, i64, poll, u8, u64

_LARGEST = cython.declare(i64, 0x7FFFFFFF)
_USUAL_BLANKS = cython.declare(u64, 0x100002600)  # a bit each for tab, LF, CR and space
_EIGHT_DIGITS = cython.declare(u64, 100_000_000)


def _is_blank(byte: u8) -> cython.bint:
    return byte == ord(" ") or ord("\t") <= byte <= ord("\r")


def _is_usual_blank(byte: u8) -> cython.bint:
    return byte <= ord(" ") and _USUAL_BLANKS >> byte & 1 != 0


def _join_digits(digits: u64) -> u64:
    """Return the number whose eight digits are the bytes of a word, with the most significant in the lowest byte.

    Each multiplication joins neighbouring lanes: digits into twos, twos into fours, and fours into the whole.
    """
    ones: u64 = digits & 0x0F * EACH_BYTE
    twos: u64 = (ones * (10 << 8 | 1) >> 8) & cython.cast(u64, 0x00FF00FF00FF00FF)
    fours: u64 = (twos * (100 << 16 | 1) >> 16) & cython.cast(u64, 0x0000FFFF0000FFFF)
    return fours * (cython.cast(u64, 10000) << 32 | 1) >> 32


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _split_digits(number: u64) -> u64:
    """Spread a number's eight digits over the bytes of a word, which is the inverse of `_join_digits`.

    The multiplications divide each lane by 100, and then by 10.
    """
    fours: u64 = number // 10000 | number % 10000 << 32
    high: u64 = (fours * 10486 >> 20) & cython.cast(u64, 0x0000007F0000007F)
    twos: u64 = high | (fours - 100 * high) << 16
    high = (twos * 103 >> 10) & cython.cast(u64, 0x000F000F000F000F)
    return high | (twos - 10 * high) << 8


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _non_digits(text: ConstU8s, start: i64) -> u64:
    """Return a mask with one bit for each of the 64 bytes from `start`, set where the byte is no digit."""
    marks: u64 = 0
    for at in range(0, 64, 8):
        # A digit's byte becomes 0 to 9. Adding 0x76 carries any higher one into its top bit.
        word = load_word(cython.address(text[start + at + 7])) ^ ord("0") * EACH_BYTE
        marks |= top_bits((word & 0x7F * EACH_BYTE) + 0x76 * EACH_BYTE | word) << at
    return marks


def _last_non_digits(text: ConstU8s, start: i64) -> u64:
    """Return a mask with a bit set for each byte that is no digit, among the fewer than 64 from `start` to the end."""
    marks: u64 = 0
    for at in range(start, len(text)):
        if not is_digit(text[at]):
            marks |= cython.cast(u64, 1) << (at - start)
    return marks


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _short_number(text: ConstU8s, start: i64, length: i64) -> u64:
    """Parse the `length` digits from `start` as a number. There must be one to nine of them."""
    value: u64 = 0
    if length <= 8 and start + 8 <= len(text):
        return _join_digits(load_word(cython.address(text[start + 7])) << (64 - 8 * length))
    for at in range(start, start + length):
        value = 10 * value + (text[at] - ord("0"))
    return value


def scan_rows(text: ConstU8s, delimiter: u8, rows: i64, columns: I32s) -> bool:
    """Parse `rows` lines of delimited integers into `columns`, column after column.

    Tell whether the text was just that.

    Each integer must have up to nine digits and no leading zero. Most large edge lists are like this, and need no cells
    of text at all.
    """
    last_column: i64 = len(columns) // rows - 1
    size: i64 = len(text)
    start: i64 = 0
    row: i64 = 0
    column: i64 = 0
    block: i64 = 0
    newline: u8 = ord("\n")
    is_plain: cython.bint = True
    with cython.nogil:
        while is_plain and block < size:
            marks = _non_digits(text, block) if block + 64 <= size else _last_non_digits(text, block)
            while marks:
                length = block + trailing_zeros(marks) - start
                marks &= marks - 1
                is_plain = row < rows and 1 <= length <= 9 and (text[start] != ord("0") or length == 1)
                is_plain &= text[start + length] == (newline if column == last_column else delimiter)
                if not is_plain:
                    break
                columns[column * rows + row] = _short_number(text, start, length)
                start += length + 1
                column += 1
                if column > last_column:
                    row += 1
                    column = 0
            block += 64
    return is_plain and start == size and row == rows


def scan_integers(text: ConstU8s, values: I32s, count: i64, line_ends: I32s, lines: i64) -> tuple[int, int, int]:
    """Append the integers of `text` to `values[:count]`, and the count at each line end to `line_ends[:lines]`.

    `text` must end in a blank. `values` needs room for len(text) // 2 + 1 more, `line_ends` for len(text).
    Returns the new counts and where the scan stopped: before the first word that is no 32-bit integer.
    """
    size: i64 = len(text)
    at: i64 = 0
    with cython.nogil:
        while at < size:
            # Finding every word end in 64 bytes first lets the processor convert several words at once.
            # Anything but up to eight digits and a usual blank is left to the byte-by-byte code below.
            block = at
            marks = _non_digits(text, block) if block + 64 + 8 <= size else 0  # the last word's load reaches 8 further
            while marks:
                end = block + trailing_zeros(marks)
                marks &= marks - 1
                length = end - at
                after = text[end]
                if length > 8 or not _is_usual_blank(after):
                    break
                if after == ord("\r") and text[end + 1] != ord("\n"):
                    break
                # Both stores always happen, and count only if they were due: a branch here would be mispredicted.
                values[count] = _join_digits(load_word(cython.address(text[at + 7])) << ((64 - 8 * length) & 63))
                count += length != 0
                line_ends[lines] = count
                lines += after == ord("\n")
                at = end + 1
            if at > block:
                continue

            after = text[at]
            if _is_blank(after):
                at += 1
                if after == ord("\n") or (after == ord("\r") and (at == size or text[at] != ord("\n"))):
                    line_ends[lines] = count
                    lines += 1
                continue

            negative: cython.bint = after == ord("-")
            end = at + 1 if negative else at
            value: i64 = 0
            while is_digit(text[end]) and value <= _LARGEST:
                value = 10 * value + (text[end] - ord("0"))
                end += 1
            if not _is_blank(text[end]) or value > _LARGEST or (negative and value == 0):
                break
            values[count] = -value if negative else value
            count += 1
            at = end
    return count, lines, at


def first_outside(values: ConstI32s, lowest: i64, highest: i64) -> int:
    """Return the position of the first value outside lowest..highest, or -1."""
    found: i64 = -1
    with cython.nogil:
        for at in range(len(values)):
            if not lowest <= values[at] <= highest:
                found = at
                break
    return found


def _format(values: ConstInts, gaps: ConstU8s, gap_count: i64, out: U8s) -> i64:
    width: i64 = len(gaps) // gap_count
    zeros: u64 = ord("0") * EACH_BYTE
    last_digit: u64 = cython.cast(u64, 1) << 56
    size: i64 = 0
    gap: i64 = 0
    for index in range(len(values)):
        poll(index)
        out[size] = ord("-")  # overwritten unless the value is negative
        size += values[index] < 0
        number: u64 = -values[index] if values[index] < 0 else values[index]
        digits = _split_digits(number if number < _EIGHT_DIGITS else number // _EIGHT_DIGITS)
        skipped = trailing_zeros(digits | last_digit) >> 3  # the leading zeros, but for the last digit of 0
        store_word(cython.address(out[size + 7]), (digits | zeros) >> 8 * skipped)
        size += 8 - skipped
        if number >= _EIGHT_DIGITS:
            store_word(cython.address(out[size + 7]), _split_digits(number % _EIGHT_DIGITS) | zeros)
            size += 8
        at = gap * width
        while gaps[at]:
            out[size] = gaps[at]
            size += 1
            at += 1
        gap = gap + 1 if gap + 1 < gap_count else 0
    return size


def format_integers(values: memoryview, gaps: list[bytes], out: U8s) -> int:
    """Write each value and then the next of `gaps`, in rotation; return the bytes written.

    Values are 32 or 64 bits wide and have at most ten digits. `out` needs 11 bytes and the longest gap for each.
    """
    width = max(map(len, gaps)) + 1
    padded: ConstU8s = b"".join([gap.ljust(width, b"\0") for gap in gaps])
    gap_count: i64 = len(gaps)
    if values.itemsize == 4:
        narrow: ConstI32s = values
        with cython.nogil:
            size = _format(narrow, padded, gap_count, out)
    else:
        wide: ConstI64s = values
        with cython.nogil:
            size = _format(wide, padded, gap_count, out)
    return size
