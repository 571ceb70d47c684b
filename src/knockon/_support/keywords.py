"""Groups of keywords that several public functions share.

A group is a TypedDict, which a function takes as `**keywords` and passes on whole. So a new keyword is declared and
explained in one place. Its default is None, unless its type is `Annotated` with another.
"""

import functools
import inspect
import textwrap
from collections.abc import Callable
from typing import Annotated, ParamSpec, TypeVar, get_args, get_origin

Arguments = ParamSpec("Arguments")
Returned = TypeVar("Returned")

_AFTER_PARAMETERS = "\n\nNotes\n"


def spelt_out(*groups: type) -> Callable[[Callable[Arguments, Returned]], Callable[Arguments, Returned]]:
    """Make a decorator that expands a function's `**keywords` into the keywords of these TypedDicts.

    The function then fills in their defaults, refuses unknown keywords, and shows each in its signature and docstring.
    A group's own docstring must have one line, and then its keywords as they stand under Parameters.
    """
    hints = {name: hint for group in groups for name, hint in group.__annotations__.items()}
    shared = [_parameter(name, hint) for name, hint in hints.items()]
    defaults = {parameter.name: parameter.default for parameter in shared}
    entries = "".join("\n" + textwrap.dedent((group.__doc__ or "").partition("\n\n")[2]).rstrip() for group in groups)

    def decorate(function: Callable[Arguments, Returned]) -> Callable[Arguments, Returned]:
        *own, _ = inspect.signature(function).parameters.values()
        signature = inspect.signature(function).replace(parameters=[*own, *shared])

        @functools.wraps(function)
        def with_defaults(*arguments: Arguments.args, **keywords: Arguments.kwargs) -> Returned:
            if unknown := keywords.keys() - signature.parameters.keys():
                raise TypeError(f"{function.__name__}() got an unexpected keyword argument {min(unknown)!r}")
            keywords.update(defaults | keywords)
            return function(*arguments, **keywords)

        vars(with_defaults)["__signature__"] = signature
        with_defaults.__doc__ = (inspect.getdoc(function) or "").replace(_AFTER_PARAMETERS, entries + _AFTER_PARAMETERS)
        return with_defaults

    return decorate


def _parameter(name: str, hint: object) -> inspect.Parameter:
    """Make a keyword-only parameter. Its default is None, unless the hint is `Annotated[type, default]`."""
    kind, default = get_args(hint) if get_origin(hint) is Annotated else (hint, None)
    return inspect.Parameter(name, inspect.Parameter.KEYWORD_ONLY, default=default, annotation=kind)
