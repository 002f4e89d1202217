<tool name="pathsieve compare" id="pathsieve_compare" version="@TOOL_VERSION@+galaxy@VERSION_SUFFIX@" profile="25.1">
    <!-- Written by `python -m galaxy_tools.generator`: edit that, not this. -->
    <description>compare methods and baselines on shared splits</description>
    <macros>
        <import>macros.xml</import>
        <import>help.xml</import>
        <import>tests.xml</import>
    </macros>
    <expand macro="requirements"/>
    <version_command><![CDATA[pathsieve --version]]></version_command>
    <command detect_errors="exit_code" use_shared_home="true"><![CDATA[
@HELPERS@
python3 '$__tool_directory__/in_form_words.py' '$__tool_directory__/pathsieve_compare.xml'
pathsieve compare --quiet --out result
--threads "\${GALAXY_SLOTS:-1}"
--expression "\$(link expression '$expression' '$file_name($expression)')"
#if str($study.source) in ['sheet']
    --samples "\$(link samples '$study.samples' '$file_name($study.samples)')"
    #if str($study.outcome.kind) in ['classes']
        #if $study.outcome.label
            --label=$quote($headings($study.samples, $study.outcome.label))
        #end if
        #if $study.outcome.positive.value
            --positive=$quote($study.outcome.positive.value)
        #end if
    #end if
    #if str($study.outcome.kind) in ['survival']
        #if $study.outcome.time
            --time=$quote($headings($study.samples, $study.outcome.time))
        #end if
        #if $study.outcome.event
            --event=$quote($headings($study.samples, $study.outcome.event))
        #end if
        #if $study.outcome.event_value.value
            --event-value=$quote($study.outcome.event_value.value)
        #end if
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
    #if str($study.outcome.kind) in ['classes']
        #if $study.outcome.label.value
            --label=$quote($study.outcome.label.value)
        #end if
        #if $study.outcome.positive.value
            --positive=$quote($study.outcome.positive.value)
        #end if
    #end if
    #if str($study.outcome.kind) in ['survival']
        #if $study.outcome.time.value
            --time=$quote($study.outcome.time.value)
        #end if
        #if $study.outcome.event.value
            --event=$quote($study.outcome.event.value)
        #end if
        #if $study.outcome.event_value.value
            --event-value=$quote($study.outcome.event_value.value)
        #end if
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
#if $methods
    --methods '$methods'
#end if
#if str($hold_out) != ''
    --hold-out $hold_out
#end if
#if str($top) != '10'
    --top $top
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
#if str($advanced.folds) != ''
    --folds $advanced.folds
#end if
#if str($advanced.repeats) != ''
    --repeats $advanced.repeats
#end if
#if str($advanced.trees) != '500'
    --trees $advanced.trees
#end if
#if str($advanced.solver) != 'exact'
    --solver '$advanced.solver'
#end if
#if str($advanced.min_size) != '10'
    --min-size $advanced.min_size
#end if
#if str($advanced.max_size) != '300'
    --max-size $advanced.max_size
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
                <conditional name="outcome">
                    <param name="kind" type="select" label="Outcome">
                        <option selected="true" value="classes">Classes, such as tumour and normal</option>
                        <option value="survival">Survival: time to an event</option>
                    </param>
                    <when value="classes">
                        <param name="label" type="data_column" optional="true" label="Class column" help="The groups to tell apart. May be left empty if only one column could hold them." data_ref="samples" use_header_names="true"/>
                        <param name="positive" type="text" optional="true" label="Positive class" help="Type it as it stands in the class column, such as BCR/ABL. A high score will mean this class. If empty, the report says which was taken."/>
                    </when>
                    <when value="survival">
                        <param name="time" type="data_column" optional="false" label="Follow-up time column" help="Time to the event, or to the end of follow-up, in any one unit." data_ref="samples" use_header_names="true"/>
                        <param name="event" type="data_column" optional="false" label="Event column" help="Whether the event, such as relapse or death, was observed." data_ref="samples" use_header_names="true"/>
                        <param name="event_value" type="text" optional="true" label="Value that marks an event" help="Needed only if the column is not plainly 1/0, yes/no or dead/alive."/>
                    </when>
                </conditional>
                <section name="design" title="Study design: repeated patients, batches, covariates">
                    <param name="group" type="data_column" optional="true" label="Patient column" help="If some patients gave several samples. A column named 'patient' is used without asking." data_ref="samples" use_header_names="true"/>
                    <param name="batch" type="data_column" optional="true" label="Batch column" help="Column that names the batch, such as the run or the hospital." data_ref="samples" use_header_names="true"/>
                    <param name="covariates" type="data_column" optional="true" label="Covariate columns" help="Columns to adjust for, such as age." data_ref="samples" use_header_names="true" multiple="true"/>
                </section>
            </when>
            <when value="named">
                <param name="samples" type="data" optional="true" label="Sample file" help="Leave empty if the expression file describes its samples, as h5ad, GEO and GCT 1.3 can." format="tabular,tsv,csv,txt,xlsx"/>
                <conditional name="outcome">
                    <param name="kind" type="select" label="Outcome">
                        <option selected="true" value="classes">Classes, such as tumour and normal</option>
                        <option value="survival">Survival: time to an event</option>
                    </param>
                    <when value="classes">
                        <param name="label" type="text" optional="true" label="Class column" help="The groups to tell apart. May be left empty if only one column could hold them. Type the column's heading."/>
                        <param name="positive" type="text" optional="true" label="Positive class" help="Type it as it stands in the class column, such as BCR/ABL. A high score will mean this class. If empty, the report says which was taken."/>
                    </when>
                    <when value="survival">
                        <param name="time" type="text" optional="false" label="Follow-up time column" help="Time to the event, or to the end of follow-up, in any one unit. Type the column's heading.">
                            <validator type="empty_field"/>
                        </param>
                        <param name="event" type="text" optional="false" label="Event column" help="Whether the event, such as relapse or death, was observed. Type the column's heading.">
                            <validator type="empty_field"/>
                        </param>
                        <param name="event_value" type="text" optional="true" label="Value that marks an event" help="Needed only if the column is not plainly 1/0, yes/no or dead/alive."/>
                    </when>
                </conditional>
                <section name="design" title="Study design: repeated patients, batches, covariates">
                    <param name="group" type="text" optional="true" label="Patient column" help="If some patients gave several samples. A column named 'patient' is used without asking. Type the column's heading."/>
                    <param name="batch" type="text" optional="true" label="Batch column" help="Column that names the batch, such as the run or the hospital. Type the column's heading."/>
                    <param name="covariates" type="text" optional="true" label="Covariate columns" help="Columns to adjust for, such as age. Separate them with commas."/>
                </section>
            </when>
        </conditional>
        <conditional name="gene_sets_from">
            <param name="source" type="select" label="Gene sets">
                <option selected="true" value="none">None</option>
                <option value="history">A file in my history</option>
                <option value="bundled">Built in: human Gene Ontology biological processes</option>
            </param>
            <when value="none"/>
            <when value="history">
                <param name="gene_sets" type="data" label="Gene sets: file" help="A GMT or GMX file, or a table of two columns: set and gene." format="tabular,tsv,csv,txt,xlsx"/>
                <param name="more" type="data" optional="true" label="Gene sets: further files, to pool with the first" format="tabular,tsv,csv,txt,xlsx" multiple="true"/>
            </when>
            <when value="bundled"/>
        </conditional>
        <param name="methods" type="select" optional="true" label="Methods" help="The others are tested against the first. If empty: pathsieve's own and the usual baselines." multiple="true">
            <option value="l1-path">l1-path – L1 SVM averaged along its path: the steadiest and fastest</option>
            <option value="gsvm-scad">gsvm-scad – SCAD SVM tuned by GACV (Chan 2016's baseline)</option>
            <option value="wgsvm-scad">wgsvm-scad – SCAD SVM on genes weighted by their t statistic (Chan 2016)</option>
            <option value="gsvm-scad-bgacv">gsvm-scad-bgacv – SCAD SVM tuned by BGACV, which selects fewer genes (Misman 2011)</option>
            <option value="wssvm">wssvm – L1 SVM with Wilcoxon penalty weights (Kahya 2017)</option>
            <option value="l1-svm">l1-svm – L1 SVM tuned for each pathway</option>
            <option value="svm-scad">svm-scad – SCAD SVM with one penalty for all pathways</option>
            <option value="elastic-scad">elastic-scad – SCAD with a ridge term, which keeps correlated genes together</option>
            <option value="cox-path">cox-path – a sparse Cox model for each pathway; for survival</option>
            <option value="rough-set">rough-set – the gene panel of pathsieve genes</option>
            <option value="genetic">genetic – the prognostic signature of pathsieve survival</option>
            <option value="lasso">lasso – logistic or Cox lasso on all genes</option>
            <option value="elastic-net">elastic-net – logistic or Cox elastic net on all genes</option>
            <option value="pam">pam – nearest shrunken centroids</option>
            <option value="clanc">clanc – nearest centroids on a few genes for each class</option>
            <option value="random-forest">random-forest – random forest on all genes</option>
            <option value="svm">svm – linear SVM with C = 1 on all genes</option>
            <option value="lda">lda – linear discriminant analysis on all genes</option>
            <option value="1-nn">1-nn – nearest neighbour on all genes</option>
            <option value="3-nn">3-nn – three nearest neighbours on all genes</option>
            <option value="neural-network">neural-network – network of three hidden units on all genes</option>
            <option value="pathway-rf">pathway-rf – random forest for each pathway; slow</option>
            <option value="pathway-svm">pathway-svm – linear SVM with C = 1 for each pathway; slow</option>
            <option value="pathway-lda">pathway-lda – linear discriminant analysis for each pathway; slow</option>
            <option value="pathway-1-nn">pathway-1-nn – nearest neighbour for each pathway; slow</option>
            <option value="pathway-3-nn">pathway-3-nn – three nearest neighbours for each pathway; slow</option>
            <option value="pathway-neural-network">pathway-neural-network – network of three hidden units for each pathway; slow</option>
            <option value="covariates">covariates – the covariates alone, without genes</option>
        </param>
        <param name="hold_out" type="float" value="" optional="true" label="Share to hold out" help="Hold out this share of the patients again and again, instead of using folds." min="0.05" max="0.5"/>
        <param name="top" type="integer" value="10" label="Leading pathways to average" help="How many leading pathways to average, for the figure that the papers report." min="1" max="100"/>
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
            <param name="folds" type="integer" value="" optional="true" label="Folds" help="Cross-validation folds. If empty: 5; as published, 10." min="2" max="50"/>
            <param name="repeats" type="integer" value="" optional="true" label="Repeats" help="Runs with fresh splits. If empty: 3; as published, 10; with “Share to hold out”, 20." min="1" max="1000"/>
            <param name="trees" type="integer" value="500" label="Trees" help="Trees in each random forest." min="20" max="10000"/>
            <param name="solver" type="select" label="Solver" help="Optimiser of the SCAD methods.">
                <option selected="true" value="exact">exact – fast and exact</option>
                <option value="lqa">lqa – penalizedSVM's slow approximation, to reproduce it</option>
            </param>
            <param name="min_size" type="integer" value="10" label="Smallest gene set" help="Skip sets with fewer measured genes than this." min="1"/>
            <param name="max_size" type="integer" value="300" label="Largest gene set" help="Skip sets with more measured genes than this." min="1"/>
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
        <data name="summary_out" format="json" label="compare: summary" from_work_dir="result/summary.json" hidden="false">
            <filter>extras and 'summary' in extras</filter>
        </data>
        <collection name="further_out" type="list" label="compare: further results">
            <discover_datasets pattern="(?!(?:summary\.json|methods\.tsv)$)(?P&lt;designation&gt;.+)\.tsv$" directory="result" format="tabular"/>
            <discover_datasets pattern="(?!(?:summary\.json|methods\.tsv)$)(?P&lt;designation&gt;.+)\.json$" directory="result" format="json"/>
            <filter>extras and 'further' in extras</filter>
        </collection>
        <collection name="pdf_out" type="list" label="compare: figures (PDF)">
            <discover_datasets pattern="(?P&lt;designation&gt;.+)\.pdf$" directory="result/figures" format="pdf"/>
            <filter>extras and 'pdf' in extras</filter>
        </collection>
        <collection name="figures_out" type="list" label="compare: figures">
            <discover_datasets pattern="(?P&lt;designation&gt;.+)\.png$" directory="result/figures" format="png"/>
        </collection>
        <data name="methods_out" format="tabular" label="compare: methods" from_work_dir="result/methods.tsv" hidden="false"/>
        <data name="report_out" format="html" label="compare: report" from_work_dir="result/report.html" hidden="false"/>
        <data name="verdict_out" format="txt" label="compare: verdict" from_work_dir="result/verdict.txt" hidden="false"/>
    </outputs>
    <expand macro="pathsieve_compare_tests"/>
    <help><![CDATA[
@COMPARE_HELP@

**Results**

- **verdict**: the conclusion in plain words, and notes on your data.
- **report**: everything on one page; download it if Galaxy shows HTML as source.
- **methods**: each method's performance on the shared splits.

@RESULTS_HELP@
    ]]></help>
    <citations>
        <citation type="doi">10.1016/j.compbiomed.2016.08.004</citation>
        <citation type="doi">10.6026/97320630007169</citation>
        <citation type="doi">10.5923/j.ajcam.20170704.01</citation>
        <citation type="doi">10.1155/2010/726413</citation>
        <citation type="doi">10.1186/s12859-015-0463-x</citation>
    </citations>
</tool>
