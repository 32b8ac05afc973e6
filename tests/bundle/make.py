#!/usr/bin/env python3
"""Copies the suites that run shaders, with all that they need, into a folder that works on another machine."""
import argparse
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
# The folders of the repository from which these suites read files.
DATA = ("tests", "doc", "libs/vkd3d-compat", "libs/dxil-spirv-compat/include")
# The parts of the C library must match the dynamic linker of the machine that runs them.
C_LIBRARY = re.compile(r"(ld-linux.*|lib(c|m|mvec|dl|rt|pthread|resolv|util))\.so\.\d+")


def read_list(build: Path, name: str) -> list[Path]:
    return [Path(line).resolve() for line in (build / "tests/bundle" / name).read_text().splitlines()]


def libraries_of(program: Path) -> list[Path]:
    """The shared libraries that it loads, each under the name by which it is loaded."""
    listing = subprocess.check_output(["ldd", program], text=True)
    if missing := re.findall(r"(\S+) => not found", listing):
        sys.exit(f"error: {program} needs {', '.join(missing)}, which cannot be found")
    paths = (Path(os.path.normpath(path)) for path in re.findall(r"=> (.*) \(0x", listing))
    return [path for path in paths if not C_LIBRARY.fullmatch(path.name)]


def copy_stripped(source: Path, destination: Path) -> None:
    # The first copy stays. The suites come first, and the pinned tools may give them a newer C++ runtime.
    if not destination.exists():
        destination.parent.mkdir(parents=True, exist_ok=True)
        subprocess.run(["strip", "-o", destination, source], check=True)


def make_bundle(build: Path, folder: Path) -> None:
    suites = read_list(build, "suites.txt")
    for program in suites + read_list(build, "helpers.txt"):
        for file in [program, *libraries_of(program)]:
            # The build's own files keep their places, as they find each other by relative paths.
            if file.is_relative_to(build):
                copy_stripped(file, folder / "programs" / file.relative_to(build))
            else:
                copy_stripped(file, folder / "lib" / file.name)
    for name in DATA:
        shutil.copytree(ROOT / name, folder / "data" / name, ignore=shutil.ignore_patterns("*.cpp", "__pycache__"))
    (folder / "suites.txt").write_text("".join(f"programs/{suite.relative_to(build)}\n" for suite in suites))
    shutil.copy(ROOT / "tests/bundle/run.py", folder / "run")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("build", type=Path, help="a build folder in which the target 'bundled' is built")
    parser.add_argument("folder", type=Path, help="a new or empty folder")
    options = parser.parse_args()
    folder: Path = options.folder
    if folder.exists() and (not folder.is_dir() or any(folder.iterdir())):
        parser.error(f"{folder} exists, and is not an empty folder")
    if any(folder.resolve().is_relative_to(ROOT / name) for name in DATA):
        parser.error(f"{folder} is inside a folder that the bundle copies")
    make_bundle(options.build.resolve(), folder)
    size = sum(file.stat().st_size for file in folder.rglob("*") if file.is_file())
    print(f"{folder} holds {size / 2**20:.1f} MiB. To use it: {folder / 'run'} --device NAME")


if __name__ == "__main__":
    main()
