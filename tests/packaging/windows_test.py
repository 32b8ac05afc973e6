"""Cross-builds with MinGW-w64, and runs the programs of both widths under Wine."""
import os
import re
import shutil
import subprocess
import tempfile
import unittest
from pathlib import Path

from client import COMPILER, ROOT, SHADER, UNOPTIMISED, ClientTest, run
from wine_adapter import AdapterCheck

# The system's headers stand in for what each wrap would download.
WRAPPED_HEADERS = {"SPIRV-Headers": "spirv", "fmt": "fmt", "CLI11": "CLI", "nlohmann_json": "nlohmann"}


def files_below(folder: Path) -> dict[Path, bytes]:
    return {path.relative_to(folder): path.read_bytes() for path in folder.rglob("*") if path.is_file()}


class Windows(ClientTest):
    env: dict[str, str]

    @classmethod
    def setUpClass(cls) -> None:
        prefix = tempfile.mkdtemp(prefix="d3dspv-wine-")
        cls.addClassCleanup(shutil.rmtree, prefix)
        cls.env = {"WINEPREFIX": prefix, "WINEDEBUG": "-all", "WINEDLLOVERRIDES": "mscoree,mshtml=",
                   "LC_ALL": "C.UTF-8", "DISPLAY": ""}
        # The prefix's server outlives its programs by a few seconds.
        cls.addClassCleanup(run, "wineserver", "--wait", env=cls.env)

    def wine(self, *words: str | Path, env: dict[str, str] | None = None) -> bytes:
        return run("wine", *words, folder=self.folder, env={**self.env, **(env or {})})

    def check_dll(self, cpu: str, library: Path, functions: list[str]) -> None:
        """Checks what a DLL exports and needs, and copies it next to the clients."""
        shutil.copy(library, self.folder)
        tables = run(f"{cpu}-w64-mingw32-objdump", "--private-headers", library).decode()
        self.assertEqual(set(re.findall(r"DLL Name: (.*)", tables)), {"KERNEL32.dll", "msvcrt.dll"})
        self.assertCountEqual(re.findall(r"^\t\[ *\d+\] (\S+)$", tables, re.MULTILINE), functions)

    def build(self, cpu: str, *options: str) -> Path:
        """Builds and checks the libraries, and links the clients to them. Returns the build folder."""
        source, build = self.folder / "source", self.folder / "build"
        for name in ("include", "libs", "packaging", "programs"):
            shutil.copytree(ROOT / name, source / name)
        for name in ("meson.build", "meson_options.txt"):
            shutil.copy(ROOT / name, source)
        for name, headers in WRAPPED_HEADERS.items():
            shutil.copytree(ROOT / "subprojects/packagefiles" / name, source / "subprojects" / name)
            shutil.copytree(Path("/usr/include", headers), source / "subprojects" / name / "include" / headers)
            shutil.copy(ROOT / f"subprojects/{name}.wrap", source / "subprojects")
        run("meson", "setup", build, source, "--cross-file", f"packaging/mingw-{cpu}.ini", "--wrap-mode=nodownload",
            *UNOPTIMISED, "-Dwerror=true", "-Dtests=false", *options)
        run("ninja", "-C", build)

        recorded = re.findall(r"^function .*?(\w+)\(", (ROOT / "tests/project/abi.txt").read_text(), re.MULTILINE)
        self.check_dll(cpu, build / "libs/libd3dspv-0.dll", recorded)
        run(f"{cpu}-w64-mingw32-gcc-posix", "list_bindings.c", f"-I{source}/include", build / "libs/libd3dspv.dll.a",
            "-o", "client.exe", folder=self.folder)

        adapter, include = build / "libs/dxil-spirv-compat", source / "libs/dxil-spirv-compat/include"
        declared = re.findall(r"\b(dxil_spv_\w+)\((?!\))", (include / "dxil_spirv_c.h").read_text())
        self.check_dll(cpu, adapter / "libd3dspv-dxil-spirv.dll", declared)
        run(f"{cpu}-w64-mingw32-gcc-posix", "-c", "dxil_spirv_client.c", f"-I{include}", folder=self.folder)
        for client, suffix in (("dxil-spirv-shared.exe", "dll.a"), ("dxil-spirv-static.exe", "a")):
            run(f"{cpu}-w64-mingw32-g++-posix", "-static", "dxil_spirv_client.o",
                adapter / f"libd3dspv-dxil-spirv.{suffix}", "-o", client, folder=self.folder)

        wrapped = (source / "libs/vkd3d-compat/wrap/d3dspv-vkd3d.wrap").read_text().replace("--wrap=", "").split()
        self.assertEqual(len(wrapped), 23)
        self.check_dll(cpu, build / "libs/vkd3d-compat/libvkd3d-shader-1.dll", wrapped)
        return build

    def run_clients(self, cpu: str, build: Path) -> None:
        shutil.copy(SHADER, self.folder)
        self.assert_translated(self.wine("client.exe", SHADER.name))
        self.assert_converted(self.wine("dxil-spirv-shared.exe", SHADER.name))
        self.assert_converted(self.wine("dxil-spirv-static.exe", SHADER.name))
        adapter = AdapterCheck(self, cpu, build / "libs/vkd3d-compat", self.folder, self.wine)
        adapter.check_replacement()
        adapter.check_static_link()

    def test_x86_runs(self) -> None:
        self.run_clients("i686", self.build("i686", "-Dcompiler=false"))

    def test_x86_64_gives_the_same_bytes_as_linux(self) -> None:
        build = self.build("x86_64")
        self.run_clients("x86_64", build)
        compiler = build / "programs/compiler/d3dspv-compiler.exe"

        # No one code page has all these letters. The output is there already, and is replaced.
        shutil.copy(SHADER, self.folder / "façade łódź.cso")
        (self.folder / "été 空.spv").write_text("earlier")
        self.wine(compiler, "façade łódź.cso", "-o", "été 空.spv")
        self.assertEqual((self.folder / "été 空.spv").read_bytes(), run(COMPILER, SHADER))
        self.assertEqual(self.wine(compiler, "façade łódź.cso"), run(COMPILER, SHADER))

        def translate_folder(*words: str | Path) -> tuple[int, dict[Path, bytes]]:
            # Some of the tests' files are there to be refused.
            result = subprocess.run([*words, "entrée", "--output-dir", "à"], cwd=self.folder,
                                    env={**os.environ, **self.env}, capture_output=True, check=False)
            outputs = files_below(self.folder / "à")
            shutil.rmtree(self.folder / "à")
            return result.returncode, outputs

        shutil.copytree(ROOT / "tests", self.folder / "entrée")
        for options in (["-b", "spirv-binary"], ["-b", "d3d-asm"], ["-x", "d3d-asm"]):
            status, on_linux = translate_folder(COMPILER, *options)
            wine_status, on_windows = translate_folder("wine", compiler, *options)
            self.assertGreater(len(on_linux), 50)
            self.assertEqual(wine_status, status)
            self.assertEqual([name for name in on_linux | on_windows if on_linux.get(name) != on_windows.get(name)], [])


if __name__ == "__main__":
    unittest.main()
