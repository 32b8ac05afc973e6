"""The manual's links."""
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


if __name__ == "__main__":
    unittest.main()
