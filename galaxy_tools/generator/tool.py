"""One command as a Galaxy tool. Its tests are in tools/tests.xml, and its help in tools/help.xml."""

import re
from pathlib import Path

import galaxyxml.tool.parameters as gx
from galaxy_tools.generator.form import form
from galaxy_tools.generator.specs import SPECS, Output, Spec
from galaxy_tools.tools.in_form_words import RESULT, field_names, reworded
from galaxyxml.tool import Tool
from lxml import etree

from pathsieve.options import Command

NOTICE = " Written by `python -m galaxy_tools.generator`: edit that, not this. "
PROFILE = "25.1"
FORMATS = {".tsv": "tabular", ".gmt": "tabular", ".json": "json", ".html": "html", ".txt": "txt"}
# Last, because a history lists the newest dataset first.
COMMON = (
    Output("report.html", "report", "everything on one page; download it if Galaxy shows HTML as source"),
    Output("verdict.txt", "verdict", "the conclusion in plain words, and notes on your data"),
)
SUMMARY = Output("summary.json", "summary", "", "extras and 'summary' in extras")
EXTRAS = {
    "further": "Further results: the report's other tables, and any alternative signatures",
    "pdf": "Figures as PDF",
    "summary": "Summary as JSON, with the settings and the inputs' checksums",
}


def tool_element(command: Command) -> etree._Element:
    spec = SPECS[command.name]
    fields = form(command, spec)
    threads = ['--threads "\\${GALAXY_SLOTS:-1}"'] if "threads" in command.options.model_fields else []
    lines = [
        f"python3 '$__tool_directory__/in_form_words.py' '$__tool_directory__/pathsieve_{command.name}.xml'",
        f"pathsieve {command.name} --quiet --out {RESULT}",
        *threads,
        *(line for field in fields for line in field.lines),
    ]
    tool = Tool(
        f"pathsieve {command.name}",
        f"pathsieve_{command.name}",
        "@TOOL_VERSION@+galaxy@VERSION_SUFFIX@",
        command.summary[0].lower() + command.summary[1:].rstrip("."),
        "pathsieve",
        version_command="pathsieve --version",
        command_override=["@HELPERS@", *lines],
        macros=["macros.xml", "help.xml", "tests.xml"],
        profile=PROFILE,
    )
    # The shared home holds the cache of compiled kernels, unless PATHSIEVE_CACHE names another place.
    tool.command = gx.Command(detect_errors="exit_code", use_shared_home=True)
    tool.inputs.extend(field.parameter for field in fields)
    tool.inputs.append(
        gx.SelectParam(
            "extras",
            multiple=True,
            display="checkboxes",
            options=EXTRAS,
            default="further" if spec.has_further_results else None,
            label="Also keep",
        )
    )
    for output in _outputs(spec):
        output.node.set("label", f"{command.name}: {output.label}")  # short enough for one line of a history
        tool.outputs.append(output)
    tool.help = _help(command, spec)
    tool.citations = gx.Citations()
    tool.citations.extend(gx.Citation("doi", paper.doi) for paper in spec.papers)
    return _tidied(tool.export())


def _outputs(spec: Spec) -> list[gx.XMLParam]:
    named = "|".join(re.escape(output.file) for output in (SUMMARY, *spec.outputs))
    collections = [
        _collection("further", "further results", str(RESULT), ["tsv", "json"], rf"(?!(?:{named})$)"),
        _collection("pdf", "figures (PDF)", f"{RESULT}/figures", ["pdf"]),
        _collection("figures", "figures", f"{RESULT}/figures", ["png"]),
    ]
    if spec.collections_only_if:
        for collection in collections:
            collection.append(gx.OutputFilter(spec.collections_only_if))
    return [_dataset(SUMMARY), *collections, *map(_dataset, (*reversed(spec.outputs), *COMMON))]


def _dataset(output: Output) -> gx.OutputData:
    file = Path(output.file)
    parameter = gx.OutputData(
        f"{file.stem}_out", FORMATS[file.suffix], label=output.label, from_work_dir=f"{RESULT}/{file}"
    )
    if output.only_if:
        parameter.append(gx.OutputFilter(output.only_if))
    return parameter


def _collection(name: str, label: str, folder: str, endings: list[str], guard: str = "") -> gx.XMLParam:
    parameter = gx.OutputCollection(f"{name}_out", "list", label)
    for ending in endings:
        pattern = rf"{guard}(?P<designation>.+)\.{ending}$"
        parameter.append(gx.DiscoverDatasets(pattern, folder, FORMATS.get(f".{ending}", ending)))
    if name in EXTRAS:
        parameter.append(gx.OutputFilter(f"extras and '{name}' in extras"))
    return parameter


def _help(command: Command, spec: Spec) -> str:
    outputs = [f"- **{output.label}**: {output.holds}." for output in (*reversed(COMMON), *spec.outputs)]
    return "\n".join(
        [f"@{command.name.upper()}_HELP@", "", "**Results**", "", *outputs, "", "@RESULTS_HELP@"]
    )


def _tidied(xml: str) -> etree._Element:
    root = etree.fromstring(xml, etree.XMLParser(strip_cdata=False, remove_blank_text=True))
    for block in root.find("command"), root.find("help"):
        block.text = etree.CDATA(f"\n{block.text}\n    ")
    for validator in root.iter("validator"):
        validator.text = None
    fields = field_names(root)
    for parameter in root.iterfind("inputs//param[@help]"):
        parameter.set("help", reworded(parameter.get("help"), fields))
    root.insert(0, etree.Comment(NOTICE))
    etree.indent(root, "    ")
    return root
