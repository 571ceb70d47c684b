"""The command line: options and printing only."""

import os
import sys

from knockon.contest import PROBLEMS
from knockon.errors import InputError


def main() -> int:
    """Run the command in `sys.argv` and return its exit status."""
    try:
        status = _dispatch(sys.argv[1:])
        sys.stdout.flush()
    except InputError as error:
        return _fail(str(error))
    except MemoryError:
        return _fail("out of memory: this input needs more than the system allows")
    except BrokenPipeError:
        _discard_output()
        return 0
    except OSError as error:
        _discard_output()
        return _fail(str(error))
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
    from knockon.cli.app import run

    return run(arguments)


def _fail(message: str) -> int:
    print(f"knockon: {message}", file=sys.stderr)
    return 2


def _discard_output() -> None:
    """Keep Python from failing once more when it flushes stdout on its way out."""
    os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
