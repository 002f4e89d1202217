<macros>
    <!-- make_test_data.py plants the genes G093, G133 and G145 in the set PLANTED. -->
    <token name="@POSITIVE@">ER+ (&gt;10%) it's $(Größe)</token>
    <xml name="classes_from_sheet">
        <param name="expression" value="expression.tsv" ftype="tabular"/>
        <conditional name="study">
            <param name="source" value="sheet"/>
            <param name="samples" value="samples.tsv" ftype="tabular"/>
            <conditional name="outcome">
                <param name="kind" value="classes"/>
                <param name="label" value="3"/>
                <param name="positive" value="@POSITIVE@"/>
            </conditional>
            <yield/>
        </conditional>
    </xml>
    <xml name="classes_from_cls">
        <param name="expression" value="expression.tsv" ftype="tabular"/>
        <conditional name="study">
            <param name="source" value="named"/>
            <param name="samples" value="classes.cls" ftype="txt"/>
            <param name="positive" value="BCR/ABL"/>
        </conditional>
    </xml>
    <xml name="gene_sets">
        <conditional name="gene_sets_from">
            <param name="source" value="history"/>
            <param name="gene_sets" value="gene_sets.gmt" ftype="tabular"/>
            <yield/>
        </conditional>
    </xml>
    <xml name="matches" tokens="output,pattern">
        <output name="@OUTPUT@_out">
            <assert_contents>
                <has_text_matching expression="@PATTERN@"/>
                <yield/>
            </assert_contents>
        </output>
    </xml>
    <xml name="figure" tokens="figure">
        <output_collection name="figures_out" type="list">
            <element name="@FIGURE@" ftype="png">
                <assert_contents>
                    <has_size min="5000"/>
                </assert_contents>
            </element>
        </output_collection>
    </xml>

    <xml name="pathsieve_pathways_tests">
        <tests>
            <test expect_num_outputs="10">
                <expand macro="classes_from_sheet"/>
                <expand macro="gene_sets">
                    <param name="more" value="null_sets.gmt" ftype="tabular"/>
                </expand>
                <section name="advanced">
                    <param name="permutations" value="39"/>
                    <param name="repeats" value="1"/>
                </section>
                <param name="extras" value="further,pdf,summary"/>
                <expand macro="matches" output="verdict" pattern="AUC\s+0\.9"/>
                <expand macro="matches" output="report" pattern="PLANTED">
                    <has_text text="pathways: ranking"/>
                </expand>
                <expand macro="matches" output="pathways" pattern="\Apathway\t.*\nPLANTED\t10\t0\.9">
                    <has_n_lines n="13"/>
                </expand>
                <expand macro="matches" output="genes" pattern="\Agene\t.*\n(G(093|133|145)\t.*\n){3}"/>
                <expand macro="matches" output="predictions" pattern="\nS003\t-.*\tBCR/ABL\n">
                    <has_text text="@POSITIVE@"/>
                </expand>
                <expand macro="matches" output="signature" pattern="G133"/>
                <expand macro="matches" output="summary" pattern="null_sets\.gmt">
                    <has_json_property_with_text property="positive_class" text="@POSITIVE@"/>
                </expand>
                <expand macro="figure" figure="roc"/>
                <output_collection name="pdf_out" type="list">
                    <element name="roc" ftype="pdf">
                        <assert_contents>
                            <has_size min="2000"/>
                        </assert_contents>
                    </element>
                </output_collection>
                <output_collection name="further_out" type="list">
                    <element name="confusion" ftype="tabular">
                        <assert_contents>
                            <has_text text="BCR/ABL"/>
                        </assert_contents>
                    </element>
                </output_collection>
            </test>
            <!-- A mistyped class: the message repeats it, unexecuted, and lists the real ones. -->
            <test expect_failure="true" expect_exit_code="2">
                <param name="expression" value="expression.tsv" ftype="tabular"/>
                <conditional name="study">
                    <param name="source" value="named"/>
                    <param name="samples" value="classes.cls" ftype="txt"/>
                    <conditional name="outcome">
                        <param name="kind" value="classes"/>
                        <param name="positive" value="-BCR'; echo `pwd` &quot;$HOME&quot; #"/>
                    </conditional>
                </conditional>
                <conditional name="gene_sets_from">
                    <param name="source" value="bundled"/>
                </conditional>
                <assert_stderr>
                    <has_text text="-BCR'; echo `pwd` &quot;$HOME&quot; #"/>
                    <has_text text="BCR/ABL (29)"/>
                    <has_text text="“Positive class”"/>
                    <not_has_text text="Traceback"/>
                </assert_stderr>
            </test>
        </tests>
    </xml>

    <xml name="pathsieve_genes_tests">
        <tests>
            <test expect_num_outputs="7">
                <expand macro="classes_from_cls"/>
                <section name="advanced">
                    <param name="panel_size" value="3"/>
                    <param name="preselect" value="20"/>
                    <param name="beam" value="20"/>
                    <param name="radii" value="0.1,0.2"/>
                    <param name="permutations" value="0"/>
                    <param name="repeats" value="1"/>
                </section>
                <expand macro="matches" output="verdict" pattern="AUC\s+0\.[89]"/>
                <expand macro="matches" output="genes" pattern="\Agene\t.*\n(G(093|133|145)\t.*\n){2}"/>
                <expand macro="matches" output="signature" pattern="G133"/>
                <expand macro="figure" figure="roc"/>
            </test>
        </tests>
    </xml>

    <xml name="pathsieve_survival_tests">
        <tests>
            <test expect_num_outputs="7">
                <param name="expression" value="survival_expression.tsv" ftype="tabular"/>
                <conditional name="study">
                    <param name="source" value="sheet"/>
                    <param name="samples" value="survival_samples.tsv" ftype="tabular"/>
                    <param name="time" value="2"/>
                    <param name="event" value="3"/>
                </conditional>
                <section name="advanced">
                    <param name="pool" value="20"/>
                    <param name="min_genes" value="2"/>
                    <param name="max_genes" value="4"/>
                    <param name="repeats" value="1"/>
                    <param name="permutations" value="0"/>
                </section>
                <expand macro="matches" output="verdict" pattern="C-index\s+0\.[6-9]"/>
                <expand macro="matches" output="genes" pattern="\Agene\t.*\nG(093|133|145)\t"/>
                <expand macro="matches" output="predictions" pattern="high risk">
                    <has_n_lines n="61"/>
                </expand>
                <expand macro="figure" figure="kaplan_meier"/>
            </test>
        </tests>
    </xml>

    <xml name="pathsieve_predict_tests">
        <tests>
            <test expect_num_outputs="5">
                <param name="signature" value="signature.json" ftype="json"/>
                <param name="expression" value="validation_expression.tsv" ftype="tabular"/>
                <conditional name="study">
                    <param name="source" value="sheet"/>
                    <param name="samples" value="validation_samples.csv" ftype="csv"/>
                    <conditional name="outcome">
                        <param name="kind" value="classes"/>
                        <param name="label" value="3"/>
                    </conditional>
                </conditional>
                <expand macro="matches" output="verdict" pattern="AUC\s+(0\.9|1\.0)"/>
                <expand macro="matches" output="predictions" pattern="\nS001\t-.*\tBCR/ABL\t.*\tBCR/ABL\n">
                    <has_n_lines n="41"/>
                </expand>
                <expand macro="figure" figure="roc"/>
            </test>
        </tests>
    </xml>

    <xml name="pathsieve_evaluate_tests">
        <tests>
            <test expect_num_outputs="7">
                <expand macro="classes_from_sheet">
                    <section name="design">
                        <param name="covariates" value="2"/>
                    </section>
                </expand>
                <param name="genes" value="planted_genes.txt" ftype="txt"/>
                <param name="random_lists" value="9"/>
                <section name="advanced">
                    <param name="permutations" value="0"/>
                    <param name="repeats" value="1"/>
                </section>
                <expand macro="matches" output="verdict" pattern="AUC\s+0\.9"/>
                <expand macro="matches" output="genes" pattern="\nG093\t.*\tdown\t">
                    <has_n_lines n="4"/>
                </expand>
                <expand macro="matches" output="signature" pattern="site"/>
            </test>
        </tests>
    </xml>

    <xml name="pathsieve_compare_tests">
        <tests>
            <test expect_num_outputs="5">
                <expand macro="classes_from_sheet"/>
                <expand macro="gene_sets"/>
                <param name="methods" value="l1-path,pam"/>
                <section name="advanced">
                    <param name="repeats" value="1"/>
                </section>
                <expand macro="matches" output="methods" pattern="\nl1-path\t(.*\t)?0\.9">
                    <has_text_matching expression="\npam\t(.*\t)?0\.9"/>
                </expand>
            </test>
        </tests>
    </xml>

    <xml name="pathsieve_annotate_tests">
        <tests>
            <test expect_num_outputs="5">
                <param name="genes" value="planted_genes.txt" ftype="txt"/>
                <expand macro="gene_sets"/>
                <section name="measured">
                    <param name="background" value="expression.tsv" ftype="tabular"/>
                </section>
                <section name="interactions">
                    <param name="network" value="interactions.tsv" ftype="tabular"/>
                </section>
                <expand macro="matches" output="genes" pattern="\nG093\t.*PLANTED">
                    <has_n_lines n="4"/>
                </expand>
                <expand macro="matches" output="report" pattern="TP53">
                    <has_text text="expression.tsv"/>
                </expand>
            </test>
        </tests>
    </xml>

    <xml name="pathsieve_prepare_tests">
        <tests>
            <test expect_num_outputs="6">
                <expand macro="classes_from_sheet">
                    <section name="design">
                        <param name="batch" value="2"/>
                    </section>
                </expand>
                <section name="reading">
                    <repeat name="where_list">
                        <param name="where" value="site=east"/>
                    </repeat>
                    <repeat name="where_list">
                        <param name="where" value="site=west"/>
                    </repeat>
                </section>
                <expand macro="matches" output="expression" pattern="\Agene\tS003\tS004\t">
                    <has_n_lines n="151"/>
                </expand>
                <expand macro="matches" output="samples" pattern="\nS003\teast\tBCR/ABL\nS004\twest\t">
                    <not_has_text text="north"/>
                </expand>
                <expand macro="figure" figure="pca_batch"/>
            </test>
        </tests>
    </xml>

    <!-- galaxy.sh runs the first where R has penalizedSVM, and otherwise the second. -->
    <xml name="pathsieve_crosscheck_tests">
        <tests>
            <test expect_num_outputs="5">
                <expand macro="classes_from_cls"/>
                <expand macro="gene_sets"/>
                <param name="pathways" value="1"/>
                <expand macro="matches" output="agreement" pattern="scadsvc"/>
                <expand macro="matches" output="verdict" pattern="penalizedSVM"/>
            </test>
            <test expect_failure="true" expect_exit_code="2">
                <expand macro="classes_from_cls"/>
                <expand macro="gene_sets"/>
                <assert_stderr>
                    <has_text text="Pass this message to its administrator"/>
                    <has_text text="install.packages(&quot;penalizedSVM&quot;)"/>
                    <not_has_text text="Traceback"/>
                </assert_stderr>
            </test>
        </tests>
    </xml>

    <xml name="pathsieve_simulate_tests">
        <tests>
            <test expect_num_outputs="7">
                <conditional name="by_signal">
                    <param name="signal" value="sparse"/>
                    <param name="planted" value="2"/>
                </conditional>
                <conditional name="by_outcome">
                    <param name="outcome" value="survival"/>
                </conditional>
                <param name="n_samples" value="30"/>
                <param name="n_genes" value="200"/>
                <param name="n_sets" value="10"/>
                <expand macro="matches" output="samples" pattern="\Asample\ttime\tevent\n"/>
                <expand macro="matches" output="expression" pattern="\nG200\t">
                    <has_n_columns n="31"/>
                </expand>
                <expand macro="matches" output="gene_sets" pattern="SET10\tna(\tG\d+){20}\n"/>
                <expand macro="matches" output="truth_pathways" pattern="\Apathway\t">
                    <has_text text="True" n="2"/>
                </expand>
            </test>
        </tests>
    </xml>
</macros>
