"""A workflow of generator/workflows (gxformat2) as the files of the IWC layout."""

import json
import textwrap
import uuid
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any

import yaml
from gxformat2.converter import python_to_workflow
from lxml import etree

SOURCES = sorted((Path(__file__).parent / "workflows").glob("*.yml"))
AUTHORS = "The pathsieve authors"
CONNECTED = {"__class__": "ConnectedValue"}


def workflow_files(source: Path, tools: Mapping[str, etree._Element], version: str) -> dict[str, str]:
    name, workflow = source.stem, yaml.safe_load(source.read_text(encoding="utf-8"))
    readme = _readme(workflow)
    for step in workflow["steps"].values():
        _complete(step, tools[step["tool_id"]], version)
    common = {
        "class": "GalaxyWorkflow",
        "license": "MIT",
        "creator": [{"class": "Organization", "name": AUTHORS}],
    }
    native = python_to_workflow(common | workflow) | {"readme": readme}
    native["uuid"] = _stable_id(name)
    for step in native["steps"].values():
        step["uuid"] = _stable_id(f"{name}/{step['label']}")
        for output in step.get("workflow_outputs", ()):
            output["uuid"] = _stable_id(f"{name}/output/{output['label']}")
    _lay_out(list(native["steps"].values()))
    entry = {
        "name": "main",
        "subclass": "Galaxy",
        "publish": True,
        "primaryDescriptorPath": f"/{name}.ga",
        "testParameterFiles": [f"/{name}-tests.yml"],
        "authors": [{"name": AUTHORS}],
    }
    return {
        f"{name}.ga": json.dumps(native, indent=4) + "\n",
        "README.md": readme,
        ".dockstore.yml": yaml.safe_dump({"version": 1.2, "workflows": [entry]}, sort_keys=False),
    }


def _complete(step: dict[str, Any], tool: etree._Element, version: str) -> None:
    """Spell out every parameter, or Galaxy warns that the tool has changed."""
    given = step.pop("state", {}) | dict.fromkeys(step["in"], CONNECTED)
    step |= {"tool_version": version, "tool_state": dict(_state(tool.find("inputs"), "", given))}
    if given:
        raise ValueError(f"{step['tool_id']} has no parameter {', '.join(given)}")


def _state(parent: etree._Element, prefix: str, given: dict[str, Any]) -> Iterator[tuple[str, Any]]:
    """Takes what it uses out of ``given``, whose keys are paths such as ``study|samples``."""
    for node in parent.iterchildren("param", "section", "conditional", "repeat"):
        name = node.get("name")
        if node.tag == "param":
            yield name, given.pop(prefix + name, _default(node))
        elif node.tag == "repeat":
            yield name, []
        else:
            state = dict(_state(node, f"{prefix}{name}|", given))
            if node.tag == "conditional":
                cases = node.findall("when")
                case = [when.get("value") for when in cases].index(*state.values())
                state |= {"__current_case__": case, **dict(_state(cases[case], f"{prefix}{name}|", given))}
            yield name, state


def _default(parameter: etree._Element) -> Any:
    if parameter.get("type") == "boolean":
        return parameter.get("checked") == "true"
    if selected := parameter.xpath("option[@selected]/@value"):
        return list(map(str, selected)) if parameter.get("multiple") else str(selected[0])
    return parameter.get("value") or None


def _lay_out(steps: list[dict[str, Any]]) -> None:
    """Inputs in a column, and the tools in a row beside them."""
    inputs = [step for step in steps if not step.get("tool_id")]
    for row, step in enumerate(inputs):
        step["position"] = {"left": 0, "top": 110 * row}
    for column, step in enumerate(steps[len(inputs) :], start=1):
        step["position"] = {"left": 340 * column, "top": 500 * ((column + 1) % 2)}


def _stable_id(name: str) -> str:
    digest = uuid.uuid5(uuid.NAMESPACE_URL, f"pathsieve/{name}")
    return str(uuid.UUID(bytes=digest.bytes, version=4))  # the only version that Galaxy takes


def _readme(workflow: Mapping[str, Any]) -> str:
    inputs = [f"- **{label}**: {declared['doc']}" for label, declared in workflow["inputs"].items()]
    steps = [
        f"{number}. **{label}**: {step['doc']}"
        for number, (label, step) in enumerate(workflow["steps"].items(), 1)
    ]
    outputs = [f"- {label}" for label in workflow["outputs"]]
    blocks = [f"# {workflow['label']}", textwrap.fill(workflow["doc"], 115)]
    for title, lines in ("Inputs", inputs), ("Steps", steps), ("Outputs", outputs):
        blocks += [f"## {title}", "\n".join(lines)]
    return "\n\n".join(blocks) + "\n"
