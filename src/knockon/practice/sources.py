"""Turning a source file into a command, as judges do."""

import os
import re
import shutil
import subprocess
import sys
from dataclasses import dataclass, replace
from pathlib import Path

from knockon._language import tr
from knockon.errors import InputError
from knockon.practice.folders import content_of

_COMPILE_SECONDS = 120
_C = ["gcc", "-O2", "-std=gnu17", "-DONLINE_JUDGE"]
_CPP = ["g++", "-O2", "-std=gnu++20", "-DONLINE_JUDGE"]
_COMPILERS = {".c": _C, ".cc": _CPP, ".cpp": _CPP, ".cxx": _CPP, ".c++": _CPP}
SUFFIXES = (*_COMPILERS, ".java", ".py")
_SYNTAX_CHECK = "import sys; sys.tracebacklimit = 0; compile(open(sys.argv[1], 'rb').read(), sys.argv[1], 'exec')"
_AMPLE_STACK = 64 << 20  # many judges allow deep recursion
_DEFAULT_STACK = 8 << 20  # on Linux and macOS; Java keeps a smaller one of its own
_JAVA_STACK = f"-Xss{_AMPLE_STACK}"
_JAVA_ASIDES = r"""(?s)//[^\n]*|/\*.*?\*/|"(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])'"""  # comments and literals


class CompileError(Exception):
    """The message is what the compiler printed."""


@dataclass(frozen=True)
class Launch:
    """How to start a program. If it has a `folder`, it runs there, with ONLINE_JUDGE set in its environment."""

    command: list[str]
    folder: Path | None = None
    source: Path | None = None
    stack: int = _AMPLE_STACK

    def with_default_stack(self) -> "Launch":
        return replace(self, command=[word for word in self.command if word != _JAVA_STACK], stack=_DEFAULT_STACK)


def is_source(path: str) -> bool:
    """Tell whether a path names a source file that knockon should build.

    A missing one is an error. A script that can run by itself is left to do so, with the interpreter that it names.
    """
    if Path(path).suffix.lower() not in SUFFIXES:
        return False
    if not os.path.isfile(path):
        if shutil.which(path):
            return False
        raise InputError(tr("there is no such file"), path)
    return not (os.sep in path and os.access(path, os.X_OK) and content_of(Path(path)).startswith(b"#!"))


def built(source: Path, folder: Path, *c_flags: str) -> Launch:
    """Compile a C, C++ or Java file into `folder`, or check a Python file's syntax. Return how to start the program."""
    suffix = source.suffix.lower()
    content = content_of(source)
    if suffix == ".py":
        _compile([sys.executable, "-c", _SYNTAX_CHECK, str(source.absolute())], folder)
        return Launch([sys.executable, str(source.absolute())], folder, source)
    if suffix == ".java":
        return _built_java(source, content, folder)
    _compile([*_COMPILERS[suffix], *c_flags, "-o", "solution", str(source.absolute()), "-lm"], folder)
    return Launch([str(folder / "solution")], folder, source)


def _built_java(source: Path, content: bytes, folder: Path) -> Launch:
    """Compile a Java file in `folder`, and return how to start it.

    The file is copied under the name of its public class, and the class to start is the outer one that holds `main`.
    """
    code = re.sub(_JAVA_ASIDES, " ", content.decode("latin-1"))
    outer = [
        found
        for found in re.finditer(r"(public\s+(?:\w+\s+)*?)?(?:class|enum|interface|record)\s+(\w+)", code)
        if code.count("{", 0, found.start()) == code.count("}", 0, found.start())
    ]
    main = re.search(r"\bvoid\s+main\s*\(", code)
    starter = next((found[2] for found in reversed(outer) if main and found.start() < main.start()), "Main")
    public_class = next((found[2] for found in outer if found[1]), starter)
    copy = folder / f"{public_class}.java"
    copy.write_bytes(content)
    _compile(["javac", "-encoding", "UTF-8", "-d", ".", copy.name], folder)
    package = re.search(r"\bpackage\s+([\w.]+)\s*;", code)
    name = f"{package[1]}.{starter}" if package else starter
    return Launch(["java", _JAVA_STACK, "-XX:+UseSerialGC", "-DONLINE_JUDGE=true", "-cp", ".", name], folder, source)


def _compile(command: list[str], folder: Path) -> None:
    """Run a compiler in `folder`, and raise CompileError with its output if it fails or takes too long."""
    if shutil.which(command[0]) is None:
        advice = tr("install it, or build the program yourself and give it after --")
        raise InputError(tr("{} is not installed; {}", command[0], advice))
    try:
        done = subprocess.run(
            command, cwd=folder, stdin=subprocess.DEVNULL, capture_output=True, timeout=_COMPILE_SECONDS
        )
    except subprocess.TimeoutExpired:
        raise CompileError(tr("The compiler took more than {} s.", _COMPILE_SECONDS)) from None
    if done.returncode:
        raise CompileError((done.stdout + done.stderr).decode(errors="replace"))
