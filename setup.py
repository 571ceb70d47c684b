"""Compile the kernels.

KNOCKON_CHECKED=1 builds them with bounds checks, and KNOCKON_STABLE_ABI=1 for every Python from 3.11 on.
"""

import os
from pathlib import Path

from Cython.Build import cythonize
from setuptools import Extension, setup

CHECKED = os.environ.get("KNOCKON_CHECKED") == "1"
STABLE_ABI = os.environ.get("KNOCKON_STABLE_ABI") == "1"
BUILD = "build/checked" if CHECKED else "build/stable" if STABLE_ABI else "build/fast"
FLAGS = [] if os.name == "nt" else ["-O2", "-g0"]
# One copy of Cython's memoryview support serves every kernel, which shortens the build and start-up.
RUNTIME = "knockon._kernels._runtime"


def extension(name: str, source: str) -> Extension:
    macros = [("Py_LIMITED_API", "0x030B0000")] if STABLE_ABI else []
    return Extension(name, [source], extra_compile_args=FLAGS, define_macros=macros, py_limited_api=STABLE_ABI)


kernels = [
    extension(f"knockon._kernels.{path.stem}", path.as_posix())
    for path in sorted(Path("src/knockon/_kernels").glob("*.py"))
    if "\nimport cython\n" in path.read_text(encoding="utf-8")
]

setup(
    ext_modules=cythonize(
        [*kernels, extension(RUNTIME, "src/knockon/_kernels/_runtime.c")],
        build_dir=f"{BUILD}/c",
        include_path=["src"],
        shared_utility_qualified_name=RUNTIME,
        compiler_directives={
            "language_level": 3,
            "binding": False,
            "boundscheck": CHECKED,
            "initializedcheck": CHECKED,
            "wraparound": False,
            "cdivision": True,
            "show_performance_hints": False,
        },
    ),
    options={
        "build": {"build_base": BUILD},
        "build_ext": {"parallel": os.cpu_count()},
        "bdist_wheel": {"py_limited_api": "cp311"} if STABLE_ABI else {},
    },
)
