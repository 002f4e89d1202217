<tool name="pathsieve simulate" id="pathsieve_simulate" version="@TOOL_VERSION@+galaxy@VERSION_SUFFIX@" profile="25.1">
    <!-- Written by `python -m galaxy_tools.generator`: edit that, not this. -->
    <description>make a study with planted signal</description>
    <macros>
        <import>macros.xml</import>
        <import>help.xml</import>
        <import>tests.xml</import>
    </macros>
    <expand macro="requirements"/>
    <version_command><![CDATA[pathsieve --version]]></version_command>
    <command detect_errors="exit_code" use_shared_home="true"><![CDATA[
@HELPERS@
python3 '$__tool_directory__/in_form_words.py' '$__tool_directory__/pathsieve_simulate.xml'
pathsieve simulate --quiet --out result
--threads "\${GALAXY_SLOTS:-1}"
#if str($n_samples) != '80'
    --n-samples $n_samples
#end if
#if str($n_genes) != '2000'
    --n-genes $n_genes
#end if
#if str($n_sets) != '100'
    --n-sets $n_sets
#end if
#if str($by_signal.signal) != 'sparse'
    --signal '$by_signal.signal'
#end if
#if str($by_signal.signal) in ['sparse']
    #if str($by_signal.planted) != '3'
        --planted $by_signal.planted
    #end if
    #if str($by_signal.planted_genes) != '3'
        --planted-genes $by_signal.planted_genes
    #end if
#end if
#if str($by_signal.signal) in ['diffuse', 'correlated']
    #if str($by_signal.planted) != '3'
        --planted $by_signal.planted
    #end if
#end if
#if str($by_signal.signal) in ['genes']
    #if str($by_signal.planted_genes) != '3'
        --planted-genes $by_signal.planted_genes
    #end if
#end if
#if str($by_outcome.outcome) != 'classes'
    --outcome '$by_outcome.outcome'
#end if
#if str($by_outcome.outcome) in ['classes']
    #if str($by_outcome.n_classes) != '2'
        --n-classes $by_outcome.n_classes
    #end if
    $by_outcome.paired
#end if
#if str($by_outcome.outcome) in ['survival']
    #if str($by_outcome.censoring) != '0.4'
        --censoring $by_outcome.censoring
    #end if
#end if
#if str($effect) != ''
    --effect $effect
#end if
#if str($advanced.set_size) != '20'
    --set-size $advanced.set_size
#end if
#if str($advanced.samples_per_patient) != '1'
    --samples-per-patient $advanced.samples_per_patient
#end if
#if str($advanced.batch_bias) != ''
    --batch-bias $advanced.batch_bias
#end if
#if str($advanced.covariate_effect) != ''
    --covariate-effect $advanced.covariate_effect
#end if
#if str($advanced.experiment) != 'study'
    --experiment '$advanced.experiment'
#end if
#if str($advanced.runs) != '10'
    --runs $advanced.runs
#end if
#if str($advanced.seed) != '1'
    --seed $advanced.seed
#end if
    ]]></command>
    <inputs>
        <param name="n_samples" type="integer" value="80" label="Number of samples" help="Samples in all classes together." min="8" max="20000"/>
        <param name="n_genes" type="integer" value="2000" label="Number of genes" help="Genes measured in each sample." min="10" max="100000"/>
        <param name="n_sets" type="integer" value="100" label="Number of gene sets" help="Gene sets, planted or not." min="1" max="20000"/>
        <conditional name="by_signal">
            <param name="signal" type="select" label="Signal" help="How the outcome shows in the expression values.">
                <option selected="true" value="sparse">sparse – a few genes of each planted pathway shift</option>
                <option value="diffuse">diffuse – every gene of each planted pathway shifts a little</option>
                <option value="correlated">correlated – the genes of every pathway move together, and planted pathways shift as one</option>
                <option value="genes">genes – single genes shift, outside any pathway</option>
                <option value="none">none – nothing depends on the outcome</option>
            </param>
            <when value="sparse">
                <param name="planted" type="integer" value="3" label="Planted pathways" help="Gene sets that carry signal. They mark the classes in turn." min="1" max="1000"/>
                <param name="planted_genes" type="integer" value="3" label="Planted genes" help="Genes that shift in each planted pathway or, with single genes, for each class." min="1" max="500"/>
            </when>
            <when value="diffuse">
                <param name="planted" type="integer" value="3" label="Planted pathways" help="Gene sets that carry signal. They mark the classes in turn." min="1" max="1000"/>
            </when>
            <when value="correlated">
                <param name="planted" type="integer" value="3" label="Planted pathways" help="Gene sets that carry signal. They mark the classes in turn." min="1" max="1000"/>
            </when>
            <when value="genes">
                <param name="planted_genes" type="integer" value="3" label="Planted genes" help="Genes that shift in each planted pathway or, with single genes, for each class." min="1" max="500"/>
            </when>
            <when value="none"/>
        </conditional>
        <conditional name="by_outcome">
            <param name="outcome" type="select" label="Outcome" help="What the signal predicts.">
                <option selected="true" value="classes">classes – two or more groups, in the column 'class'</option>
                <option value="survival">survival – time to an event, in the columns 'time' and 'event'</option>
            </param>
            <when value="classes">
                <param name="n_classes" type="integer" value="2" label="Number of classes" help="Classes, of equal size." min="2" max="20"/>
                <param name="paired" type="boolean" label="Paired samples" help="Take one sample of each class from every patient; adds column 'patient'." checked="false" truevalue="--paired" falsevalue=""/>
            </when>
            <when value="survival">
                <param name="censoring" type="float" value="0.4" label="Censoring" help="Share of patients without an event." min="0" max="0.95"/>
            </when>
        </conditional>
        <param name="effect" type="float" value="" optional="true" label="Effect size" help="Shift of a planted gene, in standard deviations. If empty, by signal: sparse 1.2, diffuse 0.4, correlated 1.0, genes 1.5." min="0" max="20"/>
        <section name="advanced" title="Advanced options">
            <param name="set_size" type="integer" value="20" label="Size of each gene set" help="Genes in each set." min="1" max="500"/>
            <param name="samples_per_patient" type="integer" value="1" label="Samples per patient" help="Similar samples from each patient; adds column 'patient'." min="1" max="50"/>
            <param name="batch_bias" type="float" value="" optional="true" label="Batch bias" help="Add column 'batch', which shifts every gene and agrees with the outcome for this share of samples." min="0.5" max="1"/>
            <param name="covariate_effect" type="float" value="" optional="true" label="Covariate effect" help="Add column 'age', which drives decoy pathways and shifts with the outcome by this many deviations." min="0" max="20"/>
            <param name="experiment" type="select" label="Experiment" help="What to make.">
                <option selected="true" value="study">study – one data set, with its truth</option>
                <option value="gacv-bgacv">gacv-bgacv – Misman 2011's comparison of two tuning criteria by group size</option>
            </param>
            <param name="runs" type="integer" value="10" label="Runs" help="Runs of gacv-bgacv at each group size." min="2" max="1000"/>
            <param name="seed" type="integer" value="1" label="Random seed" help="Seed of every random choice; the same seed gives the same result." min="0"/>
        </section>
        <param name="extras" type="select" label="Also keep" display="checkboxes" multiple="true">
            <option selected="true" value="further">Further results: the report's other tables, and any alternative signatures</option>
            <option value="pdf">Figures as PDF</option>
            <option value="summary">Summary as JSON, with the settings and the inputs' checksums</option>
        </param>
    </inputs>
    <outputs>
        <data name="summary_out" format="json" label="simulate: summary" from_work_dir="result/summary.json" hidden="false">
            <filter>extras and 'summary' in extras</filter>
        </data>
        <collection name="further_out" type="list" label="simulate: further results">
            <discover_datasets pattern="(?!(?:summary\.json|expression\.tsv|samples\.tsv|gene_sets\.gmt|truth_pathways\.tsv|truth_genes\.tsv)$)(?P&lt;designation&gt;.+)\.tsv$" directory="result" format="tabular"/>
            <discover_datasets pattern="(?!(?:summary\.json|expression\.tsv|samples\.tsv|gene_sets\.gmt|truth_pathways\.tsv|truth_genes\.tsv)$)(?P&lt;designation&gt;.+)\.json$" directory="result" format="json"/>
            <filter>extras and 'further' in extras</filter>
            <filter>not advanced['experiment'] == 'study'</filter>
        </collection>
        <collection name="pdf_out" type="list" label="simulate: figures (PDF)">
            <discover_datasets pattern="(?P&lt;designation&gt;.+)\.pdf$" directory="result/figures" format="pdf"/>
            <filter>extras and 'pdf' in extras</filter>
            <filter>not advanced['experiment'] == 'study'</filter>
        </collection>
        <collection name="figures_out" type="list" label="simulate: figures">
            <discover_datasets pattern="(?P&lt;designation&gt;.+)\.png$" directory="result/figures" format="png"/>
            <filter>not advanced['experiment'] == 'study'</filter>
        </collection>
        <data name="truth_genes_out" format="tabular" label="simulate: true genes" from_work_dir="result/truth_genes.tsv" hidden="false">
            <filter>advanced['experiment'] == 'study'</filter>
        </data>
        <data name="truth_pathways_out" format="tabular" label="simulate: true pathways" from_work_dir="result/truth_pathways.tsv" hidden="false">
            <filter>advanced['experiment'] == 'study'</filter>
        </data>
        <data name="gene_sets_out" format="tabular" label="simulate: gene sets" from_work_dir="result/gene_sets.gmt" hidden="false">
            <filter>advanced['experiment'] == 'study'</filter>
        </data>
        <data name="samples_out" format="tabular" label="simulate: samples" from_work_dir="result/samples.tsv" hidden="false">
            <filter>advanced['experiment'] == 'study'</filter>
        </data>
        <data name="expression_out" format="tabular" label="simulate: expression" from_work_dir="result/expression.tsv" hidden="false">
            <filter>advanced['experiment'] == 'study'</filter>
        </data>
        <data name="report_out" format="html" label="simulate: report" from_work_dir="result/report.html" hidden="false"/>
        <data name="verdict_out" format="txt" label="simulate: verdict" from_work_dir="result/verdict.txt" hidden="false"/>
    </outputs>
    <expand macro="pathsieve_simulate_tests"/>
    <help><![CDATA[
@SIMULATE_HELP@

**Results**

- **verdict**: the conclusion in plain words, and notes on your data.
- **report**: everything on one page; download it if Galaxy shows HTML as source.
- **expression**: the expression matrix.
- **samples**: the sample sheet.
- **gene sets**: the gene sets, as GMT.
- **true pathways**: which pathways were planted.
- **true genes**: which genes were planted.

@RESULTS_HELP@
    ]]></help>
    <citations>
        <citation type="doi">10.6026/97320630007169</citation>
    </citations>
</tool>
