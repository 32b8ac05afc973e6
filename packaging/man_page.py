#!/usr/bin/env python3
"""usage: man_page.py PROGRAM VERSION. Prints a man page made from the program's --help."""
import re
import subprocess
import sys
from pathlib import Path


def roff(text: str) -> str:
    return r"\&" + text.replace("\\", r"\e").replace("-", r"\-")


def format_entry(entry: str) -> str:
    """An entry is a term and its meaning with a gap between, or else running text."""
    # An option that just fits in its column has a gap of one space.
    term, *meaning = re.split(r"\s*\n {30}| {2,}(?=\S)|(?<=^-.{26}) (?=[A-Z][a-z])", entry.strip(), maxsplit=1)
    if not meaning:
        return roff(term)
    # The spaces let a long list of choices wrap.
    term = re.sub(r" (Excludes|Needs): .*", "", term).replace(",", ", ").replace(":{", " {")
    return f".TP\n\\fB{roff(term)}\\fR\n{roff(meaning[0])}"


def main(program: str, version: str) -> None:
    name = Path(program).name
    summary, rest = subprocess.check_output([program, "--help"], text=True).split("\n", 1)
    print(f'.TH {name.upper()} 1 "" "d3dspv {version}"\n.nh\n.ad l')
    print(f".SH NAME\n{name} \\- {summary[0].lower()}{summary[1:].rstrip('.')}")
    usage = rest[rest.index("Usage: "):].split("\n", 1)[0]
    print(f".SH SYNOPSIS\n{roff(usage.removeprefix('Usage: '))}")
    for title, body in re.findall(r"^(\S.*):\n((?:  .*\n)+)", rest, re.MULTILINE):
        print(f".SH {title.upper()}")
        for entry in re.findall(r"^  \S.*(?:\n {30}.*)?", body, re.MULTILINE):
            print(format_entry(entry))


if __name__ == "__main__":
    main(*sys.argv[1:])
