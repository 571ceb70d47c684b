"""The optional parts of an installation."""


def missing_extra(extra: str, feature: str) -> ImportError:
    return ImportError(f'{feature} needs the extra {extra!r}: in a clone of knockon, run pip install ".[{extra}]"')
