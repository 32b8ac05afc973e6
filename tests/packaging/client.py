"""Builds and runs a C client outside the checkout, as a stranger would."""
import os
import shlex
import shutil
import subprocess
import tempfile
import unittest
from collections.abc import Mapping
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
BUILD = Path(os.environ.get("BUILD_DIR", ROOT / "build")).resolve()
COMPILER = BUILD / "programs/compiler/d3dspv-compiler"
SHADER = ROOT / "doc/examples/tint.dxil"
# For a build that is made only to be linked to.
UNOPTIMISED = ["-Doptimization=0", "-Ddebug=false"]


def run(*words: str | Path, folder: Path = ROOT, env: Mapping[str, str] | None = None) -> bytes:
    """Returns standard output. A failure ends the test, with all that was printed."""
    result = subprocess.run(words, cwd=folder, env={**os.environ, **(env or {})}, stdin=subprocess.DEVNULL,
                            capture_output=True, check=False)
    if result.returncode != 0:
        printed = (result.stdout + result.stderr).decode(errors="replace")
        raise AssertionError(f"{shlex.join(map(str, words))} gave status {result.returncode}:\n{printed}")
    return result.stdout


def install(build: Path, destination: Path) -> None:
    run("meson", "install", "-C", build, "--no-rebuild", "--destdir", destination)


def libdir_in(destination: Path) -> Path:
    return next(destination.rglob("libd3dspv.a")).parent


class ClientTest(unittest.TestCase):
    """Each test gets a folder that holds the clients' sources, list_bindings.c and dxil_spirv_client.c."""

    def setUp(self) -> None:
        self.folder = Path(tempfile.mkdtemp(prefix="d3dspv-test-"))
        self.addCleanup(shutil.rmtree, self.folder)
        for name in ("list_bindings.c", "read_file.h"):
            shutil.copy(ROOT / "doc/examples" / name, self.folder)
        shutil.copy(ROOT / "tests/packaging/dxil_spirv_client.c", self.folder)

    def build_with_pkg_config(self, destination: Path, source: str = "list_bindings.c", static: bool = False) -> Path:
        libdir = libdir_in(destination)
        static_flags = ["--static"] if static else []
        flags = run("pkg-config", "--cflags", "--libs", *static_flags, "d3dspv",
                    env={"PKG_CONFIG_PATH": str(libdir / "pkgconfig"), "PKG_CONFIG_SYSROOT_DIR": str(destination)})
        run("cc", "-std=c99", "-Wall", "-Werror", source, *shlex.split(flags.decode()), *static_flags,
            f"-Wl,-rpath,{libdir}", "-o", "client", folder=self.folder)
        return self.folder / "client"

    def assert_translated(self, printed: bytes) -> None:
        """Takes what the client printed for SHADER."""
        self.assertIn(f"SPIR-V 1.6, {len(run(COMPILER, SHADER, '--strip-debug'))} bytes", printed.decode())
        self.assertIn("t0, space 0: set 1, binding", printed.decode())

    def assert_converted(self, printed: bytes) -> None:
        """Takes what the client of dxil-spirv's interface printed for SHADER."""
        self.assertEqual(printed.strip(), b"magic number 0x7230203")
