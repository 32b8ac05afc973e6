"""What `meson install` gives, and the README's commands and code."""
import re
import shlex
import shutil
import tempfile
import unittest
from pathlib import Path

from client import BUILD, COMPILER, ROOT, SHADER, ClientTest, install, libdir_in, run

PROGRAMS = ("d3dspv-compiler", "d3dspv-shader-runner")


class Installed(ClientTest):
    destination: Path
    libdir: Path
    prefix: Path

    @classmethod
    def setUpClass(cls) -> None:
        cls.destination = Path(tempfile.mkdtemp(prefix="d3dspv-test-"))
        cls.addClassCleanup(shutil.rmtree, cls.destination)
        install(BUILD, cls.destination)
        cls.libdir = libdir_in(cls.destination)
        cls.prefix = next(cls.destination.rglob("bin")).parent

    def program_output(self, name: str, *arguments: str | Path) -> bytes:
        return run(self.prefix / "bin" / name, *arguments, env={"LD_LIBRARY_PATH": str(self.libdir)})

    def test_has_the_libraries_and_every_header(self) -> None:
        version = self.program_output("d3dspv-compiler", "--version").split()[-1].decode()
        self.assertEqual((self.libdir / "libd3dspv.so").resolve().name, f"libd3dspv.so.{version}")
        self.assertIn(b"soname: [libd3dspv.so.0]", run("readelf", "--dynamic", self.libdir / "libd3dspv.so"))
        self.assertTrue((self.libdir / "libd3dspv-vkd3d.so").exists())
        for header in (ROOT / "include").rglob("*.h"):
            run("cc", "-std=c99", "-pedantic", "-Werror", "-fsyntax-only", self.prefix / header.relative_to(ROOT))

    def test_the_compiler_translates(self) -> None:
        self.assertEqual(self.program_output("d3dspv-compiler", SHADER), run(COMPILER, SHADER))

    def test_a_client_of_dxil_spirv_links_shared(self) -> None:
        run("cc", "-std=c11", "-Wall", "-Werror", "dxil_spirv_client.c", f"-I{self.prefix}/include/d3dspv-dxil-spirv",
            self.libdir / "libd3dspv-dxil-spirv.so", f"-Wl,-rpath,{self.libdir}", "-o", "client", folder=self.folder)
        self.assert_converted(run(self.folder / "client", SHADER))
        self.assertTrue((self.libdir / "libd3dspv-dxil-spirv.a").exists())

    def test_pkg_config_links_shared(self) -> None:
        client = self.build_with_pkg_config(self.destination)
        self.assertIn(b"libd3dspv.so.0", run("readelf", "--dynamic", client))
        self.assert_translated(run(client, SHADER))

    def test_pkg_config_links_static(self) -> None:
        client = self.build_with_pkg_config(self.destination, static=True)
        self.assertNotIn(b"libd3dspv", run("readelf", "--dynamic", client))
        self.assert_translated(run(client, SHADER))

    def test_cmake_finds_both_libraries(self) -> None:
        (self.folder / "CMakeLists.txt").write_text("""
            cmake_minimum_required(VERSION 3.16)
            project(client C)
            find_package(d3dspv 999 QUIET)
            if(d3dspv_FOUND)
              message(FATAL_ERROR "it passed for a later release")
            endif()
            find_package(d3dspv 0.1 REQUIRED)
            add_executable(shared list_bindings.c)
            target_link_libraries(shared d3dspv::d3dspv)
            add_executable(static list_bindings.c)
            target_link_libraries(static d3dspv::static)
        """)
        run("cmake", "-G", "Ninja", "-B", "build", f"-DCMAKE_PREFIX_PATH={self.prefix}", folder=self.folder)
        run("cmake", "--build", "build", folder=self.folder)
        for client in ("shared", "static"):
            self.assert_translated(run(self.folder / "build" / client, SHADER))

    def test_man_pages_have_an_entry_for_every_option(self) -> None:
        for name in PROGRAMS:
            page = (self.prefix / f"share/man/man1/{name}.1").read_text().replace("\\-", "-")
            terms = re.findall(r"^\.TP\n(.*)", page, re.MULTILINE)
            options = re.findall(r"^  (?:-.,)?(--[\w-]+)", self.program_output(name, "--help").decode(), re.MULTILINE)
            self.assertGreater(len(options), 10)
            self.assertLessEqual(set(options), set(re.findall(r"--[\w-]+", " ".join(terms))))
            self.assertIn(".SH EXAMPLES", page)

    def completions(self, name: str, previous: str, word: str) -> list[str]:
        script = 'source "$1"; _d3dspv "${@:2}"; echo "${COMPREPLY[@]}"'
        words = run("bash", "-c", script, "bash", self.prefix / "share/bash-completion/completions" / name,
                    self.prefix / "bin" / name, word, previous, env={"LD_LIBRARY_PATH": str(self.libdir)})
        return words.decode().split()

    def test_bash_completes_options_and_their_choices(self) -> None:
        self.assertEqual(self.completions("d3dspv-compiler", "a.cso", "--output-"), ["--output-dir", "--output-type"])
        self.assertEqual(self.completions("d3dspv-compiler", "-b", "spirv"), ["spirv-binary", "spirv-text"])
        self.assertEqual(self.completions("d3dspv-compiler", "--materialise", ""), ["minimal", "all"])
        self.assertEqual(self.completions("d3dspv-compiler", "-o", ""), [])
        self.assertEqual(self.completions("d3dspv-shader-runner", "a.test", "--list"), ["--list-devices"])

    def readme_code(self, language: str) -> str:
        return "".join(re.findall(rf"^```{language}\n(.*?)^```", (ROOT / "README.md").read_text(), re.M | re.S))

    def test_the_readme_s_program_translates(self) -> None:
        (self.folder / "readme.c").write_text(self.readme_code("c") + r"""
            #include "read_file.h"
            int main(int argc, char** argv) {
                size_t size = 0;
                void* bytes = read_file(argv[argc - 1], &size);
                translate(bytes, size);
                return 0;
            }
        """)
        client = self.build_with_pkg_config(self.destination, "readme.c")
        size = len(run(COMPILER, SHADER, "--strip-debug"))
        self.assertEqual(run(client, SHADER).decode(), f"{size} bytes of SPIR-V\n")

    def test_the_readme_s_commands_work(self) -> None:
        translate, test = (shlex.split(line, comments=True) for line in self.readme_code("sh").splitlines())
        for name in ("dev", "doc"):
            (self.folder / name).symlink_to(ROOT / name)
        run(*translate, folder=self.folder, env={"BUILD_DIR": str(BUILD)})
        self.assertEqual((self.folder / translate[-1]).read_bytes(), run(COMPILER, SHADER))
        # That command is what runs this test.
        self.assertIn(f'check "tests" {shlex.join(test)} ', (ROOT / ".ci/run").read_text())


if __name__ == "__main__":
    unittest.main()
