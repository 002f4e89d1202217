<macros>
    <token name="@TOOL_VERSION@">0.2.1</token>
    <token name="@VERSION_SUFFIX@">0</token>
    <xml name="requirements">
        <requirements>
            <requirement type="package" version="@TOOL_VERSION@">pathsieve</requirement>
        </requirements>
    </xml>
    <token name="@HELPERS@"><![CDATA[
#import re
#from shlex import quote

## Inputs are linked under their own names, so that messages and reports can quote those.
#def file_name($dataset)
    #return re.sub(r'[^\w.-]+', '_', str($dataset.element_identifier)).strip('.')[:60] or 'input'
#end def

## Galaxy gives picked columns as numbers. These are the headings that the form showed for them.
#def headings($sheet, $picked)
    #set $dataset = $sheet.unsanitized
    #set $names = $dataset.metadata.get_if_set('column_names')
    #if not $names
        #set $file = open($dataset.get_file_name(), encoding='utf-8-sig', errors='replace')
        #set $names = $file.readline().rstrip('\r\n').split('\t')
        #silent $file.close()
    #end if
    ## R leaves out the heading of its row names.
    #set $names = [''] * ($dataset.metadata.columns - len($names)) + list($names)
    #return ','.join([names[int(number) - 1].replace(',', ' ') for number in str($picked).split(',')])
#end def

link() { mkdir -p "\$1" && ln -sf "\$2" "\$1/\$3" && echo "\$1/\$3"; } &&
]]></token>
</macros>
