<instance format="XCSP3" type="CSP">
<variables><array id="x" size="[4]">0..1</array></variables>
<constraints>
<allDifferent><matrix>(x[0],x[1])(x[2],x[3])</matrix><except>0</except></allDifferent>
</constraints>
</instance>
