"""Matrices and sample sheets as they are really saved."""

import gzip
import io
import threading

import numpy as np
import pandas as pd
import pytest

from pathsieve.errors import InputError
from pathsieve.tasks import running


def tsv(table, **options):
    return table.to_csv(sep="\t", **options)


def gct(table):
    described = table.assign(Description="na")[["Description", *table.columns]]
    return f"#1.2\n{len(table)}\t{table.shape[1]}\n" + tsv(described)


def feature_counts(table):
    beside = pd.DataFrame({"Chr": "1;1", "Start": 5, "End": 9, "Strand": "+", "Length": 1200}, table.index)
    counts = table.rename(columns=lambda sample: f"/data/run 1/{sample}.bam")
    return '# Program:featureCounts; Command:"a" "b"\n' + tsv(pd.concat([beside, counts], axis=1))


def res(table):
    head = "Description\tAccession\t" + "\t\t".join(table.columns) + f"\n\n{len(table)}\n"
    return head + "".join(
        f"a, b\t{g}\t" + "".join(f"{x}\tP\t" for x in row)[:-1] + "\n" for g, row in table.iterrows()
    )


def workbook(table, **options):
    stream = io.BytesIO()
    table.to_excel(stream, **options)
    return stream.getvalue()


def series_matrix(table):
    status = "\t".join(f'"disease state: {x}"' for x in ["normal", "tumor"] * 6)
    return (
        f'!Series_title\t"A study"\n\n!Sample_characteristics_ch1\t{status}\n!series_matrix_table_begin\n'
        f"{tsv(table.rename_axis('ID_REF'), quoting=2)}!series_matrix_table_end\n"
    )


FORMS = {
    "tabs": tsv,
    "commas": lambda t: t.to_csv(),
    "spaces": lambda t: t.to_csv(sep=" "),
    "decimal commas": lambda t: t.to_csv(sep=";", decimal=","),
    "quoted decimal commas": lambda t: t.to_csv(decimal=","),
    "all quoted": lambda t: t.to_csv(quoting=1),
    "bom and crlf": lambda t: "\ufeff" + tsv(t, lineterminator="\r\n"),
    "cr": lambda t: tsv(t, lineterminator="\r"),
    "gzip": lambda t: gzip.compress(tsv(t).encode()),
    "blank rows": lambda t: tsv(t).replace("\nBAX", "\n\n\t\t\nBAX") + "\t" * 12 + "\n\n",
    "some trailing tabs": lambda t: tsv(t).replace("\nB", "\t\nB"),
    "comments and title": lambda t: "# made today\nMy study, 2024\n\n" + t.to_csv() + "# the end\n",
    "hash before header": lambda t: "#" + tsv(t),
    "r header": lambda t: tsv(t, index_label=False),
    "r header through excel": lambda t: tsv(t, index_label=False).replace("\n", "\t\n", 1),
    "empty corner": lambda t: t.to_csv(index_label=""),
    "row numbers": lambda t: t.reset_index().to_csv(),
    "samples in rows": lambda t: t.T.to_csv(),
    "shuffled": lambda t: tsv(t.sample(frac=1, random_state=1).sample(frac=1, axis=1, random_state=2)),
    "annotation beside": lambda t: tsv(t.assign(note="a b", entrez_id=7157)),
    "stray quotes": lambda t: gct(t).replace("\tna\t", '\t"5 prime\t'),
    "total row": lambda t: tsv(pd.concat([t, t.sum().to_frame("Total").T])),
    "gct": gct,
    "gct as csv": lambda t: gct(t).replace("\t", ","),
    "res": res,
    "series matrix": series_matrix,
    "xlsx": workbook,
    "xlsx with margins": lambda t: workbook(t, startrow=2, startcol=1),
}


@pytest.mark.parametrize("form", FORMS)
def test_every_form_gives_the_same_study(form, matrix, sheet, write, load):
    study = load(write(FORMS[form](matrix)), write(sheet), label="status")
    assert list(study.genes) == list(matrix.index)
    assert list(study.samples) == list(matrix.columns)
    np.testing.assert_array_equal(study.values, matrix)
    assert study.outcome.codes.tolist() == [0, 1] * 6


