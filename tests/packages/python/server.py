"""A keiro-server of a test's own. $PROGRAM is its path."""

import os
import subprocess
import tempfile
import unittest


class Server:
    """Keeps its address and its data folder through restarts, and ends with the test."""

    def __init__(self, test: unittest.TestCase, *flags: str) -> None:
        self.address = "127.0.0.1:0"
        self._folder = test.enterContext(tempfile.TemporaryDirectory())
        self._flags = flags
        self.start()
        test.addCleanup(self.kill)

    def start(self) -> None:
        self._process = subprocess.Popen(
            [os.environ["PROGRAM"], "--listen", self.address, "--http", "127.0.0.1:0",
             "--data-dir", self._folder, "--log-level", "error", *self._flags],
            env=dict[str, str](), stdout=subprocess.PIPE, text=True)
        assert self._process.stdout is not None
        self.address = self._process.stdout.readline().split()[0].removeprefix("grpc=")

    def kill(self) -> None:
        with self._process:
            self._process.kill()

    def restart(self) -> None:
        self.kill()
        self.start()
