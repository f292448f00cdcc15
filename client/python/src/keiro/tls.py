"""How a client checks its server, and proves itself to one that asks."""

from dataclasses import dataclass, field


@dataclass(frozen=True)
class Tls:
    """Certificates and keys are the contents of PEM files, not their paths."""

    ca: bytes | None = None
    """The authorities to trust, in place of the system's."""
    cert: bytes | None = None
    """With `key`, for a server that asks its clients for a certificate."""
    key: bytes | None = field(default=None, repr=False)
    name: str | None = None
    """The name on the server's certificate, if not the address's host."""

    def __post_init__(self) -> None:
        if bool(self.cert) != bool(self.key):
            raise ValueError("a client certificate and its key must be given together")
