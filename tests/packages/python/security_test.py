"""Tokens and TLS, against servers that ask for them. The certificates are in the current folder."""

import unittest
from pathlib import Path

import keiro
from keiro import KeiroError, Tls

from server import Server

CA, CERT, KEY = (Path(name).read_bytes() for name in ("ca.pem", "client.pem", "client.key"))
TLS_FLAGS = "--tls-cert", "server.pem", "--tls-key", "server.key"
WRITER, READER = "writer-0123456789abcdef", "reader-0123456789abcdef"


class SecurityTest(unittest.TestCase):
    def serve(self, *flags: str) -> None:
        self.address = Server(self, "--store", "memory", *flags).address

    def connect(self, token: str | None = None, tls: Tls | None = None) -> keiro.Client:
        return self.enterContext(keiro.Client(self.address, token=token, tls=tls))

    def assert_refused(self, why: str, token: str | None = None, tls: Tls | None = None) -> None:
        with self.assertRaisesRegex(KeiroError, why):
            self.connect(token, tls).create_map("yard", [".."])

    def test_sends_its_token_on_calls_and_streams(self) -> None:
        Path("tokens").write_text(f"{WRITER}\n{READER} read-only\n")
        self.serve("--token-file", "tokens")
        self.connect(WRITER).create_map("yard", [".."])
        reader = self.connect(READER)
        self.assertGreater(next(reader.open_group("yard").watch()).version, 0)
        self.assertEqual(list(reader.stream_paths("yard", [])), [])
        self.assert_refused("^PERMISSION_DENIED", READER)
        self.assert_refused("^UNAUTHENTICATED: .* needs a token")
        self.assert_refused("^UNAUTHENTICATED: .* does not accept the token", "stale")
        self.assertRaisesRegex(ValueError, "printable", self.connect, WRITER + "\n")

    def test_checks_the_servers_certificate(self) -> None:
        self.serve(*TLS_FLAGS)
        for name in None, "keiro.test":
            self.assertEqual(self.connect(tls=Tls(CA, name=name)).list_maps(), [])
        self.assert_refused("is for another name", tls=Tls(CA, name="other.test"))
        self.assert_refused("unknown authority", tls=Tls())
        self.assert_refused("connect with TLS")

    def test_shows_its_own_certificate(self) -> None:
        self.serve(*TLS_FLAGS, "--tls-client-ca", "ca.pem")
        self.assertEqual(self.connect(tls=Tls(CA, CERT, KEY)).list_maps(), [])
        self.assert_refused("may want a client certificate", tls=Tls(CA))
        self.assert_refused("cannot use the TLS files", tls=Tls(CA, CA, KEY))
        self.assertRaisesRegex(ValueError, "together", Tls, CA, CERT)
