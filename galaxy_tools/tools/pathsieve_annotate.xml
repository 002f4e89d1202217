<tool name="pathsieve annotate" id="pathsieve_annotate" version="@TOOL_VERSION@+galaxy@VERSION_SUFFIX@" profile="25.1">
    <!-- Written by `python -m galaxy_tools.generator`: edit that, not this. -->
    <description>look up a gene list in pathways and networks</description>
    <macros>
        <import>macros.xml</import>
        <import>help.xml</import>
        <import>tests.xml</import>
    </macros>
    <expand macro="requirements"/>
    <version_command><![CDATA[pathsieve --version]]></version_command>
    <command detect_errors="exit_code" use_shared_home="true"><![CDATA[
@HELPERS@
python3 '$__tool_directory__/in_form_words.py' '$__tool_directory__/pathsieve_annotate.xml'
pathsieve annotate --quiet --out result
--genes "\$(link genes '$genes' '$file_name($genes)')"
#if str($top) != ''
    --top $top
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
#if $known_genes
    --known-genes "\$(link known_genes '$known_genes' '$file_name($known_genes)')"
#end if
#if str($chip_from.source) in ['history']
    --chip "\$(link chip '$chip_from.chip' '$file_name($chip_from.chip)')"
#end if
#if str($chip_from.source) == 'bundled'
    --chip human
#end if
#if $measured.background
    --background "\$(link background '$measured.background' '$file_name($measured.background)')"
#end if
#if $interactions.network
    --network "\$(link network '$interactions.network' '$file_name($interactions.network)')"
#end if
#if $interactions.network_names
    --network-names "\$(link network_names '$interactions.network_names' '$file_name($interactions.network_names)')"
#end if
#if str($interactions.min_score) != '0.4'
    --min-score $interactions.min_score
#end if
#if str($interactions.organism) != ''
    --organism $interactions.organism
#end if
#if str($advanced.min_size) != '5'
    --min-size $advanced.min_size
#end if
#if str($advanced.max_size) != '500'
    --max-size $advanced.max_size
#end if
    ]]></command>
    <inputs>
        <param name="genes" type="data" label="Gene list" help="A list, a table with a gene column, or a signature." format="tabular,tsv,csv,txt,xlsx,json"/>
        <param name="top" type="integer" value="" optional="true" label="Leading genes to use" help="If empty: the whole list." min="1" max="100000"/>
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
        <param name="known_genes" type="data" optional="true" label="Known genes" help="Genes already linked to the disease, such as cancer genes." format="tabular,tsv,csv,txt,xlsx,json"/>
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
        <section name="measured" title="Background" expanded="true">
            <param name="background" type="data" optional="true" label="Measured genes" help="Your expression matrix, or a list of its genes. Over-representation is judged against these." format="tabular,tsv,csv,txt,xlsx,h5ad"/>
        </section>
        <section name="interactions" title="Interaction network">
            <param name="network" type="data" optional="true" label="Interactions" help="Interactions: a STRING or BioGRID download, or two columns of genes." format="tabular,tsv,csv,txt,xlsx"/>
            <param name="network_names" type="data" optional="true" label="STRING protein names" help="STRING's protein.info file, for a protein.links download." format="tabular,tsv,csv,txt,xlsx"/>
            <param name="min_score" type="float" value="0.4" label="Minimum STRING score" help="Least combined score of a STRING interaction." min="0" max="1"/>
            <param name="organism" type="integer" value="" optional="true" label="Organism" help="NCBI taxon to keep from a BioGRID download. If empty: the commonest." min="1"/>
        </section>
        <section name="advanced" title="Advanced options">
            <param name="min_size" type="integer" value="5" label="Smallest gene set" help="Do not test sets with fewer measured genes." min="1"/>
            <param name="max_size" type="integer" value="500" label="Largest gene set" help="Do not test sets with more measured genes." min="1"/>
        </section>
        <param name="extras" type="select" label="Also keep" display="checkboxes" multiple="true">
            <option selected="true" value="further">Further results: the report's other tables, and any alternative signatures</option>
            <option value="pdf">Figures as PDF</option>
            <option value="summary">Summary as JSON, with the settings and the inputs' checksums</option>
        </param>
    </inputs>
    <outputs>
        <data name="summary_out" format="json" label="annotate: summary" from_work_dir="result/summary.json" hidden="false">
            <filter>extras and 'summary' in extras</filter>
        </data>
        <collection name="further_out" type="list" label="annotate: further results">
            <discover_datasets pattern="(?!(?:summary\.json|genes\.tsv)$)(?P&lt;designation&gt;.+)\.tsv$" directory="result" format="tabular"/>
            <discover_datasets pattern="(?!(?:summary\.json|genes\.tsv)$)(?P&lt;designation&gt;.+)\.json$" directory="result" format="json"/>
            <filter>extras and 'further' in extras</filter>
        </collection>
        <collection name="pdf_out" type="list" label="annotate: figures (PDF)">
            <discover_datasets pattern="(?P&lt;designation&gt;.+)\.pdf$" directory="result/figures" format="pdf"/>
            <filter>extras and 'pdf' in extras</filter>
        </collection>
        <collection name="figures_out" type="list" label="annotate: figures">
            <discover_datasets pattern="(?P&lt;designation&gt;.+)\.png$" directory="result/figures" format="png"/>
        </collection>
        <data name="genes_out" format="tabular" label="annotate: genes" from_work_dir="result/genes.tsv" hidden="false"/>
        <data name="report_out" format="html" label="annotate: report" from_work_dir="result/report.html" hidden="false"/>
        <data name="verdict_out" format="txt" label="annotate: verdict" from_work_dir="result/verdict.txt" hidden="false"/>
    </outputs>
    <expand macro="pathsieve_annotate_tests"/>
    <help><![CDATA[
@ANNOTATE_HELP@

**Results**

- **verdict**: the conclusion in plain words, and notes on your data.
- **report**: everything on one page; download it if Galaxy shows HTML as source.
- **genes**: what is known of each gene.

@RESULTS_HELP@
    ]]></help>
    <citations>
        <citation type="doi">10.1155/2010/726413</citation>
    </citations>
</tool>
