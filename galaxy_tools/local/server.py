"""Configure, start and stop Galaxy. The server does not go online."""

import os
import secrets
import signal
import socket
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from importlib.resources import files
from pathlib import Path
from typing import Any, NamedTuple

import requests
import yaml
from beaker.cache import Cache
from galaxy_tools.papers import PAPERS
from lxml import etree

ROOT = Path(__file__).parents[2]
BUILD, VENV = ROOT / "build" / "galaxy", ROOT / ".venv"
TOOLS, WORKFLOWS = ROOT / "galaxy_tools" / "tools", ROOT / "galaxy_tools" / "workflows"
VERSION = etree.parse(TOOLS / "macros.xml").findtext("*[@name='@TOOL_VERSION@']")
HOST = "127.0.0.1"
START_SECONDS = 900
PASSED_TO_JOBS = ("PATHSIEVE_CACHE", "XDG_CACHE_HOME", "R_HOME", "R_LIBS", "R_LIBS_USER")
# A long-lived worker takes uploads and metadata, for which each job would otherwise import Galaxy anew.
WORKER = "celery --app galaxy.celery worker --pool threads --concurrency 2 --without-mingle --without-gossip"
QUEUES = "celery,galaxy.internal,galaxy.external"
OFFLINE = {
    "conda_auto_init": False,
    "enable_mulled_containers": False,
    "involucro_auto_init": False,
    "tool_training_recommendations": False,
    "enable_old_display_applications": False,
    "visualizations_visible": False,
    "tool_test_data_directories": str(TOOLS / "test-data"),
}


class Server(NamedTuple):
    url: str
    admin_key: str
    process: subprocess.Popen[bytes]


@contextmanager
def running(folder: Path, port: int = 0, *, jobs: int, slots: int, **settings: Any) -> Iterator[Server]:
    """Run a Galaxy that keeps its data in ``folder``; port 0 is any free one."""
    port, key = _free_port(port), secrets.token_hex(16)
    config = _configure(folder, jobs, slots, {"bootstrap_admin_api_key": key, **settings})
    print(f"Starting Galaxy; its logs are in {folder.relative_to(ROOT)}.", flush=True)
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    with ExitStack() as stack:
        web = stack.enter_context(_started(["galaxy-web", "--bind", f"{HOST}:{port}"], config))
        server = Server(f"http://{HOST}:{port}", key, web)
        _wait_for(server, folder / "galaxy-web.log")
        stack.enter_context(_started([*WORKER.split(), "--queues", QUEUES], config))
        yield server


def _free_port(port: int) -> int:
    try:
        with socket.create_server((HOST, port)) as probe:
            return probe.getsockname()[1]
    except OSError as error:
        sys.exit(f"Cannot use port {port}: {error.strerror}. Set GALAXY_PORT to another.")


def _configure(folder: Path, jobs: int, slots: int, settings: dict[str, Any]) -> Path:
    folder.mkdir(parents=True, exist_ok=True)
    environment = [{"name": name, "value": os.environ[name]} for name in PASSED_TO_JOBS if name in os.environ]
    runner = {"load": "galaxy.jobs.runners.local:LocalJobRunner", "workers": jobs}
    galaxy = {
        "data_dir": str(folder / "data"),
        "database_connection": _database(folder / "galaxy.sqlite"),
        "id_secret": _write(folder / "id_secret", secrets.token_hex(16), keep=True).read_text(),
        "log_level": "INFO",
        "display_builtin_converters": False,
        "edam_panel_views": "",  # slow to load
        "tool_config_file": str(_write(folder / "tool_conf.xml", _toolbox())),
        "datatypes_config_file": str(_write(folder / "datatypes_conf.xml", _datatypes())),
        "tool_data_table_config_path": str(_write(folder / "tool_data_table_conf.xml", "<tables/>")),
        "tool_sheds_config_file": str(_write(folder / "tool_sheds_conf.xml", "<tool_sheds/>")),
        "sanitize_allowlist_file": str(_write(folder / "sanitize_allowlist.txt", "pathsieve_\n")),
        "tool_dependency_dir": str(_link_pathsieve(folder / "dependencies")),
        "dependency_resolvers": [{"type": "galaxy_packages"}],
        "citation_cache_data_dir": str(_store_citations(folder / "citations")),
        "enable_celery_tasks": True,
        "metadata_strategy": "directory_celery",
        "job_config": {
            "runners": {"local": runner},
            "execution": {
                "default": "local",
                "environments": {"local": {"runner": "local", "local_slots": slots, "env": environment}},
            },
        },
    }
    return _write(folder / "galaxy.yml", yaml.safe_dump({"galaxy": galaxy | OFFLINE | settings}))


