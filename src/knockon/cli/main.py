"""The entry point: it runs a command, and turns each failure into a message and an exit status."""

import atexit
import gc
import os
import sys

from knockon._language import OF_THE_LOCALE, language, tr
from knockon.cli.streams import BAD_INPUT, INTERRUPTED, discard, say, say_notes, steady_outputs
from knockon.contest.problems import PROBLEM_NAMES
from knockon.errors import InputError


class _WithoutPandas:
    """A finder of modules under which a process runs as if pandas were not installed.

    No command uses pandas, but pyarrow imports it to make its first array, which doubles the time of a small command.
    None in `sys.modules` would not do, since pyarrow's compiled code takes that for the module.
    """

    def find_spec(self, name: str, path: object, target: object = None) -> None:
        if name == "pandas":
            raise ModuleNotFoundError("the knockon command runs without pandas", name=name)


def main() -> int:
    """Run the command in `sys.argv` and return its exit status."""
    steady_outputs()
    try:
        status = _dispatch(sys.argv[1:])
        sys.stdout.flush()
    except (InputError, ImportError) as error:
        say_notes(error)
        return _fail(str(error))
    except MemoryError:
        return _fail(tr("out of memory: this input needs more than the system allows"))
    except BrokenPipeError:
        discard(sys.stdout)
        return 0
    except OSError as error:
        discard(sys.stdout)
        return _fail(_cause(error))
    except KeyboardInterrupt:
        return INTERRUPTED
    return status


def run_and_exit() -> None:
    """End the process with the status of `main`, without waiting for any solver that a search had to leave running."""
    sys.meta_path.insert(0, _WithoutPandas())  # not in `main`, which may run in a process that needs pandas
    status = main()
    overdue = sys.modules.get("knockon._parallel.overdue")  # most commands never load it
    if overdue is not None and overdue.is_any_left_running():
        os._exit(status)
    sys.exit(status)


def _dispatch(arguments: list[str]) -> int:
    """Run the command that these arguments name, and return its exit status."""
    # Importing click takes longer than solving a contest input, so plain `solve` goes without it.
    match arguments:
        case ["solve", problem] if problem in PROBLEM_NAMES:
            return _solve(problem, "-")
        case ["solve", problem, path] if problem in PROBLEM_NAMES and not _is_option(path):
            return _solve(problem, path)
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # starting its threads slows NumPy's import
    os.environ["MPLBACKEND"] = "agg"  # pictures go to files, and a notebook may hand down a backend that is not here
    from knockon.cli.app import run

    return run(arguments)


def _is_option(word: str) -> bool:
    return word.startswith("-") and word != "-"


def _solve(problem: str, path: str) -> int:
    """Answer a contest input from a file, or from stdin for "-", with as little start-up as possible."""
    from knockon.cli.plain_solve import print_answer

    gc.disable()  # collections would take a tenth of a small run, and free nothing of use
    atexit.register(gc.freeze)  # the last ones run even so
    language.set(OF_THE_LOCALE)
    print_answer(problem, path)
    return 0


def _cause(error: OSError) -> str:
    """Word an OSError for the user, without its error number."""
    if not error.strerror:
        return str(error)
    return f"{error.filename}: {tr(error.strerror)}" if error.filename else tr(error.strerror)


def _fail(message: str) -> int:
    """Print the message on stderr, and return the exit status for bad input."""
    say(f"knockon: {message}")
    return BAD_INPUT
