# C types and intrinsics for the kernels. typings/cython/cimports/ describes the same names to mypy.

from cpython.exc cimport PyErr_CheckSignals
from libc.math cimport exp, log
from libc.stdint cimport int32_t, int64_t, uint8_t, uint16_t, uint64_t

ctypedef uint8_t u8
ctypedef int32_t i32
ctypedef int64_t i64
ctypedef uint64_t u64

ctypedef uint8_t[::1] U8s
ctypedef uint16_t[::1] U16s
ctypedef int32_t[::1] I32s
ctypedef int64_t[::1] I64s
ctypedef uint64_t[::1] U64s
ctypedef double[::1] Doubles
ctypedef const double[::1] ConstDoubles
ctypedef const uint8_t[::1] ConstU8s
ctypedef const int32_t[::1] ConstI32s
ctypedef const int64_t[::1] ConstI64s

# For C functions only: calling a fused `def` imports NumPy.
ctypedef fused Ints:
    uint16_t[::1]
    int32_t[::1]
    int64_t[::1]

ctypedef fused ConstInts:
    const int32_t[::1]
    const int64_t[::1]

cdef extern from *:
    """
    #include <string.h>
    #if defined(__GNUC__) || defined(__clang__)
    #define knockon_prefetch(p) __builtin_prefetch(p)
    #define knockon_trailing_zeros(x) __builtin_ctzll(x)
    #else
    #include <intrin.h>
    #define knockon_prefetch(p) ((void)0)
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
    void prefetch "knockon_prefetch"(const void* address) noexcept nogil
    int trailing_zeros "knockon_trailing_zeros"(uint64_t word) noexcept nogil
    uint64_t _load_word "knockon_load_word"(const uint8_t* address) noexcept nogil
    void _store_word "knockon_store_word"(uint8_t* address, uint64_t word) noexcept nogil


# Eight bytes as one little-endian word, given the address of the last: that is the index that a
# bounds-checked build must check.
cdef inline uint64_t load_word(const uint8_t* last) noexcept nogil:
    return _load_word(last - 7)


cdef inline void store_word(uint8_t* last, uint64_t word) noexcept nogil:
    _store_word(last - 7, word)


# The top bits of a word's eight bytes, as one byte. The multiplication gathers them in the highest.
cdef inline uint64_t top_bits(uint64_t word) noexcept nogil:
    return (word & 0x80 * EACH_BYTE) * 0x0002040810204081ULL >> 56


# The SplitMix64 finaliser: a bijection in which every input bit affects every output bit.
cdef inline uint64_t mix(uint64_t word) noexcept nogil:
    word = (word ^ (word >> 30)) * 0xBF58476D1CE4E5B9ULL
    word = (word ^ (word >> 27)) * 0x94D049BB133111EBULL
    return word ^ (word >> 31)


# Random numbers are a function of a key and a counter, so no result depends on who computes which part.
cdef inline uint64_t draw(uint64_t key, uint64_t counter) noexcept nogil:
    return mix(key + counter * 0x9E3779B97F4A7C15ULL)


# In [0, 1).
cdef inline double uniform(uint64_t word) noexcept nogil:
    return <int64_t>(word >> 11) * (1.0 / 9007199254740992.0)


# In 0..bound - 1.
cdef inline int64_t below(uint64_t word, int64_t bound) noexcept nogil:
    return <int64_t>(uniform(word) * bound)


# Without the popcnt instruction, which the x86-64 baseline lacks.
cdef inline int64_t count_bits(uint64_t word) noexcept nogil:
    word -= word >> 1 & 0x55 * EACH_BYTE
    word = (word & 0x33 * EACH_BYTE) + (word >> 2 & 0x33 * EACH_BYTE)
    return (word + (word >> 4) & 0x0F * EACH_BYTE) * EACH_BYTE >> 56


cdef inline int check_signals() except -1 nogil:
    with gil:
        return PyErr_CheckSignals()


# Let Ctrl-C through on every 65,536th step of a loop.
cdef inline int poll(int64_t step) except -1 nogil:
    return check_signals() if step & 0xFFFF == 0xFFFF else 0
