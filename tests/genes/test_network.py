"""One small network, written as its sources write it."""

import gzip
import zipfile

import pandas as pd
import pytest

from pathsieve import InputError
from pathsieve.io import network_rows
from pathsieve.io.network import read_network

PAIRS = [("TP53", "MDM2"), ("TP53", "EP300"), ("ABL1", "CRK"), ("EP300", "CREBBP")]
STRING_IDS = {gene: f"9606.ENSP{i:011}" for i, gene in enumerate(sorted({g for p in PAIRS for g in p}))}
BIOGRID_HEADER = (
    "#BioGRID Interaction ID\tEntrez Gene Interactor A\tEntrez Gene Interactor B\tOfficial Symbol Interactor A\t"
    "Official Symbol Interactor B\tExperimental System Type\tAuthor\tOrganism ID Interactor A\t"
    "Organism ID Interactor B\tScore"
)


def lines(header, template, *more):
    return "\n".join([*header, *(template.format(a, b) for a, b in PAIRS), *more]) + "\n"


BIOGRID = lines(
    [BIOGRID_HEADER],
    '1\t7\t8\t{}\t{}\tphysical\t"Smith A (2001)\t9606\t9606\t-',
    "2\t7\t8\tTP53\tCRK\tgenetic\tx\t9606\t9606\t-3.2",
    "3\t7\t8\tTP53\ttat\tphysical\tx\t9606\t11676\t-",
    "4\t7\t8\tAbl1\tMdm2\tphysical\tx\t10090\t10090\t-",
)
FORMS = {
    "bare": lines([], "{}\t{}"),
    "repeats and loops": lines(["gene_a,gene_b"], "{},{}", "MDM2,TP53", "Tp53,MDM2", "CRK,CRK", "KRAS,", ""),
    "unknown header": lines(["bait;prey;spectra"], "{};{};12"),
    "titled": lines(["My network,exported today", "gene_a,gene_b"], "{},{}"),
    "sif": lines([], "{} pp {}"),
    "r": lines(['"","from","to"'], '"1","{}","{}"'),
    "string export": lines(["#node1\tnode2\tcombined_score"], "{}\t{}\t0.4", "ABL1\tTP53\t0.399"),
    "string api": lines(
        ["stringId_A\tpreferredName_A\tpreferredName_B\tscore"], "x\t{}\t{}\t1", "x\tCRK\tMDM2\t0.2"
    ),
    "biogrid": BIOGRID,
    "mitab": lines(
        ["#ID Interactor A\tID Interactor B\tAlt IDs Interactor A\tAlt IDs Interactor B\tInteraction Types"],
        "entrez gene/locuslink:1\tentrez gene/locuslink:2\tbiogrid:3|entrez gene/locuslink:{}|refseq:NP_1\t"
        'biogrid:4|entrez gene/locuslink:{}\tpsi-mi:"MI:0407"(direct interaction)',
        "-\t-\tbiogrid:5|entrez gene/locuslink:CRK\tbiogrid:6|entrez gene/locuslink:MDM2\t"
        'psi-mi:"MI:2376"(dosage rescue (sensu biogrid))',
    ),
}


def pairs_of(network):
    return {tuple(pair) for pair in network.genes[network.edges].T}


def expected(pairs=PAIRS):
    return {*pairs, *(pair[::-1] for pair in pairs)}


@pytest.mark.parametrize("form", FORMS)
def test_every_form_gives_the_same_network(form, tmp_path):
    (path := tmp_path / "dataset.dat").write_text(FORMS[form])
    assert pairs_of(read_network(path, min_score=0.4)) == expected()


@pytest.mark.parametrize("separator", ["\t", ",", ";"])
@pytest.mark.parametrize("block", [1, 45, 10_000])
def test_a_line_break_in_a_quoted_cell_starts_no_row(separator, block, tmp_path, monkeypatch):
    monkeypatch.setattr(network_rows, "BLOCK_CHARACTERS", block)
    monkeypatch.setattr(network_rows, "LONGEST_CELL", 30)
    edges = pd.DataFrame(PAIRS, columns=["gene_a", "gene_b"])
    edges.insert(1, "note", ['a "strong"\nlink', "plain", "see\n\nKRAS", "last\n"])
    edges.to_csv(path := tmp_path / "edges.txt", sep=separator, index=False)
    assert pairs_of(read_network(path)) == expected()


def test_a_data_frame_is_taken():
    assert pairs_of(read_network(pd.DataFrame(PAIRS))) == expected()


def test_biogrids_archive_is_opened_and_an_organism_can_be_chosen(tmp_path):
    with zipfile.ZipFile(
        path := tmp_path / "BIOGRID-ORGANISM.tab3.zip", "w", zipfile.ZIP_DEFLATED
    ) as archive:
        archive.writestr("BIOGRID-ORGANISM-Bos_taurus.tab3.txt", BIOGRID_HEADER)
        archive.writestr("BIOGRID-ORGANISM-Homo_sapiens.tab3.txt", BIOGRID)
    assert pairs_of(read_network(path)) == expected()
    assert pairs_of(read_network(path, organism=10090)) == expected([("Abl1", "Mdm2")])


def test_strings_download_needs_its_names(tmp_path):
    rows = [*((a, b, 700) for a, b in PAIRS), ("ABL1", "MDM2", 150)]
    text = "".join(f"{STRING_IDS[a]} {STRING_IDS[b]} {score}\n" for a, b, score in rows)
    links, info = tmp_path / "links.txt.gz", tmp_path / "info.txt"
    links.write_bytes(gzip.compress(f"protein1 protein2 combined_score\n{text}".encode()))
    names = "".join(f"{id_}\t{gene}\t100\tA protein; it binds, often\n" for gene, id_ in STRING_IDS.items())
    info.write_text(f"#string_protein_id\tpreferred_name\tprotein_size\tannotation\n{names}")
    assert pairs_of(read_network(links, info, 0.4)) == expected()
    with pytest.raises(InputError, match="--network-names"):
        read_network(links)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("TP53\nMDM2\n", "one column"),
        ("gene\tweight\nTP53\t0.2\nMDM2\t0.7\n", "no two columns of genes"),
        ("node1\tnode2\n", "no interactions"),
        ("node1\tnode2\tcombined_score\nTP53\tMDM2\t0.2\n", "1 with a score below 0.4"),
        ("node1\tnode2\tcombined_score\nTP53\tMDM2\thigh\n", "'high' is not a number"),
    ],
)
def test_a_useless_network_is_explained(text, message, tmp_path):
    (path := tmp_path / "edges.tsv").write_text(text)
    with pytest.raises(InputError, match=message):
        read_network(path, min_score=0.4)
