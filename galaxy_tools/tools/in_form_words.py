"""Run pathsieve for a Galaxy tool, and put its messages in the words of that tool's form.

    in_form_words.py TOOL.xml pathsieve COMMAND ...

pathsieve speaks of flags and files; a Galaxy user sees fields and datasets. Tables are never touched.
"""

import html
import re
import subprocess
import sys
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from itertools import pairwise
from pathlib import Path
from xml.etree.ElementTree import Element, parse

RESULT = Path("result")
NOT_IN_EVERY_FORM = {"--time": "follow-up times", "--event": "events", "--threads": "threads"}
ASK_ADMINISTRATOR = "This Galaxy lacks software that the job needs. Pass this message to its administrator.\n"
FLAG = re.compile(r"(?<![\w-])--[a-z][a-z-]*")
INSTALL = re.compile(r"pip install|install\.packages")
LINE_BREAK = re.compile(r"(?<=.)\n(?=.)")
PROSE = re.compile(r"<(p|li|figcaption)>.*?</\1>", re.DOTALL)
FILE = re.compile(r"(?<=<code>)(\w+)\.tsv(?=</code>)")


def field_names(tool: Element) -> dict[str, str]:
    """By flag. Of two fields for one option, the first gives the name."""
    return NOT_IN_EVERY_FORM | dict(reversed(list(_fields(tool.find("inputs"), ""))))


def _fields(parent: Element, section: str) -> Iterator[tuple[str, str]]:
    for node in parent:
        short = node.get("label", node.get("title", "")).partition(":")[0]
        if node.tag == "param":
            yield "--" + node.get("name").replace("_", "-"), f"“{section}{short}”"
        else:
            yield from _fields(node, f"{short} › " if node.tag == "section" else section)


def reworded(text: str, fields: Mapping[str, str]) -> str:
    return FLAG.sub(lambda flag: fields.get(flag[0], flag[0]), text)


def reworded_report(page: str, tool: Element) -> str:
    fields = {flag: html.escape(name) for flag, name in field_names(tool).items()}
    datasets = {output.get("from_work_dir"): output.get("label") for output in tool.find("outputs")}
    page = PROSE.sub(lambda prose: reworded(prose[0], fields), page)
    return FILE.sub(lambda file: datasets.get(f"{RESULT}/{file[0]}", f"further results › {file[1]}"), page)


def same_dataset_hint(command: Sequence[str], fields: Mapping[str, str]) -> str:
    """The likeliest cause of a new user's failure."""
    holders = defaultdict(list)
    for flag, value in pairwise(command):
        if flag in fields and Path(value).is_symlink():
            holders[Path(value).resolve()].append(fields[flag])
    return "".join(
        f"The same dataset is in {', '.join(names)}. Galaxy offers the newest in every field: check each.\n"
        for names in holders.values()
        if len(set(names)) > 1
    )


def main(tool_file: str, *command: str) -> int:
    tool = parse(tool_file).getroot()
    fields = field_names(tool)
    run = subprocess.run(command, stderr=subprocess.PIPE, encoding="utf-8", errors="replace")
    hint = ""
    if run.returncode:
        hint = ASK_ADMINISTRATOR if INSTALL.search(run.stderr) else same_dataset_hint(command, fields)
    sys.stderr.buffer.write((hint + reworded(run.stderr, fields)).encode())
    if not run.returncode:
        verdict, report = RESULT / "verdict.txt", RESULT / "report.html"
        paragraphs = LINE_BREAK.sub(" ", verdict.read_text("utf-8"))  # Galaxy wraps them to fit its panel
        verdict.write_text(reworded(paragraphs, fields), "utf-8")
        report.write_text(reworded_report(report.read_text("utf-8"), tool), "utf-8")
    return run.returncode if run.returncode >= 0 else 128 - run.returncode  # as a shell reports a signal


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
