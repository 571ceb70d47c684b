"""The command line: options and printing only."""

import os
import sys

from knockon.contest import PROBLEMS
from knockon.errors import InputError, printable


def main() -> int:
    """Run the command in `sys.argv` and return its exit status."""
    try:
        status = _dispatch(sys.argv[1:])
        sys.stdout.flush()
    except (InputError, ImportError) as error:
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
    sys.meta_path.insert(0, _WithoutPandas())
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # starting its threads slows NumPy's import
    from knockon.cli.app import run

    return run(arguments)


class _WithoutPandas:
    """No command uses pandas, but pyarrow imports it wherever it is installed, which doubles start-up."""

    def find_spec(self, name: str, path: object, target: object = None) -> None:
        if name == "pandas":
            raise ModuleNotFoundError("the command line does without pandas", name=name)


def _fail(message: str) -> int:
    print(f"knockon: {printable(message)}", file=sys.stderr)
    return 2


def _discard_output() -> None:
    """Keep Python from failing once more when it flushes stdout on its way out."""
    os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
