"""The library built from its committed source: from a release's archive, and as a Meson subproject."""
import shutil
import unittest

from client import BUILD, ROOT, SHADER, UNOPTIMISED, ClientTest, install, run


class FromSource(ClientTest):
    def test_the_archive_builds_and_installs(self) -> None:
        shutil.rmtree(BUILD / "meson-dist", ignore_errors=True)
        run("meson", "dist", "-C", BUILD, "--no-tests", "--allow-dirty", "--formats", "gztar")
        run("tar", "--extract", "--file", next((BUILD / "meson-dist").glob("*.tar.gz")), folder=self.folder)
        source = next(self.folder.glob("d3dspv-*"))
        run("meson", "setup", "build", *UNOPTIMISED, "-Dtests=false", "-Dcompiler=false", "-Dshader_runner=disabled",
            folder=source)
        run("ninja", "-C", source / "build")
        install(source / "build", self.folder / "installed")
        self.assert_translated(run(self.build_with_pkg_config(self.folder / "installed"), SHADER))

    def test_a_subproject_is_the_library_alone(self) -> None:
        """The subproject has the name that vkd3d-proton looks for, so that one build serves both kinds of client."""
        (self.folder / "subprojects").mkdir()
        revision = run("git", "rev-parse", "HEAD").decode().strip()
        (self.folder / "subprojects/dxil-spirv.wrap").write_text(
            f"[wrap-git]\nurl = {ROOT.as_uri()}\nrevision = {revision}\n[provide]\ndependency_names = d3dspv\n")
        (self.folder / "meson.build").write_text("""
            project('client', 'c')
            executable('client', 'list_bindings.c', dependencies: dependency('d3dspv'))
            dxil_spirv_dep = subproject('dxil-spirv').get_variable('dxil_spirv_dep')
            executable('dxil-spirv-client', 'dxil_spirv_client.c', dependencies: dxil_spirv_dep)
        """)
        log = run("meson", "setup", "build", *UNOPTIMISED, "--force-fallback-for=d3dspv", folder=self.folder).decode()
        needed = {line.split()[3] for line in log.splitlines() if line.startswith("dxil-spirv| Run-time dependency ")}
        self.assertEqual(needed, {"fmt", "spirv-headers"})
        run("ninja", "-C", self.folder / "build")

        client = self.folder / "build/client"
        self.assert_translated(run(client, SHADER))
        dxil_spirv_client = self.folder / "build/dxil-spirv-client"
        self.assert_converted(run(dxil_spirv_client, SHADER))
        self.assertNotRegex(run("readelf", "--dynamic", client, dxil_spirv_client).decode(), "libfmt|libd3dspv")
        self.assertEqual([path.name for path in (self.folder / "build/subprojects/dxil-spirv").iterdir()], ["libs"])
        self.assertEqual(run("meson", "introspect", "--installed", self.folder / "build").strip(), b"{}")


if __name__ == "__main__":
    unittest.main()
