<tool name="pathsieve genes" id="pathsieve_genes" version="@TOOL_VERSION@+galaxy@VERSION_SUFFIX@" profile="25.1">
    <!-- Written by `python -m galaxy_tools.generator`: edit that, not this. -->
    <description>find a handful of genes that separate two or more classes</description>
    <macros>
        <import>macros.xml</import>
        <import>help.xml</import>
        <import>tests.xml</import>
    </macros>
    <expand macro="requirements"/>
    <version_command><![CDATA[pathsieve --version]]></version_command>
    <command detect_errors="exit_code" use_shared_home="true"><![CDATA[
@HELPERS@
python3 '$__tool_directory__/in_form_words.py' '$__tool_directory__/pathsieve_genes.xml'
pathsieve genes --quiet --out result
--threads "\${GALAXY_SLOTS:-1}"
--expression "\$(link expression '$expression' '$file_name($expression)')"
#if str($study.source) in ['sheet']
    --samples "\$(link samples '$study.samples' '$file_name($study.samples)')"
    #if $study.label
        --label=$quote($headings($study.samples, $study.label))
    #end if
    #if $study.positive.value
        --positive=$quote($study.positive.value)
    #end if
    #if $study.design.group
        --group=$quote($headings($study.samples, $study.design.group))
    #end if
    #if $study.design.batch
        --batch=$quote($headings($study.samples, $study.design.batch))
    #end if
    #if $study.design.covariates
        --covariates=$quote($headings($study.samples, $study.design.covariates))
    #end if
#end if
#if str($study.source) in ['named']
    #if $study.samples
        --samples "\$(link samples '$study.samples' '$file_name($study.samples)')"
    #end if
    #if $study.label.value
        --label=$quote($study.label.value)
    #end if
    #if $study.positive.value
        --positive=$quote($study.positive.value)
    #end if
    #if $study.design.group.value
        --group=$quote($study.design.group.value)
    #end if
    #if $study.design.batch.value
        --batch=$quote($study.design.batch.value)
    #end if
    #if $study.design.covariates.value
        --covariates=$quote($study.design.covariates.value)
    #end if
#end if
#if str($model) != 'auto'
    --model '$model'
#end if
#if str($max_genes) != ''
    --max-genes $max_genes
#end if
#if $test.test_expression
    --test-expression "\$(link test_expression '$test.test_expression' '$file_name($test.test_expression)')"
#end if
#if $test.test_samples
    --test-samples "\$(link test_samples '$test.test_samples' '$file_name($test.test_samples)')"
#end if
#if $test.test_chip
    --test-chip "\$(link test_chip '$test.test_chip' '$file_name($test.test_chip)')"
#end if
#for $entry in $test.test_where_list
    #if $entry.test_where.value
        --test-where=$quote($entry.test_where.value)
    #end if
#end for
#if str($test.scaling) != 'stored'
    --scaling '$test.scaling'
#end if
#if str($reading.chip_from.source) in ['history']
    --chip "\$(link chip '$reading.chip_from.chip' '$file_name($reading.chip_from.chip)')"
#end if
#if str($reading.chip_from.source) == 'bundled'
    --chip human
#end if
#if str($reading.scale) != 'auto'
    --scale '$reading.scale'
#end if
#for $entry in $reading.where_list
    #if $entry.where.value
        --where=$quote($entry.where.value)
    #end if
#end for
#if $reading.classes.value
    --classes=$quote($reading.classes.value)
#end if
#if $reading.restrict_to
    --restrict-to "\$(link restrict_to '$reading.restrict_to' '$file_name($reading.restrict_to)')"
#end if
#if $reading.decimal
    --decimal '$reading.decimal'
#end if
#if str($advanced.permutations) != ''
    --permutations $advanced.permutations
#end if
#if str($advanced.folds) != '5'
    --folds $advanced.folds
#end if
#if str($advanced.repeats) != ''
    --repeats $advanced.repeats
#end if
#if str($advanced.panel_size) != ''
    --panel-size $advanced.panel_size
#end if
#if str($advanced.preselect) != '300'
    --preselect $advanced.preselect
#end if
#if str($advanced.beam) != '500'
    --beam $advanced.beam
#end if
#if $advanced.radii.value
    --radii=$quote($advanced.radii.value)
#end if
#if str($advanced.protocol) != 'leak-free'
    --protocol '$advanced.protocol'
#end if
#if str($advanced.seed) != '1'
    --seed $advanced.seed
#end if
    ]]></command>
    <inputs>
        <param name="expression" type="data" label="Expression matrix" help="Genes by samples: a table, Excel workbook, GCT, RES, GEO series matrix or h5ad." format="tabular,tsv,csv,txt,xlsx,h5ad"/>
        <conditional name="study">
            <param name="source" type="select" label="Where are the samples described?">
                <option selected="true" value="sheet">In a sample sheet (TSV or CSV): I will pick its columns</option>
                <option value="named">In a CLS or Excel file, or inside the expression file: I will type the column names</option>
            </param>
            <when value="sheet">
                <param name="samples" type="data" label="Sample sheet" help="One row for each sample. One column holds the ids that the expression matrix uses." format="tabular,tsv,csv"/>
                <param name="label" type="data_column" optional="true" label="Class column" help="The groups to tell apart. May be left empty if only one column could hold them." data_ref="samples" use_header_names="true"/>
                <param name="positive" type="text" optional="true" label="Positive class" help="Type it as it stands in the class column, such as BCR/ABL. A high score will mean this class. If empty, the report says which was taken."/>
                <section name="design" title="Study design: repeated patients, batches, covariates">
                    <param name="group" type="data_column" optional="true" label="Patient column" help="If some patients gave several samples. A column named 'patient' is used without asking." data_ref="samples" use_header_names="true"/>
                    <param name="batch" type="data_column" optional="true" label="Batch column" help="Column that names the batch, such as the run or the hospital." data_ref="samples" use_header_names="true"/>
                    <param name="covariates" type="data_column" optional="true" label="Covariate columns" help="Columns to adjust for, such as age." data_ref="samples" use_header_names="true" multiple="true"/>
                </section>
            </when>
            <when value="named">
                <param name="samples" type="data" optional="true" label="Sample file" help="Leave empty if the expression file describes its samples, as h5ad, GEO and GCT 1.3 can." format="tabular,tsv,csv,txt,xlsx"/>
                <param name="label" type="text" optional="true" label="Class column" help="The groups to tell apart. May be left empty if only one column could hold them. Type the column's heading."/>
                <param name="positive" type="text" optional="true" label="Positive class" help="Type it as it stands in the class column, such as BCR/ABL. A high score will mean this class. If empty, the report says which was taken."/>
                <section name="design" title="Study design: repeated patients, batches, covariates">
                    <param name="group" type="text" optional="true" label="Patient column" help="If some patients gave several samples. A column named 'patient' is used without asking. Type the column's heading."/>
                    <param name="batch" type="text" optional="true" label="Batch column" help="Column that names the batch, such as the run or the hospital. Type the column's heading."/>
                    <param name="covariates" type="text" optional="true" label="Covariate columns" help="Columns to adjust for, such as age. Separate them with commas."/>
                </section>
            </when>
        </conditional>
        <param name="model" type="select" label="Model" help="How the signature classifies.">
            <option selected="true" value="auto">auto – neighbours, linear or, with several classes, stepwise, as the training samples prefer</option>
            <option value="neighbours">neighbours – three nearest neighbours on the leading genes, as in the paper</option>
            <option value="linear">linear – a linear discriminant on the leading genes, which stores no patient's values</option>
            <option value="stepwise">stepwise – a linear discriminant on genes added one by one, for classes that need many genes</option>
            <option value="ensemble">ensemble – a vote among all the subsets found, which needs many more genes</option>
        </param>
        <param name="max_genes" type="integer" value="" optional="true" label="Maximum number of genes" help="The largest panel to consider. If empty: 30; for stepwise, 30 for each class after the first." min="1" max="500"/>
        <section name="test" title="Test cohort: separate samples to test the panel on">
            <param name="test_expression" type="data" optional="true" label="Expression matrix" help="Expression matrix of a separate cohort to test on." format="tabular,tsv,csv,txt,xlsx,h5ad"/>
            <param name="test_samples" type="data" optional="true" label="Sample sheet" help="Sample sheet or CLS file of that cohort." format="tabular,tsv,csv,txt,xlsx"/>
            <param name="test_chip" type="data" optional="true" label="Map to gene symbols" help="That cohort's map to gene symbols, if its ids differ." format="tabular,tsv,csv,txt,xlsx"/>
            <repeat name="test_where_list" title="Sample filter">
                <param name="test_where" type="text" optional="false" label="Sample filter" help="A heading of the sample sheet and the value to keep, such as tissue=tumour.">
                    <validator type="empty_field"/>
                </param>
            </repeat>
            <param name="scaling" type="select" label="Scaling of the new cohort" help="How a new cohort's genes are standardised.">
                <option selected="true" value="stored">stored – as in training; for samples measured the same way, even a single one</option>
                <option value="cohort">cohort – within the new cohort; for another platform or laboratory, with at least 20 samples</option>
            </param>
        </section>
        <section name="reading" title="Reading the data: gene ids, scale, sample filters">
            <conditional name="chip_from">
                <param name="source" type="select" label="Map to gene symbols">
                    <option selected="true" value="none">None</option>
                    <option value="history">A file in my history</option>
                    <option value="bundled">Built in: human Ensembl and Entrez ids</option>
                </param>
                <when value="none"/>
                <when value="history">
                    <param name="chip" type="data" label="Map to gene symbols: file" help="A table of probes or other ids and their gene symbols, such as a GSEA chip file." format="tabular,tsv,csv,txt,xlsx"/>
                </when>
                <when value="bundled"/>
            </conditional>
            <param name="scale" type="select" label="Scale" help="Scale of the expression values.">
                <option selected="true" value="auto">auto – recognised from the values</option>
                <option value="counts">counts – read counts, which become log-CPM</option>
                <option value="linear">linear – intensities, ratios, FPKM or TPM, which are logged</option>
                <option value="log">log – already logged</option>
            </param>
            <repeat name="where_list" title="Sample filter">
                <param name="where" type="text" optional="false" label="Sample filter" help="A heading of the sample sheet and the value to keep, such as tissue=tumour.">
                    <validator type="empty_field"/>
                </param>
            </repeat>
            <param name="classes" type="text" optional="true" label="Keep or merge classes" help="Classes to keep or merge: A+B,C compares A and B together with C."/>
            <param name="restrict_to" type="data" optional="true" label="Restrict to the genes of" help="Another cohort's expression matrix: use only the genes that it measures too." format="tabular,tsv,csv,txt,xlsx,h5ad"/>
            <param name="decimal" type="select" optional="true" label="Decimal mark" help="Needed only where a number such as 1,234 could be read either way.">
                <option value=".">point</option>
                <option value=",">comma</option>
            </param>
        </section>
        <section name="advanced" title="Advanced options">
            <param name="permutations" type="integer" value="" optional="true" label="Permutations" help="Reruns on shuffled labels; 0 skips the test. If empty: 19, and 0 above 500 samples." min="0" max="10000"/>
            <param name="folds" type="integer" value="5" label="Folds" help="Cross-validation folds." min="2" max="50"/>
            <param name="repeats" type="integer" value="" optional="true" label="Repeats" help="Repeats of the cross-validation. If empty: set from the number of samples." min="1" max="100"/>
            <param name="panel_size" type="integer" value="" optional="true" label="Panel size" help="Genes in the panel. If empty: chosen by cross-validation." min="1" max="500"/>
            <param name="preselect" type="integer" value="300" label="Preselected genes" help="Genes that enter the search, by Kruskal-Wallis test." min="2" max="5000"/>
            <param name="beam" type="integer" value="500" label="Search breadth" help="Subsets kept at each step." min="1" max="5000"/>
            <param name="radii" type="text" optional="true" label="Radii" help="Neighbourhood radii, from 0 to 1. If empty: the five best of 0, 0.01, ..., 1. Separate them with commas."/>
            <param name="protocol" type="select" label="Protocol" help="How performance is measured.">
                <option selected="true" value="leak-free">leak-free – everything is learned inside the training folds</option>
                <option value="as-published">as-published – the paper's protocol, which is optimistic; only to reproduce a paper</option>
            </param>
            <param name="seed" type="integer" value="1" label="Random seed" help="Seed of every random choice; the same seed gives the same result." min="0"/>
        </section>
        <param name="extras" type="select" label="Also keep" display="checkboxes" multiple="true">
            <option selected="true" value="further">Further results: the report's other tables, and any alternative signatures</option>
            <option value="pdf">Figures as PDF</option>
            <option value="summary">Summary as JSON, with the settings and the inputs' checksums</option>
        </param>
    </inputs>
    <outputs>
        <data name="summary_out" format="json" label="genes: summary" from_work_dir="result/summary.json" hidden="false">
            <filter>extras and 'summary' in extras</filter>
        </data>
        <collection name="further_out" type="list" label="genes: further results">
            <discover_datasets pattern="(?!(?:summary\.json|genes\.tsv|predictions\.tsv|signature\.json)$)(?P&lt;designation&gt;.+)\.tsv$" directory="result" format="tabular"/>
            <discover_datasets pattern="(?!(?:summary\.json|genes\.tsv|predictions\.tsv|signature\.json)$)(?P&lt;designation&gt;.+)\.json$" directory="result" format="json"/>
            <filter>extras and 'further' in extras</filter>
        </collection>
        <collection name="pdf_out" type="list" label="genes: figures (PDF)">
            <discover_datasets pattern="(?P&lt;designation&gt;.+)\.pdf$" directory="result/figures" format="pdf"/>
            <filter>extras and 'pdf' in extras</filter>
        </collection>
        <collection name="figures_out" type="list" label="genes: figures">
            <discover_datasets pattern="(?P&lt;designation&gt;.+)\.png$" directory="result/figures" format="png"/>
        </collection>
        <data name="signature_out" format="json" label="genes: signature" from_work_dir="result/signature.json" hidden="false"/>
        <data name="predictions_out" format="tabular" label="genes: predictions" from_work_dir="result/predictions.tsv" hidden="false"/>
        <data name="genes_out" format="tabular" label="genes: genes" from_work_dir="result/genes.tsv" hidden="false"/>
        <data name="report_out" format="html" label="genes: report" from_work_dir="result/report.html" hidden="false"/>
        <data name="verdict_out" format="txt" label="genes: verdict" from_work_dir="result/verdict.txt" hidden="false"/>
    </outputs>
    <expand macro="pathsieve_genes_tests"/>
    <help><![CDATA[
@GENES_HELP@

**Results**

- **verdict**: the conclusion in plain words, and notes on your data.
- **report**: everything on one page; download it if Galaxy shows HTML as source.
- **genes**: the genes, with their direction and how often each was selected.
- **predictions**: each sample's score, from models that had not seen it.
- **signature**: the model, for *pathsieve predict* and *annotate*.

@RESULTS_HELP@
    ]]></help>
    <citations>
        <citation type="doi">10.1155/2010/726413</citation>
    </citations>
</tool>
