"""Checks the Windows builds of the vkd3d adapter, beside a stand-in for the real library."""
import shutil
import unittest
from collections.abc import Callable
from pathlib import Path

from client import COMPILER, ROOT, run

SOURCES = ROOT / "tests/packaging/windows"
SHADERS = {
    "shader.d3dbc": ("d3dbc", "ps_2_0\ndcl t0\ndcl_2d s0\ntexld r0, t0, s0\nmul oC0, r0, c3\n"),
    "shader.dxbc": ("dxbc-tpf", "ps_5_0\ndcl_constantbuffer CB0[1], immediateIndexed\ndcl_output o0.xyzw\n"
                                "ftoi o0.xyzw, cb0[0].xyzw\nret\n"),
}


class AdapterCheck:
    def __init__(self, test: unittest.TestCase, cpu: str, adapters: Path, folder: Path,
                 wine: Callable[..., bytes]) -> None:
        self.test, self.cpu, self.adapters, self.folder, self.wine = test, cpu, adapters, folder, wine
        for name, (kind, text) in SHADERS.items():
            (folder / "shader.asm").write_text(text)
            run(COMPILER, "-x", "d3d-asm", "shader.asm", "-b", kind, "-o", name, folder=folder)
        for runtime in ("first", "second"):
            self.gcc("-shared", SOURCES / "runtime_windows.c", SOURCES / "runtime.def", "-o", f"{runtime}.dll",
                     f"-Wl,--out-implib={runtime}.a")
        self.gcc("-c", "-std=c++20", "-fno-exceptions", f"-I{ROOT}/libs", SOURCES / "real_library_windows.cpp",
                 SOURCES / "caller_windows.cpp")

    def gcc(self, *words: str | Path) -> None:
        run(f"{self.cpu}-w64-mingw32-gcc-posix", "-static", *words, folder=self.folder)

    def link_caller(self, *words: str | Path) -> None:
        entry = "_start" if self.cpu == "i686" else "start"
        self.gcc("-nostartfiles", f"-Wl,--entry={entry}", "caller_windows.o", *words, "first.a", "-o", "caller.exe")

    def run_caller(self) -> None:
        """Runs the caller, and checks that its modules are the ones that Linux makes from the same replays."""
        self.test.assertEqual(self.wine("caller.exe", env={"D3DSPV_DUMP_PATH": "dumps"}).strip(), b"done")
        modules = list((self.folder / "dumps").glob("*.spv"))
        self.test.assertEqual(len(modules), len(SHADERS))
        for module in modules:
            self.test.assertEqual(module.read_bytes(), run(COMPILER, "--replay", module.with_suffix(".replay")))
        shutil.rmtree(self.folder / "dumps")

    def check_replacement(self) -> None:
        """The real library has the caller's C runtime, and then another."""
        shutil.copy(self.adapters / "libvkd3d-shader-1.dll", self.folder)
        self.link_caller(self.adapters / "libvkd3d-shader.dll.a")
        for runtime in ("first.a", "second.a"):
            self.gcc("-shared", "-nostartfiles", "-Wl,--entry=0", "real_library_windows.o", runtime,
                     "-o", "libvkd3d-shader-real.dll")
            self.run_caller()

    def check_static_link(self) -> None:
        """The real library is an archive in the caller, as it is in Wine's usual build."""
        shutil.copy(self.adapters / "libd3dspv-vkd3d.dll", self.folder)
        run(f"{self.cpu}-w64-mingw32-ar", "rcs", "real.a", "real_library_windows.o", folder=self.folder)
        self.link_caller(f"-Wl,@{ROOT}/libs/vkd3d-compat/wrap/d3dspv-vkd3d.wrap",
                         self.adapters / "libd3dspv-vkd3d-wrap.a", self.adapters / "libd3dspv-vkd3d.dll.a", "real.a")
        self.run_caller()
