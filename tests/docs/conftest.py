"""The files that the manual's examples name, as one small simulated study."""

import gzip
import shutil

import numpy as np
import pytest

import pathsieve
from pathsieve import io

NAMED_GENES = ["ABL1", "YES1", "PON2", "TP53"]


@pytest.fixture(scope="session")
def example_files(tmp_path_factory):
    folder = tmp_path_factory.mktemp("examples")

    def write(names, text):
        for name in names.split():
            (folder / name).write_bytes(
                gzip.compress(text.encode()) if name.endswith(".gz") else text.encode()
            )

    made = pathsieve.simulate(n_samples=48, n_genes=60, n_sets=4, planted=1, set_size=10, effect=2)
    genes = _real_genes(60)
    symbol = dict(zip(made.expression["gene"], genes, strict=True))
    values = made.expression.set_index("gene").rename(index=symbol)
    sheet = made.samples.set_index("sample").rename(columns={"class": "subtype"})
    sheet["subtype"] = sheet["subtype"].map({"case": "BCR/ABL", "control": "NEG"})
    write("train_samples.tsv test_samples.tsv", sheet.to_csv(sep="\t"))
    random, case = np.random.default_rng(0), sheet["subtype"] != "NEG"
    sheet = sheet.assign(status=sheet["subtype"], run=np.arange(48) % 2, age=random.integers(30, 80, 48))
    sheet = sheet.assign(months=random.exponential(np.where(case, 12, 60)), died=random.binomial(1, 0.8, 48))
    write("samples.tsv next_samples.tsv", sheet.to_csv(sep="\t"))
    write("expression.tsv train.tsv", values.to_csv(sep="\t"))
    measured_again = values + random.normal(0, 0.3, values.shape)
    write("test.tsv new.tsv new_patients.tsv next.tsv", measured_again.to_csv(sep="\t"))
    write("counts.tsv", (2**values).astype(int).to_csv(sep="\t"))
    write(
        "reactome.gmt", "\n".join("\t".join([f"SET{x}", "na", *genes[x : x + 12]]) for x in range(0, 48, 12))
    )
    write("list.txt drivers.txt", "\n".join(genes[:8]))
    links = "".join(f"9606.ENSP{i:011d} 9606.ENSP{i + 1:011d} 900\n" for i in range(59))
    write("9606.protein.links.v12.0.txt.gz", f"protein1 protein2 combined_score\n{links}")
    names = "".join(f"9606.ENSP{i:011d}\t{gene}\n" for i, gene in enumerate(genes))
    write("9606.protein.info.v12.0.txt.gz", f"#string_protein_id\tpreferred_name\n{names}")
    study = pathsieve.load_study(values, sheet, label="subtype")
    pathsieve.evaluate(study, genes, permutations=0, random_lists=0, repeats=1).save(folder / "result")
    shutil.copytree(folder / "result", folder / "panel_result")
    return folder


@pytest.fixture
def among_the_files(example_files, tmp_path, monkeypatch):
    monkeypatch.chdir(shutil.copytree(example_files, tmp_path / "work"))


def _real_genes(count):
    """Symbols that the manual names, then those of a few small GO sets."""
    small = [genes for genes in io.read_gene_sets("go-bp").values() if len(genes) == 12]
    return list(dict.fromkeys([*NAMED_GENES, *(gene for genes in small for gene in genes)]))[:count]
