"""The manual's links and its excerpts of code. The suite `pages` runs its commands."""
import re
import unittest
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
README = ROOT / "README.md"
PAGES = sorted((ROOT / "doc").glob("*.md"))


def links_of(page: Path) -> list[tuple[Path, str]]:
    """The file and the anchor of each link within the repository."""
    prose = re.sub(r"^```.*?^```", "", page.read_text(), flags=re.MULTILINE | re.DOTALL)
    links = re.findall(r"\]\((?!https?:)([^)#\s]*)#?([^)\s]*)\)", prose)
    return [((page.parent / name).resolve() if name else page, anchor) for name, anchor in links]


def anchors_of(page: Path) -> list[str]:
    titles = re.findall(r"^#+ (.*)", page.read_text(), re.MULTILINE)
    return [re.sub(r"[^\w -]", "", title.lower()).replace(" ", "-") for title in titles]


class Manual(unittest.TestCase):
    def test_every_link_leads_somewhere(self) -> None:
        for page in (README, *PAGES):
            for target, anchor in links_of(page):
                self.assertTrue(target.exists(), f"{page} links to {target}")
                if anchor:
                    self.assertIn(anchor, anchors_of(target), page)

    def test_the_readme_lists_every_page(self) -> None:
        self.assertLessEqual(set(PAGES), {target for target, _ in links_of(README)})

    def test_no_page_cites_a_path_outside_the_repository(self) -> None:
        for page in (README, *PAGES):
            self.assertNotIn("../shared", page.read_text(), page)
            for target, _ in links_of(page):
                self.assertTrue(target.is_relative_to(ROOT), f"{page} links to {target}")

    def test_each_excerpt_of_c_is_from_an_example(self) -> None:
        examples = ["".join(file.read_text().split()) for file in (ROOT / "doc/examples").glob("*.[ch]")]
        excerpts = [code for page in PAGES
                    for code in re.findall(r"^```c\n(?!#include)(.*?)^```", page.read_text(), re.MULTILINE | re.DOTALL)]
        self.assertTrue(excerpts)
        for code in excerpts:
            self.assertTrue(any("".join(code.split()) in example for example in examples), code)


if __name__ == "__main__":
    unittest.main()
