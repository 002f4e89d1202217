<tool name="pathsieve survival" id="pathsieve_survival" version="@TOOL_VERSION@+galaxy@VERSION_SUFFIX@" profile="25.1">
    <!-- Written by `python -m galaxy_tools.generator`: edit that, not this. -->
    <description>search for a short prognostic signature</description>
    <macros>
        <import>macros.xml</import>
        <import>help.xml</import>
        <import>tests.xml</import>
    </macros>
    <expand macro="requirements"/>
    <version_command><![CDATA[pathsieve --version]]></version_command>
    <command detect_errors="exit_code" use_shared_home="true"><![CDATA[
@HELPERS@
python3 '$__tool_directory__/in_form_words.py' '$__tool_directory__/pathsieve_survival.xml'
pathsieve survival --quiet --out result
--threads "\${GALAXY_SLOTS:-1}"
--expression "\$(link expression '$expression' '$file_name($expression)')"
#if str($study.source) in ['sheet']
    --samples "\$(link samples '$study.samples' '$file_name($study.samples)')"
    #if $study.time
        --time=$quote($headings($study.samples, $study.time))
    #end if
    #if $study.event
        --event=$quote($headings($study.samples, $study.event))
    #end if
    #if $study.event_value.value
        --event-value=$quote($study.event_value.value)
    #end if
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
    #if $study.design.clinical
        --clinical=$quote($headings($study.samples, $study.design.clinical))
    #end if
#end if
#if str($study.source) in ['named']
    #if $study.samples
        --samples "\$(link samples '$study.samples' '$file_name($study.samples)')"
    #end if
    #if $study.time.value
        --time=$quote($study.time.value)
    #end if
    #if $study.event.value
        --event=$quote($study.event.value)
    #end if
    #if $study.event_value.value
        --event-value=$quote($study.event_value.value)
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
    #if $study.design.clinical.value
        --clinical=$quote($study.design.clinical.value)
    #end if
#end if
#if $candidates
    --candidates "\$(link candidates '$candidates' '$file_name($candidates)')"
#end if
#if str($horizon) != ''
    --horizon $horizon
#end if
#if str($preset) != 'default'
    --preset '$preset'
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
#if $advanced.test.value
    --test=$quote($advanced.test.value)
#end if
#if $advanced.fitness
    --fitness '$advanced.fitness'
#end if
#if $advanced.model
    --model '$advanced.model'
#end if
#if str($advanced.weight) != '0.8'
    --weight $advanced.weight
#end if
#if $advanced.compare_weights.value
    --compare-weights=$quote($advanced.compare_weights.value)
#end if
$advanced.smote
#if str($advanced.pool) != ''
    --pool $advanced.pool
#end if
#if str($advanced.runs) != ''
    --runs $advanced.runs
#end if
#if str($advanced.population) != ''
    --population $advanced.population
#end if
#if str($advanced.generations) != ''
    --generations $advanced.generations
#end if
#if str($advanced.min_genes) != ''
    --min-genes $advanced.min_genes
#end if
#if str($advanced.max_genes) != ''
    --max-genes $advanced.max_genes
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
                <param name="time" type="data_column" optional="false" label="Follow-up time column" help="Time to the event, or to the end of follow-up, in any one unit." data_ref="samples" use_header_names="true"/>
                <param name="event" type="data_column" optional="false" label="Event column" help="Whether the event, such as relapse or death, was observed." data_ref="samples" use_header_names="true"/>
                <param name="event_value" type="text" optional="true" label="Value that marks an event" help="Needed only if the column is not plainly 1/0, yes/no or dead/alive."/>
                <param name="label" type="data_column" optional="true" label="Class column" help="Optional: a good and a poor outcome, if you have such classes beside the times." data_ref="samples" use_header_names="true"/>
                <param name="positive" type="text" optional="true" label="Positive class" help="The class of the poor outcome, typed as it stands in the class column."/>
                <section name="design" title="Study design: repeated patients, batches, covariates">
                    <param name="group" type="data_column" optional="true" label="Patient column" help="If some patients gave several samples. A column named 'patient' is used without asking." data_ref="samples" use_header_names="true"/>
                    <param name="batch" type="data_column" optional="true" label="Batch column" help="Column that names the batch, such as the run or the hospital." data_ref="samples" use_header_names="true"/>
                    <param name="covariates" type="data_column" optional="true" label="Covariate columns" help="Columns to adjust for, such as age." data_ref="samples" use_header_names="true" multiple="true"/>
                    <param name="clinical" type="data_column" optional="true" label="Columns for the clinical table" help="Columns of the clinical table. If empty: all that suit it." data_ref="samples" use_header_names="true" multiple="true"/>
                </section>
            </when>
            <when value="named">
                <param name="samples" type="data" optional="true" label="Sample file" help="Leave empty if the expression file describes its samples, as h5ad, GEO and GCT 1.3 can." format="tabular,tsv,csv,txt,xlsx"/>
                <param name="time" type="text" optional="false" label="Follow-up time column" help="Time to the event, or to the end of follow-up, in any one unit. Type the column's heading.">
                    <validator type="empty_field"/>
                </param>
                <param name="event" type="text" optional="false" label="Event column" help="Whether the event, such as relapse or death, was observed. Type the column's heading.">
                    <validator type="empty_field"/>
                </param>
                <param name="event_value" type="text" optional="true" label="Value that marks an event" help="Needed only if the column is not plainly 1/0, yes/no or dead/alive."/>
                <param name="label" type="text" optional="true" label="Class column" help="Optional: a good and a poor outcome, if you have such classes beside the times. Type the column's heading."/>
                <param name="positive" type="text" optional="true" label="Positive class" help="The class of the poor outcome, typed as it stands in the class column."/>
                <section name="design" title="Study design: repeated patients, batches, covariates">
                    <param name="group" type="text" optional="true" label="Patient column" help="If some patients gave several samples. A column named 'patient' is used without asking. Type the column's heading."/>
                    <param name="batch" type="text" optional="true" label="Batch column" help="Column that names the batch, such as the run or the hospital. Type the column's heading."/>
                    <param name="covariates" type="text" optional="true" label="Covariate columns" help="Columns to adjust for, such as age. Separate them with commas."/>
                    <param name="clinical" type="text" optional="true" label="Columns for the clinical table" help="Columns of the clinical table. If empty: all that suit it. Separate them with commas."/>
                </section>
            </when>
        </conditional>
        <param name="candidates" type="data" optional="true" label="Candidate genes" help="Search among these genes only." format="tabular,tsv,csv,txt,xlsx,json"/>
        <param name="horizon" type="float" value="" optional="true" label="Time that divides poor from good outcomes" help="Optional, in the unit of the follow-up times. An event by this time is a poor outcome; follow-up beyond it, a good one." min="0"/>
        <param name="preset" type="select" label="Kind of search" help="The search's settings.">
            <option selected="true" value="default">default – a consensus of short runs: quick enough for a permutation test</option>
            <option value="paper">paper – Huang 2015 in full: far slower, and its training figures flatter</option>
        </param>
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
            <param name="permutations" type="integer" value="" optional="true" label="Permutations" help="Reruns on shuffled outcomes; 0 skips the test. If empty: 99; for the paper's search: 0." min="0" max="100000"/>
            <param name="folds" type="integer" value="5" label="Folds" help="Cross-validation folds." min="2" max="50"/>
            <param name="repeats" type="integer" value="" optional="true" label="Repeats" help="Repeats of the cross-validation. If empty: 3; for the paper's search: 1." min="1" max="100"/>
            <param name="test" type="text" optional="true" label="Test samples" help="A heading and a value, such as cohort=test. These samples are set aside, and every model is scored on them once."/>
            <param name="fitness" type="select" optional="true" label="Fitness" help="What the search maximises. If empty: score; for the paper's search, given a class: svm.">
                <option value="score">score – how well few genes reproduce a risk score estimated from all genes</option>
                <option value="svm">svm – leave-one-out SVM accuracy and the area between Kaplan-Meier curves; needs a class</option>
            </param>
            <param name="model" type="select" optional="true" label="Model" help="What becomes the signature. If empty: consensus; for the paper's search: ensemble.">
                <option value="consensus">consensus – the genes that most runs chose, in a Cox model</option>
                <option value="fittest">fittest – the best solution of any run</option>
                <option value="robust">robust – the solution whose genes recur most in other runs</option>
                <option value="selection">selection – backward selection from the most frequent genes</option>
                <option value="ensemble">ensemble – 30 SVMs that vote, each on five genes from backward selection; needs a class</option>
            </param>
            <param name="weight" type="float" value="0.8" label="Weight of the class" help="Share of the fitness that comes from the class, not the times." min="0" max="1"/>
            <param name="compare_weights" type="text" optional="true" label="Other weights to compare" help="Also cross-validate these values of “Advanced options › Weight of the class”. If empty, given a class: 1,0.8,0.5,0.2. Separate them with commas."/>
            <param name="smote" type="boolean" label="Oversample with SMOTE" help="Balance the classes of each SVM's training set with SMOTE." checked="false" truevalue="--smote" falsevalue=""/>
            <param name="pool" type="integer" value="" optional="true" label="Genes to search" help="Genes that pass the filter and are searched. If empty: 50; for the paper's search: 474." min="1" max="5000"/>
            <param name="runs" type="integer" value="" optional="true" label="Runs" help="Independent runs. If empty: 10; for the paper's search: 30." min="1" max="1000"/>
            <param name="population" type="integer" value="" optional="true" label="Population" help="Individuals in a run. If empty: 20; for the paper's search: 60." min="4" max="1000"/>
            <param name="generations" type="integer" value="" optional="true" label="Generations" help="Generations for each number of genes. If empty: 5; for the paper's search: 60." min="1" max="1000"/>
            <param name="min_genes" type="integer" value="" optional="true" label="Minimum number of genes" help="Fewest genes in a solution or consensus. If empty: 1; for the paper's search: 10." min="1" max="100"/>
            <param name="max_genes" type="integer" value="" optional="true" label="Maximum number of genes" help="Most genes in a solution or signature. If empty: 15; for the paper's search: 30." min="1" max="100"/>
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
        <data name="summary_out" format="json" label="survival: summary" from_work_dir="result/summary.json" hidden="false">
            <filter>extras and 'summary' in extras</filter>
        </data>
        <collection name="further_out" type="list" label="survival: further results">
            <discover_datasets pattern="(?!(?:summary\.json|genes\.tsv|predictions\.tsv|signature\.json)$)(?P&lt;designation&gt;.+)\.tsv$" directory="result" format="tabular"/>
            <discover_datasets pattern="(?!(?:summary\.json|genes\.tsv|predictions\.tsv|signature\.json)$)(?P&lt;designation&gt;.+)\.json$" directory="result" format="json"/>
            <filter>extras and 'further' in extras</filter>
        </collection>
        <collection name="pdf_out" type="list" label="survival: figures (PDF)">
            <discover_datasets pattern="(?P&lt;designation&gt;.+)\.pdf$" directory="result/figures" format="pdf"/>
            <filter>extras and 'pdf' in extras</filter>
        </collection>
        <collection name="figures_out" type="list" label="survival: figures">
            <discover_datasets pattern="(?P&lt;designation&gt;.+)\.png$" directory="result/figures" format="png"/>
        </collection>
        <data name="signature_out" format="json" label="survival: signature" from_work_dir="result/signature.json" hidden="false"/>
        <data name="predictions_out" format="tabular" label="survival: predictions" from_work_dir="result/predictions.tsv" hidden="false"/>
        <data name="genes_out" format="tabular" label="survival: genes" from_work_dir="result/genes.tsv" hidden="false"/>
        <data name="report_out" format="html" label="survival: report" from_work_dir="result/report.html" hidden="false"/>
        <data name="verdict_out" format="txt" label="survival: verdict" from_work_dir="result/verdict.txt" hidden="false"/>
    </outputs>
    <expand macro="pathsieve_survival_tests"/>
    <help><![CDATA[
@SURVIVAL_HELP@

**Results**

- **verdict**: the conclusion in plain words, and notes on your data.
- **report**: everything on one page; download it if Galaxy shows HTML as source.
- **genes**: the genes, with their direction and how often each was selected.
- **predictions**: each sample's score, from models that had not seen it.
- **signature**: the model, for *pathsieve predict* and *annotate*.

@RESULTS_HELP@
    ]]></help>
    <citations>
        <citation type="doi">10.1186/s12859-015-0463-x</citation>
    </citations>
</tool>