@pytest.mark.parametrize(
    "form",
    [
        lambda t: t,
        lambda t: t.T,
        lambda t: t.reset_index(),
        lambda t: t.reset_index().sample(frac=1, random_state=0),
        lambda t: t.astype(str),
        lambda t: t.convert_dtypes(),
    ],
)
def test_data_frames_give_the_same_study_and_are_left_alone(form, matrix, sheet, load):
    given = form(matrix.iloc[::-1])
    before = given.copy(deep=True)
    np.testing.assert_array_equal(load(given, sheet.set_index("sample")["status"]).values, matrix)
    load(given, sheet, scale="linear")
    pd.testing.assert_frame_equal(given, before)


@pytest.mark.parametrize("sparse", [False, True])
def test_anndata_and_its_file_bring_their_annotation(sparse, matrix, sheet, tmp_path, load):
    anndata = pytest.importorskip("anndata")
    from scipy.sparse import csr_matrix

    data = anndata.AnnData(matrix.T, sheet.set_index("sample").astype(object))
    data.X = csr_matrix(data.X) if sparse else data.X
    with anndata.settings.override(allow_write_nullable_strings=True):
        data.write_h5ad(tmp_path / "dataset.dat")
    for source in (data, tmp_path / "dataset.dat"):
        study = load(source, label="status")
        np.testing.assert_array_equal(study.values, matrix)
        assert study.outcome.levels == ("normal", "tumor")


def test_a_sheet_extends_the_annotation_of_a_series_matrix(matrix, sheet, write, load):
    extra = sheet.assign(age=range(40, 52)).drop(columns="status")
    study = load(write(series_matrix(matrix)), extra, label="disease_state", covariates="age")
    assert study.outcome.codes.tolist() == [0, 1] * 6
    assert study.design.covariate_values.ravel().tolist() == list(range(40, 52))


def test_gct_13_has_sample_columns(matrix, write, load):
    lines = gct(matrix).split("\n")
    text = "\n".join(["#1.3", "24\t12\t1\t1", lines[2], "status\tna\t" + "\t".join("ab" * 6), *lines[3:]])
    study = load(write(text), label="status")
    np.testing.assert_array_equal(study.values, matrix)
    assert study.outcome.levels == ("a", "b")


def test_feature_counts_are_joined_by_file_name(matrix, sheet, write, load):
    counts = (2**matrix).round().astype(int)
    study = load(write(feature_counts(counts)), sheet)
    np.testing.assert_array_equal(study.values, load(counts, sheet).values)
    assert any("Chr, Start, End, Strand, Length" in notice for notice in study.notices)


@pytest.mark.parametrize("labels", [["normal", "tumor"] * 6, [0, 1] * 6])
def test_a_label_among_the_genes_is_never_a_gene(labels, matrix, sheet, write, load):
    path = write(matrix.T.assign(status=labels).to_csv())
    for study in (load(path, label="status"), load(path, sheet.assign(status=labels))):
        assert list(study.genes) == list(matrix.index)
        assert study.outcome.codes.tolist() == [0, 1] * 6


def test_a_gene_may_share_its_name_with_the_label(matrix, sheet, load):
    assert "TP53" in load(matrix, sheet.rename(columns={"status": "TP53"}), label="TP53").genes


@pytest.mark.parametrize("word", ["NA", "NaN", "null", "", "#N/A", "n/a"])
def test_missing_values_are_counted_and_never_zero(word, matrix, write, load):
    matrix.iloc[3, [0, 11]] = np.nan
    study = load(write(tsv(matrix, na_rep=word)))
    np.testing.assert_array_equal(study.values, matrix)
    assert any("2 values are missing" in notice for notice in study.notices)


@pytest.mark.parametrize(("mark", "decimal"), [(",", "."), (".", ",")])
def test_a_thousands_mark_that_could_be_decimal_needs_the_option(mark, decimal, matrix, write, load):
    counts = (2**matrix).round().astype(int)
    counts.iloc[0, 0] = 1046
    path = write(tsv(counts.map(lambda count: f"{count:,}".replace(",", mark))))
    with pytest.raises(InputError, match=f"line 2, column S00: '1{mark}046' could be.*--decimal"):
        load(path)
    np.testing.assert_array_equal(load(path, decimal=decimal).values, load(counts).values)