def _write(path: Path, text: str, keep: bool = False) -> Path:
    if not (keep and path.exists()):
        path.touch(0o600)
        path.write_text(text)
    return path


def _database(path: Path) -> str:
    """Galaxy holds a lock while it collects a job's results: on a busy computer, beyond SQLite's usual wait."""
    return f"sqlite:///{path}?isolation_level=IMMEDIATE&timeout=300"


def _toolbox() -> str:
    toolbox = etree.Element("toolbox")
    etree.SubElement(toolbox, "tool", file="data_source/upload.xml")
    section = etree.SubElement(toolbox, "section", id="pathsieve", name="pathsieve")
    etree.SubElement(section, "tool_dir", dir=str(TOOLS), recursive="false")
    return etree.tostring(toolbox, encoding="unicode")


def _datatypes() -> str:
    """Galaxy's own, without links to genome browsers, and without converters, whose programs are absent."""
    datatypes = etree.fromstring(
        (files("galaxy.config") / "sample" / "datatypes_conf.xml.sample").read_bytes()
    )
    etree.strip_elements(datatypes, "display", "converter", "build_sites")
    return etree.tostring(datatypes, encoding="unicode")


def _link_pathsieve(dependencies: Path) -> Path:
    """Meet the tools' requirement as docs/galaxy.md tells administrators to."""
    link = dependencies / "pathsieve" / VERSION
    link.parent.mkdir(parents=True, exist_ok=True)
    link.unlink(missing_ok=True)
    link.symlink_to(VENV)
    return dependencies


def _store_citations(folder: Path) -> Path:
    """Galaxy would otherwise ask doi.org whenever a form is opened."""
    cache = Cache("doi", type="file", data_dir=str(folder))
    for doi, author, year, journal in PAPERS:
        fields = f"author={{{{{author} et al.}}}}, year={{{year}}}, journal={{{journal}}}, doi={{{doi}}}"
        cache.put(doi, f"@article{{{author}{year}, {fields}}}")
    return folder


@contextmanager
def _started(command: list[str], config: Path) -> Iterator[subprocess.Popen[bytes]]:
    environment = os.environ | {"GALAXY_CONFIG_FILE": str(config), "OPENBLAS_NUM_THREADS": "1"}
    with config.with_name(f"{command[0]}.log").open("w") as log:
        process = subprocess.Popen(
            command, cwd=config.parent, env=environment, stdout=log, stderr=log, process_group=0
        )
    try:
        yield process
    finally:
        process.terminate()
        with suppress(subprocess.TimeoutExpired):
            process.wait(20)
        with suppress(ProcessLookupError):
            os.killpg(process.pid, signal.SIGKILL)


def _wait_for(server: Server, log: Path) -> None:
    deadline = time.monotonic() + START_SECONDS
    while server.process.poll() is None and time.monotonic() < deadline:
        with suppress(requests.RequestException):
            requests.get(f"{server.url}/api/version", timeout=60).raise_for_status()
            return
        time.sleep(1)
    sys.exit(f"{log.read_text()[-3000:]}\nGalaxy did not start. Its whole log is {log}.")
