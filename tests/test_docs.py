import re

import pytest

from segcl_core.support.folders import STUDIO

PAGES = [STUDIO / "README.md", STUDIO / "CHANGELOG.md", *sorted((STUDIO / "docs").glob("*.md"))]


def anchors(page):
    headings = re.findall(r"(?m)^#+ (.*)", page.read_text(encoding="utf-8"))
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_each_link_leads_to_a_file_and_a_heading(page):
    broken = []
    for name, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text(encoding="utf-8")):
        target = page.parent / name if name else page
        if not target.exists() or (anchor and anchor not in anchors(target)):
            broken.append(f"{name}#{anchor}")
    assert broken == []


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_each_source_file_that_is_named_exists(page):
    folders = ("benchmarks", "pages", "scripts", "segcl_core", "segcl_ui", "tests")
    files = [path.as_posix() for folder in folders for path in (STUDIO / folder).rglob("*.py")]
    named = set(re.findall(r"`([a-z_/]+\.py)`", page.read_text(encoding="utf-8"))) - {"app.py", "repeat.py"}
    assert [name for name in named if not any(file.endswith(f"/{name}") for file in files)] == []
