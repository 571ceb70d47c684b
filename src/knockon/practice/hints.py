"""What a verdict leaves unsaid, found by running the program in other ways and by reading its source."""

import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace

from knockon._language import tr
from knockon.practice.checking import CRASHED, LATE, CheckRecord
from knockon.practice.program import run_once
from knockon.practice.sources import CompileError, Launch, built
from knockon.practice.suite import Recipe

_SECONDS = 20  # ample for a second run, which the sanitizers slow down
_TINY_BYTES = 100  # of an input on which no method is too slow
_SANITIZERS = ("-O0", "-g", "-fsanitize=address,bounds,null,return,integer-divide-by-zero", "-fno-sanitize-recover")
_SANITIZER_SETTINGS = "ASAN_OPTIONS=handle_abort=1:detect_leaks=0"  # a failed `assert` is a fault, and a leak is not
_SWITCHED_OFF = rb"(?s)#\s*if.*?#\s*endif|/\*.*?\*/|(//|# )[^\n]*"  # comments, and code that is only for home
_OPENED_FILE = rb"""(?:open|File\w*|stream\s+\w+|setIO)\s*\(\s*["']([\w.]+)["']"""
# What the sanitizers, Python and Java print, and what it means.
_CAUSES = {
    rb"stack-overflow|StackOverflow|RecursionError": "It recurses too deeply, or has a huge local array.",
    rb"buffer-(over|under)flow|out of bounds|IndexError|OutOfBounds": "It uses an index outside an array.",
    rb"by zero": "It divides by zero.",
    rb"without returning a value": "A function ends without returning its value.",
    rb"SEGV|null pointer|NullPointer|use-after-free": "It uses a bad pointer, or an index far outside an array.",
}


def hints_for(record: CheckRecord, launch: Launch, suite: list[Recipe]) -> Iterator[str]:
    """Yield sentences on the likely cause of a failure.

    For an accepted program, warn if it needs a large stack. This may run the program again.
    """
    failed = record.failed
    if failed is None:
        deepest = max(suite, key=lambda recipe: (recipe.size, recipe.shape == "path"))
        if run_once(launch.with_default_stack(), deepest.make().text(), _SECONDS).crash:
            yield tr("It needs more than the default stack, which some judges refuse: it crashes on {}.", deepest)
        return
    opened = launch.source and re.search(_OPENED_FILE, re.sub(_SWITCHED_OFF, b"", launch.source.read_bytes()))
    if opened and record.inputs == 1 and not failed.run.output.strip():
        yield tr("It opens the file {!r}. Read from stdin and write to stdout instead.", opened[1].decode())
    elif failed.verdict == CRASHED:
        yield from _crash(launch, failed.text, failed.run.errors)
    elif failed.run.was_waiting:
        yield tr("It was still running, mostly waiting, and was ended.")
    elif failed.verdict == LATE:
        is_stuck = failed.run.crash and len(failed.text) <= _TINY_BYTES
        if is_stuck:
            yield tr("It was stopped on a tiny input: look for an endless loop, a failed read or a slow start.")
        else:
            yield tr("It was too slow.")


def _crash(launch: Launch, given: bytes, errors: bytes) -> Iterator[str]:
    """Yield the line and the likely cause of a crash, read from what the program prints on stderr.

    If its source is at hand, it is built with sanitizers and run again on the input `given`.
    """
    if launch.source and launch.folder:
        with suppress(CompileError):  # the sanitizers are not installed with every compiler
            checked = built(launch.source, launch.folder, *_SANITIZERS)
            checked = replace(checked, command=["env", _SANITIZER_SETTINGS, *checked.command])
            errors = run_once(checked, given, _SECONDS).errors
        if place := re.search(re.escape(launch.source.name) + r":(\d+)", errors.decode(errors="replace")):
            yield tr("The fault shows at line {} of {}.", place[1], launch.source.name)
    causes = [cause for signs, cause in _CAUSES.items() if re.search(signs, errors)]
    yield from map(tr, causes[:1])
