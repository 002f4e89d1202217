<macros>
    <token name="@STUDY_HELP@"><![CDATA[
**Expression matrix**: one row for each gene and one column for each sample, or the other way round. Counts,
intensities, TPM and logged values are told apart for you.

====== ==== ==== ====
gene   S1   S2   S3
====== ==== ==== ====
ABL1   9.1  7.4  8.8
TP53   6.2  6.5  6.0
====== ==== ==== ====

**Sample sheet**: a header line, then one row for each sample, in any order. It needs the ids and the outcome:
a column of classes, or for survival a time and an event column.

====== ======= ====== =======
sample subtype months relapse
====== ======= ====== =======
S1     BCR/ABL 14     1
S2     NEG     60     0
====== ======= ====== =======

Galaxy offers your newest dataset in every field, so check each. If your sheet is not offered, or its columns are not,
choose to type the column names instead. A CLS file needs no column name.
]]></token>
    <token name="@GENE_SETS_HELP@"><![CDATA[
**Gene sets**: a GMT file, as MSigDB and Reactome give them. Each line holds a name, a description and genes,
separated by tabs. The genes must be named as in your other inputs. ::

    APOPTOSIS     na   BAX    BCL2    CASP3
    CELL_CYCLE    na   CDK1   CCNB1   TP53
]]></token>
    <token name="@GENE_LIST_HELP@"><![CDATA[
**Gene list**: one gene on each line, a table with a column named *gene*, or the signature from another pathsieve
tool. ::

    ABL1
    FYN
]]></token>
    <token name="@RESULTS_HELP@"><![CDATA[
- **figures** and **further results**: the report's other contents, as collections.

If the datasets turn red, click the eye on one of them and then **Error**. The message gives the cause and the field
to change.
]]></token>

    <token name="@PATHWAYS_HELP@"><![CDATA[
**What it does**

Ranks pathways by how well their genes predict the outcome in held-out samples, tests each against shuffled
outcomes, and joins the leading ones into a signature. The signature's performance comes from a second loop of
cross-validation, so it is the figure to expect in new patients. Keep the default method unless you are reproducing
a paper.
@STUDY_HELP@@GENE_SETS_HELP@]]></token>
    <token name="@GENES_HELP@"><![CDATA[
**What it does**

Searches for a handful of genes that tell two or more classes apart, by neighbourhood rough sets. The search is
repeated inside each fold of a cross-validation, so the performance is the figure to expect in new patients. It
needs no gene sets.
@STUDY_HELP@]]></token>
    <token name="@SURVIVAL_HELP@"><![CDATA[
**What it does**

Searches for a short list of genes that predicts the time to an event, by a genetic algorithm. The search is repeated
inside each fold of a cross-validation, which gives the C-index, hazard ratio and Kaplan-Meier curves to expect in
new patients. To rank pathways by survival, use *pathsieve pathways*.
@STUDY_HELP@]]></token>
    <token name="@PREDICT_HELP@"><![CDATA[
**What it does**

Scores new samples with the **signature** dataset of *pathsieve pathways*, *genes*, *survival* or *evaluate*. Give
the matrix in the same kind of units as the training data. If you know the outcomes, add the sample sheet, and the
signature is validated against them.

It stops, and says why, when too many of the signature's genes are absent or the samples are unlike the training data.
@STUDY_HELP@]]></token>
    <token name="@EVALUATE_HELP@"><![CDATA[
**What it does**

Cross-validates a gene list that you already have, beside random lists of the same size. The list must come from
elsewhere: genes that were chosen on these same samples will look better than they are.
@STUDY_HELP@@GENE_LIST_HELP@]]></token>
    <token name="@COMPARE_HELP@"><![CDATA[
**What it does**

Runs several methods on the same splits of your samples, and tests their differences. Pathway methods need gene sets.
@STUDY_HELP@@GENE_SETS_HELP@]]></token>
    <token name="@ANNOTATE_HELP@"><![CDATA[
**What it does**

Looks up genes in gene sets, in a list of known genes and in an interaction network.
@GENE_LIST_HELP@@GENE_SETS_HELP@
**Network**: a table with one pair of interacting genes on each line, such as a STRING or BioGRID download. ::

    ABL1   GRB2
    ABL1   CRK
]]></token>
    <token name="@PREPARE_HELP@"><![CDATA[
**What it does**

Reads and checks a study, and shows its quality: distributions, principal components by class and batch, and outlying
or near-duplicate samples. The other tools read the same files directly, so this step is optional. It also turns a
GEO, h5ad or Excel study into plain tables whose columns you can pick in the other forms.
@STUDY_HELP@]]></token>
    <token name="@CROSSCHECK_HELP@"><![CDATA[
**What it does**

Fits the same pathways in pathsieve and in the R package penalizedSVM, and shows where they agree. It needs two
classes, and a Galaxy whose administrator has installed R, rpy2 and penalizedSVM; otherwise it says what is missing.
@STUDY_HELP@@GENE_SETS_HELP@]]></token>
    <token name="@SIMULATE_HELP@"><![CDATA[
**What it does**

Makes a study in which the true pathways and genes are known. Use it to try the other tools, or to see what a study
of your size could find. It takes no input.
]]></token>
</macros>
