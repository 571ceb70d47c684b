"""The language of messages. Only `solve` and `practice` have another than English; po/ holds their translations."""

import os
import sys
from _contextvars import ContextVar  # what `contextvars` offers, without the time that its import adds to `solve`

ENGLISH = "en"
LANGUAGES = (ENGLISH, "es")
OF_THE_LOCALE = None
DOMAIN = "knockon"
CATALOGUES = os.path.join(os.path.dirname(__file__), "locale")

language: ContextVar[str | None] = ContextVar("language", default=ENGLISH)


def tr(message: str, *values: object) -> str:
    """Translate a message into the current language, and put the values into its braces."""
    chosen = language.get()
    if chosen != ENGLISH:
        import gettext

        if chosen is OF_THE_LOCALE:
            export_windows_language()
        wanted = None if chosen is OF_THE_LOCALE else [chosen]
        message = gettext.translation(DOMAIN, CATALOGUES, wanted, fallback=True).gettext(message)
    return message.format(*values) if values else message


def export_windows_language() -> None:
    """Put the display language of Windows into the environment, which is the only place where gettext looks.

    It goes into LANG, which every other variable outranks.
    """
    if sys.platform == "win32":
        import ctypes
        import locale

        display_language = ctypes.windll.kernel32.GetUserDefaultUILanguage()
        os.environ.setdefault("LANG", locale.windows_locale.get(display_language, ENGLISH))
