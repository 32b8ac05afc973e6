"""Holds the headers and the shared library's symbols to abi.txt. With --record, it adds what is new to that file."""
import os
import re
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
BUILD = Path(os.environ.get("BUILD_DIR", ROOT / "build"))
RECORD = Path(__file__).with_name("abi.txt")
# All of d3dspv_vulkan.h is inline, so nothing in it crosses to the library.
HEADERS = [*sorted((ROOT / "include/d3dspv").glob("*.h")), ROOT / "include/d3dspv_root_signature.h"]


def fields_of(body: str) -> list[tuple[str, str]]:
    """The name and the whole declaration of each."""
    fields = []
    for declaration in body.split(";")[:-1]:
        if function_pointer := re.search(r"\(\*(\w+)\)\(", declaration):
            fields.append((function_pointer[1], declaration.strip()))
            continue
        first, *others = (part.strip() for part in declaration.split(","))
        base_type = re.sub(r" \**\w+(\[\w+\])?$", "", first)
        for field in (first, *(f"{base_type} {other}" for other in others)):
            fields.append((re.findall(r"(\w+)(?:\[\w+\])?$", field)[0], field))
    return fields


def describe_abi() -> list[str]:
    """A line for each function, constant, structure and field. A C program works out the numbers."""
    text = re.sub(r"/\*.*?\*/", "", "".join(header.read_text() for header in HEADERS), flags=re.DOTALL)
    constants = re.findall(r"^(?:#define |    )(D3DSPV_\w+) (?:= )?-?\d", text, re.MULTILINE)
    text = re.sub(r"\s+", " ", re.sub(r"^#.*", "", text, flags=re.MULTILINE))
    prints = [f'printf("constant {name} %lld\\n", (long long){name});' for name in constants]
    for name in re.findall(r"typedef enum (\w+)", text):
        prints.append(f'printf("enum {name}: size %zu\\n", sizeof({name}));')
    for name, body in re.findall(r"typedef struct (\w+) \{(.*?)\}", text):
        prints.append(f'printf("struct {name}: size %zu\\n", sizeof({name}));')
        prints += [f'printf("struct {name}: at %zu, {whole}\\n", offsetof({name}, {field}));'
                   for field, whole in fields_of(body)]
    with tempfile.TemporaryDirectory(prefix="d3dspv-test-") as folder:
        program = f'#include <d3dspv_root_signature.h>\n#include <stdio.h>\nint main(void) {{ {"".join(prints)} }}\n'
        subprocess.run(["cc", f"-I{ROOT}/include", "-xc", "-", "-o", f"{folder}/abi"], input=program, text=True,
                       check=True)
        lines = subprocess.check_output(f"{folder}/abi", text=True).splitlines()
    # The names of parameters are no part of the ABI.
    functions = [re.sub(r" \w+(?=[,)])", "", head) for head in re.findall(r"D3DSPV_API (.*?);", text)]
    return [f"function {head}" for head in functions] + lines


@unittest.skipUnless(sys.maxsize > 2**32, "the record is of 64-bit layouts")
class Abi(unittest.TestCase):
    maxDiff = None

    def setUp(self) -> None:
        self.recorded = RECORD.read_text().splitlines()

    def test_nothing_recorded_has_changed(self) -> None:
        current = set(describe_abi())
        self.assertEqual([line for line in self.recorded if line not in current], [], "see doc/compatibility.md")

    def test_everything_is_recorded(self) -> None:
        self.assertEqual([line for line in describe_abi() if line not in self.recorded], [],
                         f"run: python3 {__file__} --record")

    def test_the_library_exports_the_recorded_functions_alone(self) -> None:
        symbols = subprocess.check_output(["nm", "--dynamic", "--defined-only", "--just-symbols",
                                           BUILD / "libs/libd3dspv.so"], text=True)
        self.assertCountEqual(symbols.split(), re.findall(r"^function .*?(\w+)\(", RECORD.read_text(), re.MULTILINE))


def record() -> None:
    current = describe_abi()
    lost = [line for line in RECORD.read_text().splitlines() if line not in current]
    if lost:
        sys.exit("These would be lost; if doc/compatibility.md allows it, remove them by hand:\n" + "\n".join(lost))
    RECORD.write_text("".join(f"{line}\n" for line in current))


if __name__ == "__main__":
    if sys.argv[1:] == ["--record"]:
        record()
    else:
        unittest.main()
