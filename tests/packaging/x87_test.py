"""Builds the library with its float arithmetic on the x87 unit, as a 32-bit x86 build has it."""
import platform
import unittest

from client import COMPILER, ROOT, UNOPTIMISED, ClientTest, run

LEGACY_SHADER = """ps_3_0
def c0, 0.1, 1e-40, 16777217, -3.7
dcl_texcoord v0
sincos r0.xy, v0.x
frc r1, v0
mad oC0, r1, c0, r0.x
"""


@unittest.skipUnless(platform.machine() == "x86_64", "only x86 has this unit")
class X87(ClientTest):
    def test_24_bits_of_precision_give_the_same_bytes(self) -> None:
        build = self.folder / "build"
        run("meson", "setup", build, *UNOPTIMISED, "-Dtests=false", "-Dcompiler=false", "-Dcpp_args=-mfpmath=387")
        run("ninja", "-C", build, "libs/libd3dspv.a")
        run("cc", "-I.", f"-I{ROOT}/include", ROOT / "tests/packaging/x87_client.c", build / "libs/libd3dspv.a",
            "-lstdc++", "-lm", "-o", "client", folder=self.folder)

        (self.folder / "legacy.asm").write_text(LEGACY_SHADER)
        shaders = ROOT / "tests/behaviour/shaders"
        for shader in [self.folder / "legacy.asm", *shaders.glob("*.asm"), *shaders.glob("*.dxil")]:
            with self.subTest(shader.name):
                expected = run(COMPILER, "-x", "d3d-asm" if shader.suffix == ".asm" else "bytecode", shader,
                               "--strip-debug")
                self.assertTrue(run(self.folder / "client", shader) == expected)


if __name__ == "__main__":
    unittest.main()
