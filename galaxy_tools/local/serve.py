"""A Galaxy for one person, with the tools, the workflows and the demo data ready."""

import json
import os
import sys
import time
from contextlib import suppress
from typing import Any

import requests
from galaxy_tools.local.server import BUILD, ROOT, WORKFLOWS, Server, running

DEMO = ROOT / "pkg" / "pathsieve" / "data" / "demo"
DEMO_HISTORY = "pathsieve demo: leukaemia"
DEMO_FILES = {
    "go_bp.gmt.gz": "GO gene sets",
    "samples.tsv": "Leukaemia sample sheet",
    "expression.tsv.gz": "Leukaemia expression",  # last, so that forms offer it first
}


class Session(requests.Session):
    """A browser's session: in single-user mode it needs no key."""

    def __init__(self, server: Server) -> None:
        super().__init__()
        self.url = server.url
        self.get(self.url).raise_for_status()

    def api(self, method: str, path: str, **arguments: Any) -> Any:
        response = self.request(method, f"{self.url}/api/{path}", **arguments)
        response.raise_for_status()
        return response.json()


def main() -> None:
    port, cores = int(os.environ.get("GALAXY_PORT", "8080")), os.cpu_count() or 1
    settings = {"single_user": "researcher@example.org", "brand": "pathsieve"}
    with (
        suppress(KeyboardInterrupt),
        running(BUILD / "serve", port, jobs=2, slots=cores, **settings) as server,
    ):
        session = Session(server)
        history = demo_history(session)
        add_workflows(session)
        link = f"{server.url}/history/switch_to_history?hist_id={history}"
        print(f"Galaxy is ready. Open {link}\nStop it with Ctrl-C; your histories are kept.", flush=True)
        server.process.wait()
        sys.exit("Galaxy stopped unexpectedly. See its logs.")


def add_workflows(session: Session) -> None:
    present = {workflow["name"] for workflow in session.api("GET", "workflows")}
    for path in sorted(WORKFLOWS.glob("*/*.ga")):
        workflow = json.loads(path.read_bytes())
        workflow["name"] += f" ({workflow['release']})"  # those of earlier releases stay as they are
        if workflow["name"] not in present:
            session.api("POST", "workflows", json={"workflow": workflow})


def demo_history(session: Session) -> str:
    """The id of the history that holds the demo data, which is made if need be."""
    for earlier in session.api("GET", "histories"):
        if earlier["name"] == DEMO_HISTORY:
            return earlier["id"]
    history = session.api("POST", "histories", json={"name": DEMO_HISTORY})["id"]
    elements = [
        {"src": "files", "name": name, "ext": "tabular", "auto_decompress": True}
        for name in DEMO_FILES.values()
    ]
    target = {"destination": {"type": "hdas"}, "elements": elements}
    files = {f"files_{i}|file_data": (name, (DEMO / name).read_bytes()) for i, name in enumerate(DEMO_FILES)}
    upload = session.api(
        "POST", "tools/fetch", data={"history_id": history, "targets": json.dumps([target])}, files=files
    )
    while (state := session.api("GET", f"jobs/{upload['jobs'][0]['id']}")["state"]) not in ("ok", "error"):
        time.sleep(1)
    if state == "error":
        sys.exit("Galaxy could not take the demo data. See its logs.")
    return history


if __name__ == "__main__":
    main()
