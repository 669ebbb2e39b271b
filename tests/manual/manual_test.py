"""The manual's links lead somewhere, and the tutorial shows the files that the other tests play."""

import re
import unittest
from pathlib import Path

SOURCE = Path(__file__).resolve().parents[2]
DOCS = SOURCE / "docs"
PAGES = [SOURCE / "README.md", SOURCE / "CHANGELOG.md", *sorted(DOCS.rglob("*.md"))]
CODE_FOLDERS = ["config", "core", "examples", "radio", "sim", "tests", "tools", "vision"]


def prose_of(page: Path) -> str:
    return re.sub(r"^ *```.*?^ *```", "", page.read_text("utf-8"), flags=re.MULTILINE | re.DOTALL)


def anchors_of(page: Path) -> set[str]:
    """The names that GitHub gives to the page's headings."""
    headings = re.findall(r"^#+ (.*)", prose_of(page), flags=re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def links_of(page: Path) -> list[tuple[Path, str]]:
    """The file and the anchor of each relative link or image."""
    targets = re.findall(r"\]\((?!\w+:)([^)#]*)#?([^)]*)\)", re.sub(r"`[^`]*`", "", prose_of(page)))
    return [((page.parent / path).resolve() if path else page, anchor) for path, anchor in targets]


def reachable(links: dict[str, set[str]]) -> dict[str, set[str]]:
    def reached_from(name: str) -> set[str]:
        return {found for linked in links.get(name, ()) for found in {linked} | reached_from(linked)}

    return {name: reached_from(name) for name in links if links[name]}


class Manual(unittest.TestCase):
    maxDiff = None

    def test_every_relative_link_and_anchor_resolves(self) -> None:
        broken = [
            f"{page.relative_to(SOURCE)}: {file}#{anchor}"
            for page in PAGES
            for file, anchor in links_of(page)
            if not file.exists() or (anchor and anchor not in anchors_of(file))
        ]
        self.assertEqual(broken, [])

    def test_the_index_links_to_every_page(self) -> None:
        index = DOCS / "README.md"
        listed = {file for file, _ in links_of(index)}
        self.assertEqual(set(DOCS.rglob("*.md")) - listed, {index})

    def test_every_page_that_the_source_names_exists(self) -> None:
        files = [file for folder in CODE_FOLDERS for file in (SOURCE / folder).rglob("*") if file.is_file()]
        missing = [
            f"{file.relative_to(SOURCE)}: {name.decode()}"
            for file in files
            if "version-1" not in file.as_posix()  # These fixtures never change.
            for name in re.findall(rb"docs/[\w/-]+\.md", file.read_bytes())
            if not (SOURCE / name.decode()).exists()
        ]
        self.assertEqual(missing, [])

    def test_the_diagram_of_tools_agrees_with_the_cmake_targets(self) -> None:
        page = (DOCS / "architecture.md").read_text("utf-8")
        lists = [*SOURCE.glob("tools/*/CMakeLists.txt"), *SOURCE.glob("tools/*/*/CMakeLists.txt")]
        groups = re.findall(r"subgraph (\w+)\n +(.*)", page)
        self.assertEqual(
            {f"tools/{group}/{name}" for group, names in groups for name in names.split("; ")} | {"tools/os"},
            {file.parent.relative_to(SOURCE).as_posix() for file in lists},
        )
        names = {file.parent.name for file in lists}
        linked = {file.parent.name: set(re.findall(r"mirobridge::(\w+)", file.read_text())) & names for file in lists}
        drawn = {name: set(arrows.split(" & ")) for name, arrows in re.findall(r"(\w+) --> (.*)", page)}
        self.assertEqual(reachable(drawn), reachable(linked))

    def test_the_tutorial_shows_its_finished_files_whole(self) -> None:
        tutorial = (DOCS / "getting-started/tutorial.md").read_text("utf-8")
        for name in ("one-robot.yaml", "go_to_point.py"):
            listing = (SOURCE / "examples/tutorial" / name).read_text("utf-8")
            self.assertIn(f"\n{listing}```", tutorial, name)


if __name__ == "__main__":
    unittest.main()
