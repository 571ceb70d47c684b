# The bits and bytes of a 64-bit word.

from libc.stdint cimport int64_t, uint8_t, uint64_t

cdef extern from *:
    """
    #include <string.h>
    #if defined(__GNUC__) || defined(__clang__)
    #define knockon_trailing_zeros(x) __builtin_ctzll(x)
    #else
    #include <intrin.h>
    static inline int knockon_trailing_zeros(uint64_t x) {
        unsigned long at;
        _BitScanForward64(&at, x);
        return (int)at;
    }
    #endif
    #if PY_BIG_ENDIAN
    #define knockon_little_endian(x) __builtin_bswap64(x)
    #else
    #define knockon_little_endian(x) (x)
    #endif
    static inline uint64_t knockon_load_word(const uint8_t* p) {
        uint64_t word;
        memcpy(&word, p, 8);
        return knockon_little_endian(word);
    }
    static inline void knockon_store_word(uint8_t* p, uint64_t word) {
        word = knockon_little_endian(word);
        memcpy(p, &word, 8);
    }
    """
    const uint64_t EACH_BYTE "0x0101010101010101ULL"
    int trailing_zeros "knockon_trailing_zeros"(uint64_t word) noexcept nogil
    uint64_t _load_word "knockon_load_word"(const uint8_t* address) noexcept nogil
    void _store_word "knockon_store_word"(uint8_t* address, uint64_t word) noexcept nogil


# The C compiler knows these, as it does no constant of a module, and so can unroll loops and spare divisions.
cdef enum:
    NIBBLE_BITS = 4
    BYTE_BITS = 8
    WORD_BITS = 64


# Eight bytes as one little-endian word, given the address of the last: that is the index that a
# bounds-checked build must check.
cdef inline uint64_t load_word(const uint8_t* last) noexcept nogil:
    return _load_word(last - 7)


cdef inline void store_word(uint8_t* last, uint64_t word) noexcept nogil:
    _store_word(last - 7, word)


# The top bits of a word's eight bytes, as one byte. The multiplication gathers them in the highest.
cdef inline uint64_t top_bits(uint64_t word) noexcept nogil:
    return (word & 0x80 * EACH_BYTE) * 0x0002040810204081ULL >> 56


# Without the popcnt instruction, which the x86-64 baseline lacks.
cdef inline int64_t count_bits(uint64_t word) noexcept nogil:
    word -= word >> 1 & 0x55 * EACH_BYTE
    word = (word & 0x33 * EACH_BYTE) + (word >> 2 & 0x33 * EACH_BYTE)
    return (word + (word >> 4) & 0x0F * EACH_BYTE) * EACH_BYTE >> 56


cdef inline bint is_digit(uint8_t byte) noexcept nogil:
    return c'0' <= byte <= c'9'
