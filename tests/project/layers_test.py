"""Holds each #include to the table of folders in doc/architecture.md."""
import re
import unittest
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
FOLDERS = {path.name for path in (ROOT / "libs").iterdir() if path.is_dir()}


def read_layers() -> dict[str, set[str]]:
    """Each folder, in the table's order, with those that it names."""
    section = (ROOT / "doc/architecture.md").read_text().split("## Folders of `libs`")[1].split("\n## ")[0]
    rows = re.findall(r"^\| `([\w-]+)` \|.*\|(.*)\|$", section, re.MULTILINE)
    return {folder: set(re.findall(r"`([\w-]+)`", below)) for folder, below in rows}


def folders_included_by(folder: Path) -> set[str]:
    """Those of libs, by whatever path."""
    sources = (path for path in folder.rglob("*") if path.suffix in (".c", ".cpp", ".h", ".inc"))
    names = (name for path in sources for name in re.findall(r'#include ["<](.*)[">]', path.read_text()))
    # SPIRV-Headers has a folder called spirv too.
    return {part for name in names if "unified1" not in name for part in Path(name).parent.parts} & FOLDERS


class Layers(unittest.TestCase):
    def test_the_table_has_every_folder_below_its_users(self) -> None:
        seen: set[str] = set()
        for folder, below in read_layers().items():
            self.assertLessEqual(below, seen, folder)
            seen.add(folder)
        self.assertEqual(seen, FOLDERS)

    def test_a_folder_includes_just_what_it_builds_on(self) -> None:
        for folder, below in read_layers().items():
            self.assertEqual(folders_included_by(ROOT / "libs" / folder) - {folder}, below, folder)

    def test_installed_programs_use_the_public_headers_alone(self) -> None:
        for folder in ("programs/compiler", "programs/shader-runner", "doc/examples", "include"):
            self.assertEqual(folders_included_by(ROOT / folder), set(), folder)


if __name__ == "__main__":
    unittest.main()
