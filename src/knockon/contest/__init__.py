"""The three contest formats: bytes in, bytes out.

Start-up is most of the time of a contest-sized run, so this package imports nothing that Python has not
already loaded, apart from its kernels.
"""
