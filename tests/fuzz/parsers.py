"""A libFuzzer target: any bytes give an answer or an InputError. Run it with `make fuzz`."""

import contextlib
import ctypes
import sys

import atheris

with atheris.instrument_imports(include=["knockon"]):
    from knockon import InputError, solve
    from knockon._kernels import buffers
    from knockon.contest import knockout, numbers, rumor, slowdown  # noqa: F401


def exact_block(size):
    """A heap block with nothing after it, so that the sanitizer sees an overrun of one byte."""
    # ctypes keeps up to 16 bytes inside the object, so a short block is the tail of a longer one.
    return memoryview((ctypes.c_ubyte * max(size, 24))()).cast("B")[max(size, 24) - size :]


def check(data):
    # The second form turns every byte into a small number, which gets past the scanner to the validation.
    for text in (data, b"".join(b"%d%c" % (byte % 16, b" \n"[byte >> 7]) for byte in data)):
        with contextlib.suppress(InputError):
            solve(problem, text)


buffers.raw = exact_block
problem = sys.argv.pop(1)
atheris.Setup(sys.argv, check)
atheris.Fuzz()
