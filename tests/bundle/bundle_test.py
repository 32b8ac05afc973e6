"""The bundle that runs the shader tests on any device. Here its device is lavapipe."""
import json
import os
import shutil
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
BUILD = Path(os.environ.get("BUILD_DIR", ROOT / "build")).resolve()
MAKE = [sys.executable, str(ROOT / "tests/bundle/make.py"), str(BUILD)]

NEW_TESTS = r"""
Shaders:
  - Stage: Compute
    Assembly: "cs_5_0\ndcl_uav_raw u0\ndcl_thread_group 1, 1, 1\nstore_raw u0.x, l(0), l(7)\nret"
Buffers: {Name: Out, Format: Int32, Data: [0]}
DescriptorSets: {Resources: {Name: Out, Kind: RWByteAddressBuffer, DirectXBinding: {Register: 0}}}
Results: {Actual: Out, Expected: [7]}
Cases:
  - {Name: wrong, Results: {Actual: Out, Expected: [8]}}
  - {Name: right}
  - {Name: wide, Requires: {MinWaveSize: 256}}
"""

# Stands for a suite on a faulty driver. It prints what GoogleTest would.
FAULTY_SUITE = r"""#!/bin/sh
if [ "$1" = --gtest_list_tests ]; then
    printf 'Driver.\n  first\n  crashes\n  hangs\n  last\n'
    exit
fi
for name in $(sed 's/.*=//; s/:/ /g' "${1#*=}"); do
    echo "[ RUN      ] $name"
    case $name in
    *crashes) echo "last words"; kill -KILL $$ ;;
    *hangs) sleep 600 ;;
    esac
    echo "[       OK ] $name (0 ms)"
done
"""


def hide_checkout(folder: Path) -> None:
    """Spoils each path of the source and build folders that is compiled into a file, run paths included."""
    for file in (path for path in folder.rglob("*") if path.is_file()):
        content = original = file.read_bytes()
        for path in filter(None, (bytes(BUILD), bytes(ROOT), os.fsencode(pinned_prefix()))):
            for end in (b"/", b"\0"):
                content = content.replace(path + end, b"/?" + path[2:] + end)
        if content != original:
            file.write_bytes(content)


def pinned_prefix() -> str:
    options = json.loads((BUILD / "meson-info/intro-buildoptions.json").read_text())
    return str(next(option["value"] for option in options if option["name"] == "test_prefix"))


class Bundle(unittest.TestCase):
    folder: Path

    @classmethod
    def setUpClass(cls) -> None:
        scratch = Path(tempfile.mkdtemp(prefix="d3dspv-test-"))
        cls.addClassCleanup(shutil.rmtree, scratch)
        subprocess.run([*MAKE, scratch / "made"], check=True, stdout=subprocess.DEVNULL)
        cls.folder = (scratch / "made").rename(scratch / "moved")
        hide_checkout(cls.folder)
        (cls.folder / "data/tests/semantics/new.test").write_text(NEW_TESTS)

    def run_bundle(self, *arguments: str, device: str = "llvmpipe") -> subprocess.CompletedProcess[str]:
        """Runs it with waves of 4 lanes, which no other test has, and with no validation layer."""
        env = {"PATH": os.defpath, "LP_NATIVE_VECTOR_WIDTH": "128", "VK_LAYER_PATH": str(self.folder)}
        if prefix := pinned_prefix():
            env["VK_DRIVER_FILES"] = str(next(Path(prefix, "share/vulkan/icd.d").iterdir()))
        return subprocess.run([sys.executable, self.folder / "run", "--device", device, *arguments], cwd="/", env=env,
                              capture_output=True, text=True, check=False)

    def test_is_small_and_has_no_links(self) -> None:
        files = list(self.folder.rglob("*"))
        self.assertLess(sum(file.stat().st_size for file in files), 64 << 20)
        self.assertEqual([file for file in files if file.is_symlink()], [])
        self.assertTrue(os.access(self.folder / "run", os.X_OK))

    def test_runs_without_the_source_and_build_folders(self) -> None:
        cases = ("behaviour:Waves.OnlyActiveLanesTakePart", "passes:Waterfall.SumInThePlainExitSeesEveryLane",
                 "runner:Program.SavesATargetAsAPicture", "semantics:new.right")
        result = self.run_bundle("--verbose", *(f"--filter={case}" for case in cases))
        self.assertEqual(result.returncode, 0, result.stdout + result.stderr)
        self.assertRegex(result.stdout, r"^Device: llvmpipe .*\nDriver: llvmpipe Mesa .*\nWave size: 4\n"
                                        r"Validation layer: not installed\n")
        # An old lavapipe cannot run the case of `passes`.
        for case in cases:
            self.assertIn(f"{case}: passed" if pinned_prefix() else case, result.stdout)

    def test_reports_failures_and_skips_with_their_reasons(self) -> None:
        result = self.run_bundle("--filter=semantics:new.", "--filter=TheValidationLayerFailsATest")
        self.assertEqual(result.returncode, 1)
        self.assertRegex(result.stdout, r"semantics:new.wrong: failed\n(    .*\n)*.*should be 8.* but is 7")
        self.assertIn("new.wide: skipped\n    the device's waves may have fewer than 256 lanes\n", result.stdout)
        self.assertIn("FailsATest: skipped\n    the validation layer is not installed\n", result.stdout)
        self.assertTrue(result.stdout.endswith("\n1 passed, 1 failed, 2 skipped\n"), result.stdout)

    def test_several_jobs_give_the_same_results(self) -> None:
        filters = ("--verbose", "--filter=semantics:new.", "--filter=behaviour:DxbcMemory.")
        alone, together = self.run_bundle(*filters), self.run_bundle("--jobs=2", *filters)
        self.assertIn("semantics:new.right: passed", together.stdout)
        self.assertCountEqual(together.stdout.splitlines(), alone.stdout.splitlines())

    def test_a_crash_or_a_hang_loses_no_other_result(self) -> None:
        suites = self.folder / "suites.txt"
        self.addCleanup(suites.write_text, suites.read_text())
        suites.write_text("faulty-tests\n")
        (self.folder / "faulty-tests").write_text(FAULTY_SUITE)
        (self.folder / "faulty-tests").chmod(0o755)
        result = self.run_bundle("--timeout=10")
        self.assertEqual(result.returncode, 1)
        self.assertIn("Driver.crashes: failed\n    the program crashed: Killed\n    last words\n", result.stdout)
        self.assertIn("Driver.hangs: failed\n    the program was stopped after 10 seconds\n", result.stdout)
        self.assertTrue(result.stdout.endswith("\n2 passed, 2 failed, 0 skipped\n"), result.stdout)

    def test_refuses_an_unknown_device_and_lists_the_others(self) -> None:
        result = self.run_bundle(device="Voodoo")
        self.assertEqual((result.returncode, result.stdout), (2, ""))
        self.assertRegex(result.stderr, r"no device with Vulkan 1.3 is 'Voodoo'; the devices are:\n(.*\n)*\d: llvmpipe")

    def test_refuses_a_filter_that_matches_nothing(self) -> None:
        result = self.run_bundle("--filter=no such case")
        self.assertEqual(result.returncode, 2)
        self.assertIn("no case's name holds", result.stderr)

    def test_is_not_made_over_other_files(self) -> None:
        result = subprocess.run([*MAKE, self.folder], capture_output=True, text=True, check=False)
        self.assertEqual(result.returncode, 2)
        self.assertIn("is not an empty folder", result.stderr)


if __name__ == "__main__":
    unittest.main()
