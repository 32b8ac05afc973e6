"""Writes a C++ file that holds a hash of the library's source code, for the cache keys."""
import argparse
import hashlib
from pathlib import Path


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("output", type=Path)
    parser.add_argument("depfile", type=Path, help="lists what the build must watch")
    parser.add_argument("folders", type=Path, nargs="+")
    options = parser.parse_args()

    digest = hashlib.sha256()
    # A folder's time changes when a file is added or removed.
    watched: list[Path] = list(options.folders)
    for folder in options.folders:
        files = {path.relative_to(folder).as_posix(): path for path in folder.rglob("*")
                 if path.suffix in (".cpp", ".h", ".inc")}
        for name, path in sorted(files.items()):
            # Git may check the same sources out with either line end.
            text = path.read_bytes().replace(b"\r\n", b"\n")
            digest.update(f"{name}\0{len(text)}\0".encode() + text)
            watched.append(path)

    options.output.write_text('#include "api/source_hash.h"\n\n'
                              f'const char* const d3dspv::api::source_hash = "{digest.hexdigest()}";\n')
    paths = (path.as_posix().replace(" ", "\\ ") for path in [options.output, *watched])
    options.depfile.write_text(f"{next(paths)}: {' '.join(paths)}\n", encoding="utf-8")


if __name__ == "__main__":
    main()
