"""The error of a call that failed as a whole. "No path" is not one: see a path's status."""

from collections.abc import Mapping

from .places import Cell


class KeiroError(Exception):
    """`code` is the name of the gRPC status, such as "NOT_FOUND"."""

    def __init__(self, code: str, message: str, trailers: Mapping[str, str] | None = None) -> None:
        super().__init__(code, message)
        self.code = code
        self.message = message
        self._trailers = trailers or {}

    def __str__(self) -> str:
        return f"{self.code}: {self.message}"

    @property
    def cell(self) -> Cell | None:
        """The first cell of a terrain that the profile does not know."""
        text = self._trailers.get("keiro-cell")
        return tuple(map(int, text.split(","))) if text else None

    @property
    def cut_off(self) -> int | None:
        """The index of the trip that a refused edit would have cut off."""
        text = self._trailers.get("keiro-cut-off")
        return int(text) if text else None

    @property
    def overloaded(self) -> bool:
        """Whether the server shed the call, which did nothing and may be sent again."""
        return "keiro-retry" in self._trailers

    @property
    def group_end(self) -> str | None:
        """Why a group is gone: "closed", "expired", "map-deleted", "profile-gone" or "lost"."""
        return self._trailers.get("keiro-group")
