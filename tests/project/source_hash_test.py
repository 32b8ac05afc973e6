"""The hash of the sources, which goes into every cache key."""
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

SCRIPT = Path(__file__).resolve().parents[2] / "libs/api/hash_sources.py"


def hash_of(files: dict[str, bytes]) -> str:
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        (folder / "sources").mkdir()
        for file, text in files.items():
            (folder / "sources" / file).write_bytes(text)
        subprocess.run([sys.executable, SCRIPT, folder / "hash.cpp", folder / "hash.d", folder / "sources"], check=True)
        watched = (folder / "hash.d").read_text()
        assert all(file in watched for file in files), "the build would miss an edit"
        return (folder / "hash.cpp").read_text()


class SourceHash(unittest.TestCase):
    def test_changes_with_any_source(self) -> None:
        variants = ({"a.cpp": b"1"}, {"a.cpp": b"2"}, {"b.cpp": b"1"}, {"a.cpp": b"1", "a.h": b""},
                    {"a.cpp": b"1", "a.inc": b""})
        self.assertEqual(len({hash_of(files) for files in variants}), len(variants))

    def test_is_the_same_in_any_checkout(self) -> None:
        self.assertEqual(hash_of({"a.cpp": b"1\n2\n"}), hash_of({"a.cpp": b"1\r\n2\r\n"}))


if __name__ == "__main__":
    unittest.main()
