<tool name="pathsieve crosscheck" id="pathsieve_crosscheck" version="@TOOL_VERSION@+galaxy@VERSION_SUFFIX@" profile="25.1">
    <!-- Written by `python -m galaxy_tools.generator`: edit that, not this. -->
    <description>repeat the fits in R's penalizedSVM, side by side</description>
    <macros>
        <import>macros.xml</import>
        <import>help.xml</import>
        <import>tests.xml</import>
    </macros>
    <expand macro="requirements"/>
    <version_command><![CDATA[pathsieve --version]]></version_command>
    <command detect_errors="exit_code" use_shared_home="true"><![CDATA[
@HELPERS@
python3 '$__tool_directory__/in_form_words.py' '$__tool_directory__/pathsieve_crosscheck.xml'
pathsieve crosscheck --quiet --out result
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
#if str($gene_sets_from.source) in ['history']
    --gene-sets "\$(link gene_sets '$gene_sets_from.gene_sets' '$file_name($gene_sets_from.gene_sets)')"
    #for $number, $file in enumerate(filter(None, $gene_sets_from.more))
        --gene-sets "\$(link gene_sets_${number + 2} '$file' '$file_name($file)')"
    #end for
#end if
#if str($gene_sets_from.source) == 'bundled'
    --gene-sets go-bp
#end if
#if str($pathways) != '8'
    --pathways $pathways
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
#if str($advanced.ridge) != '0.01'
    --ridge $advanced.ridge
#end if
#if str($advanced.min_size) != '10'
    --min-size $advanced.min_size
#end if
#if str($advanced.max_size) != '300'
    --max-size $advanced.max_size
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
        <conditional name="gene_sets_from">
            <param name="source" type="select" label="Gene sets">
                <option selected="true" value="history">A file in my history</option>
                <option value="bundled">Built in: human Gene Ontology biological processes</option>
            </param>
            <when value="history">
                <param name="gene_sets" type="data" label="Gene sets: file" help="A GMT or GMX file, or a table of two columns: set and gene." format="tabular,tsv,csv,txt,xlsx"/>
                <param name="more" type="data" optional="true" label="Gene sets: further files, to pool with the first" format="tabular,tsv,csv,txt,xlsx" multiple="true"/>
            </when>
            <when value="bundled"/>
        </conditional>
        <param name="pathways" type="integer" value="8" label="Gene sets to fit" help="How many gene sets to fit, drawn at random. R takes seconds for each." min="1" max="1000"/>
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
            <param name="ridge" type="float" value="0.01" label="Ridge penalty" help="Elastic SCAD's ridge penalty, which penalizedSVM calls lambda2." min="0.0001" max="10"/>
            <param name="min_size" type="integer" value="10" label="Smallest gene set" help="Skip sets with fewer measured genes than this." min="1"/>
            <param name="max_size" type="integer" value="300" label="Largest gene set" help="Skip sets with more measured genes than this." min="1"/>
            <param name="seed" type="integer" value="1" label="Random seed" help="Seed of every random choice; the same seed gives the same result." min="0"/>
        </section>
        <param name="extras" type="select" label="Also keep" display="checkboxes" multiple="true">
            <option selected="true" value="further">Further results: the report's other tables, and any alternative signatures</option>
            <option value="pdf">Figures as PDF</option>
            <option value="summary">Summary as JSON, with the settings and the inputs' checksums</option>
        </param>
    </inputs>
    <outputs>
        <data name="summary_out" format="json" label="crosscheck: summary" from_work_dir="result/summary.json" hidden="false">
            <filter>extras and 'summary' in extras</filter>
        </data>
        <collection name="further_out" type="list" label="crosscheck: further results">
            <discover_datasets pattern="(?!(?:summary\.json|agreement\.tsv)$)(?P&lt;designation&gt;.+)\.tsv$" directory="result" format="tabular"/>
            <discover_datasets pattern="(?!(?:summary\.json|agreement\.tsv)$)(?P&lt;designation&gt;.+)\.json$" directory="result" format="json"/>
            <filter>extras and 'further' in extras</filter>
        </collection>
        <collection name="pdf_out" type="list" label="crosscheck: figures (PDF)">
            <discover_datasets pattern="(?P&lt;designation&gt;.+)\.pdf$" directory="result/figures" format="pdf"/>
            <filter>extras and 'pdf' in extras</filter>
        </collection>
        <collection name="figures_out" type="list" label="crosscheck: figures">
            <discover_datasets pattern="(?P&lt;designation&gt;.+)\.png$" directory="result/figures" format="png"/>
        </collection>
        <data name="agreement_out" format="tabular" label="crosscheck: agreement" from_work_dir="result/agreement.tsv" hidden="false"/>
        <data name="report_out" format="html" label="crosscheck: report" from_work_dir="result/report.html" hidden="false"/>
        <data name="verdict_out" format="txt" label="crosscheck: verdict" from_work_dir="result/verdict.txt" hidden="false"/>
    </outputs>
    <expand macro="pathsieve_crosscheck_tests"/>
    <help><![CDATA[
@CROSSCHECK_HELP@

**Results**

- **verdict**: the conclusion in plain words, and notes on your data.
- **report**: everything on one page; download it if Galaxy shows HTML as source.
- **agreement**: how closely pathsieve and R agree.

@RESULTS_HELP@
    ]]></help>
    <citations>
        <citation type="doi">10.1186/1471-2105-12-138</citation>
        <citation type="doi">10.1016/j.compbiomed.2016.08.004</citation>
    </citations>
</tool>
