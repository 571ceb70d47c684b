"""The command line: options and printing only."""

import os
import sys

from knockon.cli.streams import discard, say, steady_outputs
from knockon.contest import PROBLEMS
from knockon.errors import InputError


def main() -> int:
    """Run the command in `sys.argv` and return its exit status."""
    steady_outputs()
    try:
        status = _dispatch(sys.argv[1:])
        sys.stdout.flush()
    except (InputError, ImportError) as error:
        return _fail(str(error))
    except MemoryError:
        return _fail("out of memory: this input needs more than the system allows")
    except BrokenPipeError:
        discard(sys.stdout)
        return 0
    except OSError as error:
        discard(sys.stdout)
        return _fail(error.strerror if error.strerror and not error.filename else str(error))
    except KeyboardInterrupt:
        return 130
    return status


def _dispatch(arguments: list[str]) -> int:
    # Importing click takes longer than solving a contest input, so plain `solve` goes without it.
    match arguments:
        case ["solve", problem, *rest] if problem in PROBLEMS and len(rest) <= 1:
            path = rest[0] if rest else "-"
            if path == "-" or not path.startswith("-"):
                from knockon.cli.plain_solve import print_answer

                print_answer(problem, path)
                return 0
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # starting its threads slows NumPy's import
    from knockon.cli.app import run

    return run(arguments)


def _fail(message: str) -> int:
    say(f"knockon: {message}")
    return 2
