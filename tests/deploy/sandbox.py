"""Runs programs for a class of tests, on loopback and in a temporary folder, and stops them after.

$PROGRAMS names the folder of `keiro` and `keiro-server`.
"""

import os
import re
import socket
import subprocess
import tempfile
import time
import unittest
from collections.abc import Callable, Iterable, Mapping
from pathlib import Path
from typing import NamedTuple
from urllib.request import ProxyHandler, build_opener

Word = str | Path

DEPLOY = Path(__file__).resolve().parents[2] / "deploy"
KEIRO = Path(os.environ["PROGRAMS"], "keiro")
SERVER = Path(os.environ["PROGRAMS"], "keiro-server")
HAPROXY: list[Word] = ["/usr/sbin/haproxy", "-f", DEPLOY / "haproxy.cfg"]


class Addresses(NamedTuple):
    grpc: str
    http: str


def environment(variables: Mapping[str, str] | None) -> dict[str, str]:
    """The variables with none of the caller's, which might name another server."""
    return {"PATH": os.environ["PATH"], **(variables or {})}


def run(*command: Word, variables: Mapping[str, str] | None = None) -> str:
    """The output of a command, which must succeed."""
    result = subprocess.run(command, env=environment(variables), capture_output=True, text=True,
                            timeout=60, check=False)
    if result.returncode != 0:
        raise AssertionError(f"{command} failed:\n{result.stdout}{result.stderr}")
    return result.stdout


def fetch(address_and_path: str) -> str:
    """The body of a successful HTTP GET, made past any proxy that the environment names."""
    with build_opener(ProxyHandler({})).open(f"http://{address_and_path}", timeout=60) as reply:
        return str(reply.read(), "utf-8")


def wait_until(what: str, condition: Callable[[], object]) -> None:
    """Polls until a condition holds. A failed `fetch` means not yet."""
    deadline = time.monotonic() + 60
    while time.monotonic() < deadline:
        try:
            if condition():
                return
        except OSError:
            pass
        time.sleep(0.1)
    raise AssertionError(f"waited a minute, but not yet: {what}")


def unknown_variables(names: Iterable[str]) -> set[str]:
    """The KEIRO_ variables among `names` that neither program reads."""
    known = re.findall(r"KEIRO_\w+", run(SERVER, "--help") + run(KEIRO, "--help"))
    return {name for name in names if name.startswith("KEIRO_")} - set(known)


class Sandbox(unittest.TestCase):
    folder: Path

    @classmethod
    def setUpClass(cls) -> None:
        cls.folder = Path(cls.enterClassContext(tempfile.TemporaryDirectory()))

    @classmethod
    def start(cls, *command: Word,
              variables: Mapping[str, str] | None = None) -> "subprocess.Popen[str]":
        process = subprocess.Popen(command, cwd=cls.folder, env=environment(variables),
                                   stdout=subprocess.PIPE, text=True)
        cls.enterClassContext(process)
        cls.addClassCleanup(process.kill)
        return process

    @classmethod
    def start_server(cls, *flags: Word) -> Addresses:
        server = cls.start(SERVER, "--listen=127.0.0.1:0", "--http=127.0.0.1:0", *flags)
        assert server.stdout is not None
        return Addresses(*re.findall(r"=(\S+)", server.stdout.readline()))

    @classmethod
    def free_address(cls) -> str:
        """An address to listen on. It stays bound, so that no other test is given its port."""
        holder = cls.enterClassContext(socket.socket())
        holder.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
        holder.bind(("127.0.0.1", 0))
        return f"127.0.0.1:{holder.getsockname()[1]}"
