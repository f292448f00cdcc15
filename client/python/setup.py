"""Generates `keiro.v1` from the API's protos as the package is built."""

import shutil
import subprocess
from pathlib import Path

from setuptools import setup
from setuptools.command.build_py import build_py

PROTO_ROOT = Path(__file__).resolve().parent.parent.parent / "proto"


class BuildWithProtos(build_py):
    def run(self) -> None:
        super().run()
        protos = sorted(PROTO_ROOT.glob("keiro/v1/*.proto"))
        if not protos:
            raise SystemExit(f"{PROTO_ROOT} has no protos; build the package in Keiro's checkout")
        if not shutil.which("protoc"):
            raise SystemExit("protoc is not on the PATH; install protobuf-compiler 3.21 or later")
        outputs = [f"--python_out={self.build_lib}", f"--pyi_out={self.build_lib}"]
        subprocess.run(["protoc", f"-I{PROTO_ROOT}", *outputs, *map(str, protos)], check=True)
        imports = "".join(f"from .{proto.stem}_pb2 import *\n" for proto in protos)
        Path(self.build_lib, "keiro/v1/__init__.py").write_text(imports)


setup(cmdclass={"build_py": BuildWithProtos})
