"""Messages name a form's fields and a history's datasets, not flags and files."""

import sys
from pathlib import Path

import pytest
from galaxy_tools.generator.files import FOLDER
from galaxy_tools.tools.in_form_words import RESULT, main

TOOL = str(FOLDER / "tools" / "pathsieve_pathways.xml")


@pytest.fixture(autouse=True)
def job_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def failing(message):
    return sys.executable, "-c", f"import sys; print({message!r}, file=sys.stderr); sys.exit(2)"


def test_an_error_names_fields_and_their_sections(capfd):
    assert main(TOOL, *failing("Check --event-value and --min-size, for a--label or --odd.")) == 2
    assert capfd.readouterr().err == (
        "Check “Value that marks an event” and “Advanced options › Smallest gene set”, for a--label or --odd.\n"
    )


def test_an_error_points_out_one_dataset_in_two_fields(capfd):
    for link, dataset in {"a": "1.dat", "b": "1.dat", "c": "2.dat"}.items():
        Path(link).symlink_to(dataset)
    main(TOOL, *failing("Error"), "--expression", "a", "--samples", "b", "--gene-sets", "c")
    assert capfd.readouterr().err.startswith("The same dataset is in “Expression matrix”, “Sample sheet”.")


def test_missing_software_is_for_the_administrator(capfd):
    main(TOOL, *failing("Run: pip install rpy2"))
    assert capfd.readouterr().err.endswith("its administrator.\nRun: pip install rpy2\n")


def test_a_report_changes_in_its_prose_alone():
    kept = "<style>p { --top: 0 }</style><td>--top genes.tsv</td>"
    RESULT.mkdir()
    (RESULT / "verdict.txt").write_text("Give\n--batch.\n\nNote.\n")
    (RESULT / "report.html").write_text(
        f"{kept}<p>--label\n<code>pathways.tsv</code><code>roc.tsv</code></p>"
    )
    assert main(TOOL, "true") == 0
    assert (RESULT / "verdict.txt").read_text("utf-8") == "Give “Study design › Batch column”.\n\nNote.\n"
    assert (RESULT / "report.html").read_text("utf-8") == (
        f"{kept}<p>“Class column”\n<code>pathways: ranking</code><code>further results › roc</code></p>"
    )
