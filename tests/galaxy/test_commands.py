"""Each tool's command, filled in by Cheetah and run by bash, with stand-ins for Galaxy's values.

`make test-galaxy` runs a few forms in a real Galaxy; this fills in every field of every branch.
"""

import subprocess
from types import SimpleNamespace

import pytest
from Cheetah.Template import Template
from galaxy.tool_util.loader import load_tool
from galaxy_tools.generator.files import FOLDER

from pathsieve.cli.main import commands
from pathsieve.options import COMMANDS

FORM_ONLY = {"source", "kind", "more", "extras"}
TEXTS = [
    "BCR/ABL",
    "ER+ (>10%)",
    "it's",
    "Größe",
    "--help",
    "'; touch ran #",
    '" $(touch ran) `touch ran` \\',
    "$expression #end if *",
]


class Value:
    """Galaxy's wrapper: ``value`` is what the user gave."""

    def __init__(self, value):
        self.value = value

    def __str__(self):
        return str(self.value)


class Dataset(Value):
    def __init__(self, path, name):
        super().__init__(path)
        metadata = SimpleNamespace(columns=2, get_if_set=lambda key: None)
        self.unsanitized = SimpleNamespace(metadata=metadata, get_file_name=lambda: path)
        self.element_identifier = name


def fill(parent, case, text, sheet, given):
    """Take the given case of each conditional, and note in ``given`` what each option should carry."""
    state = {}
    for node in parent.iterchildren("param", "section", "conditional", "repeat"):
        name, kind = node.get("name"), node.get("type")
        if node.tag != "param":
            inner = fill(node, case, text, sheet, given)
            if cases := node.findall("when"):
                inner |= fill(cases[case % len(cases)], case, text, sheet, given)
            state[name] = [inner] if node.tag == "repeat" else inner
        elif kind == "data":
            state[name] = [Dataset(sheet, text)] if node.get("multiple") else Dataset(sheet, text)
            given[name] = sheet
        elif kind in ("text", "data_column"):
            state[name], given[name] = Value(text if kind == "text" else 2), text
        elif kind == "select":
            option = node.findall("option")[case % len(node.findall("option"))]
            state[name] = Value(option.get("value"))
            if not option.get("selected"):
                given[name] = option.get("value")
        elif kind == "boolean":
            state[name], given[name] = Value(node.get("truevalue")), True
        else:
            state[name], given[name] = Value(7777), "7777"
    return state


def run(template, state, folder):
    """The options as pathsieve's command line receives them."""
    line = " ".join(str(template(searchList=[state, {"__tool_directory__": "tools"}])).splitlines())
    script = f"python3() {{ printf '%s\\0' \"${{@:4}}\"; }}; GALAXY_SLOTS=3; {line}"
    done = subprocess.run(["bash", "-c", script], cwd=folder, capture_output=True, check=True, text=True)
    name, *arguments = done.stdout.split("\0")[:-1]
    return commands.get_command(None, name).make_context(name, arguments).params


@pytest.mark.parametrize("name", COMMANDS)
def test_every_field_arrives_intact(name, tmp_path):
    tool = load_tool(str(FOLDER / "tools" / f"pathsieve_{name}.xml"))
    template = Template.compile(tool.findtext("command"))
    for case, text in enumerate(TEXTS):
        folder, sheet, given = tmp_path / str(case), tmp_path / f"{case}.dat", {}
        folder.mkdir()
        sheet.write_text(f"sample\t{text}\n", encoding="utf-8")
        received = run(template, fill(tool.find("inputs"), case, text, sheet, given), folder)
        for option in given.keys() - FORM_ONLY:
            value, expected = received[option], given[option]
            for item in value if isinstance(value, tuple) and value else [value]:
                assert ((folder / item).resolve() if expected == sheet else item) == expected, option
        assert received.get("threads", "3") == "3"
        assert not (folder / "ran").exists()
