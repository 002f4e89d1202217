"""The committed Galaxy files follow the options' declarations."""

import json
from pathlib import Path

import pytest
from galaxy_tools.generator.files import FOLDER, generated_files, token
from galaxy_tools.generator.specs import SPECS
from lxml import etree

from pathsieve import __version__
from pathsieve.options import COMMANDS

TOOLS = FOLDER / "tools"


def test_committed_files_are_current():
    stale = [
        str(path.relative_to(FOLDER))
        for path, text in generated_files().items()
        if not path.exists() or path.read_text(encoding="utf-8") != text
    ]
    assert not stale, "Run: .venv/bin/python -m galaxy_tools.generator"


def test_every_command_has_a_tool():
    assert {path.stem for path in TOOLS.glob("pathsieve_*.xml")} == {f"pathsieve_{name}" for name in COMMANDS}


def test_tools_require_this_version():
    assert token("TOOL_VERSION") == __version__


@pytest.mark.parametrize("name", COMMANDS)
def test_form_offers_every_option_but_the_runtime_ones(name):
    offered = set(etree.parse(TOOLS / f"pathsieve_{name}.xml").xpath("inputs//param/@name"))
    declared = {option.name for option in COMMANDS[name].declarations() if option.role != "runtime"}
    if SPECS[name].outcomes == ("classes",):
        declared -= {"time", "event", "event_value"}
    assert offered - {"source", "kind", "more", "extras"} == declared


@pytest.mark.parametrize("name", COMMANDS)
def test_spec_names_real_options_and_choices(name):
    spec, options = SPECS[name], {option.name: option for option in COMMANDS[name].declarations()}
    sectioned = [option for section in spec.sections.values() for option in section.options]
    assert {*spec.first, *spec.branches, *sectioned} <= set(options)
    for select, values in spec.branches.values():
        assert set(values) < set(options[select].choices)


@pytest.mark.parametrize("name", COMMANDS)
def test_form_shows_no_flag(name):
    inputs = etree.parse(TOOLS / f"pathsieve_{name}.xml").find("inputs")
    shown = inputs.xpath(".//@label | .//@help | .//@title | .//@argument | .//option/text()")
    assert not [text for text in shown if "--" in text]


def saved_names(tool):
    """What a saved workflow refers to: outputs, and each parameter's path, with a select's values."""
    yield from tool.xpath("outputs/*/@name")
    for parameter in tool.iterfind("inputs//param"):
        path = "|".join(parameter.xpath("ancestor-or-self::*[ancestor::inputs]/@name"))
        yield path
        yield from (f"{path}={value}" for value in parameter.xpath("option/@value"))


@pytest.mark.parametrize("name", COMMANDS)
def test_saved_workflows_find_every_released_name(name):
    released = json.loads(Path(__file__).with_name("released_names.json").read_bytes())[name]
    assert not set(released.split()) - set(saved_names(etree.parse(TOOLS / f"pathsieve_{name}.xml")))


@pytest.mark.parametrize("path", sorted(FOLDER.glob("workflows/*/*.ga")), ids=lambda path: path.stem)
def test_changelog_leads_with_this_release(path):
    latest = path.with_name("CHANGELOG.md").read_text(encoding="utf-8").split("\n## ")[1]
    assert latest.startswith(f"[{json.loads(path.read_bytes())['release']}]")
    assert f"to `{token('TOOL_VERSION')}+galaxy{token('VERSION_SUFFIX')}`" in latest
