"""Exact answers on rumours in networks, arrivals in trees and ranks in knockouts."""

# Importing `typing` for this flag would nearly double the start-up time of `knockon solve`.
TYPE_CHECKING = False

__version__ = "0.1.0"
__all__ = ["Cascade", "InputError", "Network", "Notice", "read_network", "solve", "spread"]

if TYPE_CHECKING:
    from knockon.contest import solve
    from knockon.errors import InputError, Notice
    from knockon.files.networks import read_network
    from knockon.networks.cascade import Cascade, spread
    from knockon.networks.network import Network
else:
    _HOMES = {
        "Cascade": "networks.cascade",
        "InputError": "errors",
        "Network": "networks.network",
        "Notice": "errors",
        "read_network": "files.networks",
        "solve": "contest",
        "spread": "networks.cascade",
    }

    def __getattr__(name: str) -> object:
        if name not in _HOMES:
            raise AttributeError(f"module 'knockon' has no attribute {name!r}")
        value = globals()[name] = getattr(__import__(f"knockon.{_HOMES[name]}", fromlist=[name]), name)
        return value

    def __dir__() -> list[str]:
        return [*__all__, "__version__"]
