# Coins for all the lanes of a word.
#
# Each lane compares random binary digits with those of the chance, and is settled by the first that differs. So one
# random word gives every lane a digit, and halves the lanes that are in doubt (Knuth and Yao, 1976).

from knockon._kernels._bits cimport NIBBLE_BITS, WORD_BITS
from knockon._kernels._c cimport i64, u64
from knockon._kernels._random cimport draw


# The binary digits of a chance, from the top bit down. Those of 1 are all ones.
cdef inline u64 chance_digits(double chance) noexcept nogil:
    cdef u64 quarter = <i64>(chance * 4611686018427387904.0)  # 2**62
    return (quarter << 2) - (quarter >> 62)


cdef inline u64 _spread_top(u64 word) noexcept nogil:
    return 0 - (word >> 63)


# Compare four digits from this place on. Return the lanes that won, and those that are still in doubt.
cdef inline (u64, u64) toss_nibble(u64 key, i64 coin, u64 digits, i64 place, u64 in_doubt) noexcept nogil:
    cdef u64 counter = coin * WORD_BITS + place
    digits <<= place
    cdef u64 first = _spread_top(digits), second = _spread_top(digits << 1)
    cdef u64 third = _spread_top(digits << 2), fourth = _spread_top(digits << 3)
    cdef u64 after_one = in_doubt & draw(key, counter)  # a random bit says whether a lane's digit is the same
    cdef u64 after_two = after_one & draw(key, counter + 1)
    cdef u64 after_three = after_two & draw(key, counter + 2)
    cdef u64 after_four = after_three & draw(key, counter + 3)
    cdef u64 won = (in_doubt ^ after_one) & first | (after_one ^ after_two) & second
    return won | (after_two ^ after_three) & third | (after_three ^ after_four) & fourth, after_four


# Toss the coin with this number in some lanes, and return those that won.
cdef inline u64 toss(u64 key, i64 coin, u64 digits, u64 lanes) noexcept nogil:
    cdef u64 won = 0, just_won
    cdef i64 place = 0
    if not ~digits:
        return lanes
    while lanes and place < WORD_BITS:
        just_won, lanes = toss_nibble(key, coin, digits, place, lanes)
        won |= just_won
        place += NIBBLE_BITS
    return won
