"""Lint and test the tools and workflows with planemo, and check that every test ran."""

import json
import os
import secrets
import shutil
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path

import yaml
from bioblend.galaxy import GalaxyInstance
from galaxy.tool_util.parser import get_tool_source
from galaxy_tools.local.server import BUILD, TOOLS, VENV, WORKFLOWS, Server, running

FOLDER = BUILD / "test"
USER = "tester@example.org"
AT_ONCE = 4  # planemo mostly waits
TEST_SECONDS = 1800
ENVIRONMENT = os.environ | {
    "PLANEMO_GLOBAL_WORKSPACE": str(FOLDER / "planemo"),
    "GALAXY_TEST_FILE_DIR": str(TOOLS / "test-data"),  # by default it would also clone Galaxy's own
}
FIND_PENALIZED_SVM = """
from pathsieve.reference.session import call_r
call_r("function() list(found = 1)", packages=("penalizedSVM",))
"""


def main(names: list[str]) -> None:
    tools = {path.stem.removeprefix("pathsieve_"): path for path in sorted(TOOLS.glob("pathsieve_*.xml"))}
    shutil.rmtree(FOLDER, ignore_errors=True)
    copies = shutil.copytree(WORKFLOWS, FOLDER / "workflows")  # planemo writes job files beside a workflow
    workflows = {path.stem: path for path in sorted(copies.glob("*/*.ga"))}
    known = workflows | tools
    if unknown := set(names) - set(known):
        sys.exit(f"There is no {', '.join(unknown)}. Choose from: {', '.join(known)}.")
    paths = [known[name] for name in names or known]
    with ThreadPoolExecutor(AT_ONCE) as pool:
        linted = pool.submit(lint, paths)
        with running(FOLDER, jobs=2, slots=1, admin_users=USER) as server:
            passed = list(pool.map(partial(test, server, register(server, USER)), paths))
    if not (all(passed) and linted.result()):
        sys.exit(f"Galaxy's checks failed. Logs and reports are in {FOLDER}.")
    print(f"{sum(passed)} Galaxy tests passed.")


def lint(paths: list[Path]) -> bool:
    tools = [path for path in paths if path.suffix == ".xml"]
    workflows = [path.parent for path in paths if path.suffix == ".ga"]
    passed = True
    for command, targets in (["lint"], tools), (["workflow_lint", "--iwc"], workflows):
        if targets:
            run = _planemo(*command, "--fail_level", "warn", "--report_level", "warn", *targets)
            print(
                f"{run.stdout}FAILED: {command[0]}" if run.returncode else f"{command[0]}: no warnings",
                flush=True,
            )
            passed &= not run.returncode
    return passed


def register(server: Server, email: str) -> str:
    """A new user's key. Left to itself each planemo makes one, which revokes those of the others."""
    users = GalaxyInstance(server.url, server.admin_key).users
    user = users.create_local_user(email.partition("@")[0], email, secrets.token_hex(16))
    return users.create_user_apikey(user["id"])


def test(server: Server, user_key: str, path: Path) -> int:
    """The number of tests that passed, or 0 unless all did."""
    start, numbers, report = time.monotonic(), _test_numbers(path), FOLDER / f"{path.stem}.json"
    run = _planemo(
        "test",
        *("--engine", "external_galaxy", "--no_shed_install", "--test_timeout", TEST_SECONDS),
        *("--galaxy_url", server.url, "--galaxy_admin_key", server.admin_key, "--galaxy_user_key", user_key),
        *("--test_output_json", report, "--test_output", report.with_suffix(".html")),
        *(f"--test_index={number}" for number in numbers),
        path,
    )
    results = [case["data"] for case in json.loads(report.read_text())["tests"]] if report.exists() else []
    passed = sum(result["status"] == "success" for result in results)
    print(f"{path.stem}: {passed} of {len(numbers)} passed in {time.monotonic() - start:.0f} s", flush=True)
    if numbers and passed == len(numbers) and not run.returncode:
        return passed
    problems = [
        [result.get("execution_problem"), *(result.get("output_problems") or ())] for result in results
    ]
    print(
        run.stdout[-3000:],
        *(str(text)[:2000] for found in problems for text in found if text),
        sep="\n",
        flush=True,
    )
    return 0


def _test_numbers(path: Path) -> list[int]:
    if path.stem == "pathsieve_crosscheck":
        if not subprocess.run(
            [VENV / "bin" / "python", "-c", FIND_PENALIZED_SVM], capture_output=True
        ).returncode:
            return [1]
        print("SKIPPED: crosscheck's full run, which needs R's penalizedSVM. Testing its refusal.")
        return [2]
    if path.suffix == ".ga":
        cases = yaml.safe_load(path.with_name(f"{path.stem}-tests.yml").read_bytes())
    else:
        cases = get_tool_source(str(path)).parse_tests_to_dict()["tests"]
    return list(range(1, len(cases) + 1))


def _planemo(*arguments: object) -> subprocess.CompletedProcess[str]:
    command = ["planemo", *map(str, arguments)]
    return subprocess.run(
        command, cwd=FOLDER, env=ENVIRONMENT, text=True, stdout=subprocess.PIPE, stderr=subprocess.STDOUT
    )


if __name__ == "__main__":
    main(sys.argv[1:])