@pytest.mark.parametrize(
    ("spoil", "message"),
    [
        (lambda t: gct(t).replace("24\t12", "20\t12"), "line 24: the file goes on"),
        (lambda t: gct(t).replace("24\t12", "30\t12"), "line 28: the file ends"),
        (lambda t: gct(t).replace("24\t12", "24\t11"), "line 3: 12 sample names"),
        (lambda t: gzip.compress(tsv(t).encode())[:-200], r"line \d+: the file is cut short"),
        (lambda t: series_matrix(t).rsplit("!", 1)[0], "cut short"),
        (lambda t: tsv(t)[:-20], "line 25: .* fields"),
        (lambda t: tsv(t).replace("\nBAX\t", "\nBAX\t1\t"), "line 4: 14 fields"),
        (lambda t: tsv(t).replace("\nKRAS\t", "\nKRAS\tabout "), "line 17, column S00: 'about"),
        (lambda t: tsv(t.mask(t == t.iloc[2, 1], -np.inf)), "BAX in sample S01 is -inf"),
        (lambda t: tsv(t.rename(columns={"S01": "S00"})), "repeats these sample ids: S00"),
        (lambda t: tsv(t.rename(columns={"S01": ""})), "sample number 2 has no name"),
        (lambda t: tsv(t.rename(columns={"S11": ""})), "sample number 12 has no name"),
        (lambda t: tsv(t, header=False), "expected sample names"),
        (lambda t: tsv(t, index=False), "not ids"),
        (lambda t: tsv((t * 100).astype(int), index=False), "genes have no ids"),
        (lambda t: tsv(t).encode("utf-16"), "not UTF-8"),
        (lambda t: tsv(t).replace("MYC", "MYÇ").encode("latin-1"), "line 19: this is not UTF-8"),
        (lambda t: workbook(t)[:-300], "not a readable .xlsx"),
        (lambda t: "", "is empty"),
    ],
)
def test_a_broken_file_is_refused_with_its_cause(spoil, message, matrix, sheet, write, load):
    with pytest.raises(InputError, match=message):
        load(write(spoil(matrix)), sheet)


def test_an_untidy_line_deep_in_a_large_file_changes_nothing_and_a_bad_one_is_named(write, load):
    values = np.random.default_rng(1).normal(8, 1, (3000, 60))
    table = pd.DataFrame(values, [f"G{i:04d}" for i in range(3000)], [f"S{i:02d}" for i in range(60)])
    text = tsv(table.iloc[::-1, ::-1]).replace("\nG0500", "\n# a remark\nG0500")
    np.testing.assert_array_equal(load(write(text, zipped=True)).values, values)
    with pytest.raises(InputError, match="line 2992, column S59"):
        load(write(text.replace("\nG0010\t", "\nG0010\tx")))


def test_clinical_columns_among_the_genes_are_not_genes(matrix, write, load):
    study = load(write(matrix.T.assign(label=[0, 1] * 6, OS_months=range(12)).to_csv()), label="label")
    assert list(study.genes) == list(matrix.index)
    assert list(study.annotation["OS_months"]) == [str(month) for month in range(12)]


def test_one_samples_counts_need_no_header_but_several_do(matrix, write, load):
    counts = (2**matrix).round().astype(int)
    assert list(load(write(tsv(counts[["S00"]], header=False))).genes) == list(counts.index)
    with pytest.raises(InputError, match="expected sample names"):
        load(write(tsv(counts, header=False)))


@pytest.mark.parametrize("threads", [1, 2])
def test_reading_heeds_the_number_of_threads(threads, matrix, write, load, monkeypatch):
    path, started, start = write(matrix), [], threading.Thread.start
    monkeypatch.setattr(threading.Thread, "start", lambda thread: started.append(start(thread)))
    with running(threads):
        np.testing.assert_array_equal(load(path).values, matrix)
    assert bool(started) == (threads > 1)
