"""The manual's links lead somewhere, and its commands use real options."""

import re
from pathlib import Path

import pytest
from tools import write_reference

from pathsieve.options import COMMANDS

ROOT = Path(__file__).parents[2]
PAGES = [*ROOT.glob("*.md"), *(ROOT / "docs").rglob("*.md")]
every_page = pytest.mark.parametrize("page", PAGES, ids=lambda page: str(page.relative_to(ROOT)))


def test_the_reference_is_current():
    assert write_reference.PAGE.read_text() == write_reference.reference(), (
        "run python tools/write_reference.py"
    )


@every_page
def test_links_lead_somewhere(page):
    targets = re.findall(r"\]\((?!https?:|#)([^)#]+)", page.read_text())
    assert [target for target in targets if not (page.parent / target).exists()] == []


@every_page
def test_commands_use_real_options(page):
    text = page.read_text().replace("\\\n", " ")
    for name, rest in re.findall(rf"pathsieve ({'|'.join(COMMANDS)}) (--[^\n`]*)", text):
        known = {"--out", "--quiet", "--help", *(item.flag for item in COMMANDS[name].declarations())}
        assert {flag.replace("--no-", "--") for flag in re.findall(r"--[a-z-]+", rest)} <= known
