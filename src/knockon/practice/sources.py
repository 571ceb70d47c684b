"""Turning a source file into a command, as judges do."""

import os
import re
import shutil
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path

from knockon.errors import InputError

_COMPILE_SECONDS = 120
_C = ["gcc", "-O2", "-std=gnu17", "-DONLINE_JUDGE"]
_CPP = ["g++", "-O2", "-std=gnu++20", "-DONLINE_JUDGE"]
_COMPILERS = {".c": _C, ".cc": _CPP, ".cpp": _CPP, ".cxx": _CPP, ".c++": _CPP}
SUFFIXES = (*_COMPILERS, ".java", ".py")
_SYNTAX_CHECK = "import sys; sys.tracebacklimit = 0; compile(open(sys.argv[1], 'rb').read(), sys.argv[1], 'exec')"
_JAVA_STACK = "-Xss64m"  # judges allow deep recursion
_JAVA_ASIDES = r"""(?s)//[^\n]*|/\*.*?\*/|"(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])'"""  # comments and literals


class CompileError(Exception):
    """The message is what the compiler printed."""


@dataclass(frozen=True)
class Launch:
    """With a `folder`, the command runs there, and its environment has ONLINE_JUDGE."""

    command: list[str]
    folder: Path | None = None


def is_source(path: str) -> bool:
    """A script that can run by itself is left to do so, with the interpreter that it names."""
    if Path(path).suffix.lower() not in SUFFIXES:
        return False
    if not os.path.isfile(path):
        if shutil.which(path):
            return False
        raise InputError("there is no such file", path)
    return not (os.sep in path and os.access(path, os.X_OK) and Path(path).read_bytes().startswith(b"#!"))


def built(source: Path, folder: Path) -> Launch:
    """Compile it into the scratch folder."""
    suffix = source.suffix.lower()
    if suffix == ".py":
        _compile([sys.executable, "-c", _SYNTAX_CHECK, str(source.absolute())], folder)
        return Launch([sys.executable, str(source.absolute())], folder)
    if suffix == ".java":
        return _built_java(source, folder)
    _compile([*_COMPILERS[suffix], "-o", "solution", str(source.absolute()), "-lm"], folder)
    return Launch([str(folder / "solution")], folder)


def _built_java(source: Path, folder: Path) -> Launch:
    """The file must be named after its public class, and the class to start is the outer one that holds `main`."""
    code = re.sub(_JAVA_ASIDES, " ", source.read_bytes().decode("latin-1"))
    outer = [
        found
        for found in re.finditer(r"(public\s+(?:\w+\s+)*?)?(?:class|enum|interface|record)\s+(\w+)", code)
        if code.count("{", 0, found.start()) == code.count("}", 0, found.start())
    ]
    main = re.search(r"\bvoid\s+main\s*\(", code)
    starter = next((found[2] for found in reversed(outer) if main and found.start() < main.start()), "Main")
    copy = folder / f"{next((found[2] for found in outer if found[1]), starter)}.java"
    shutil.copyfile(source, copy)
    _compile(["javac", "-encoding", "UTF-8", "-d", ".", copy.name], folder)
    package = re.search(r"\bpackage\s+([\w.]+)\s*;", code)
    name = f"{package[1]}.{starter}" if package else starter
    return Launch(["java", _JAVA_STACK, "-XX:+UseSerialGC", "-DONLINE_JUDGE=true", "-cp", ".", name], folder)


def _compile(command: list[str], folder: Path) -> None:
    if shutil.which(command[0]) is None:
        raise InputError(
            f"{command[0]} is not installed; install it, or build the program yourself and give it after --"
        )
    try:
        done = subprocess.run(
            command, cwd=folder, stdin=subprocess.DEVNULL, capture_output=True, timeout=_COMPILE_SECONDS
        )
    except subprocess.TimeoutExpired:
        raise CompileError(f"The compiler took more than {_COMPILE_SECONDS} s.") from None
    if done.returncode:
        raise CompileError((done.stdout + done.stderr).decode(errors="replace"))
