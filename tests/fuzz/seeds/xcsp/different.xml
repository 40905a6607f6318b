<instance format="XCSP3" type="CSP">
<variables><array id="x" size="[2][2]">0..2</array><array id="y" size="[4]"><domain for="y[0] y[2]">1 7</domain></array><array id="z" size="[2]"><domain for="z[1]">1 2</domain><domain for="others">3</domain></array></variables>
<constraints>
<allDifferent><matrix>x[][]</matrix></allDifferent><allDifferent>y[] z[]</allDifferent>
<allDifferent><list>add(x[1][0],1) z[1]</list><except>2</except></allDifferent>
<instantiation><list>x[0][]</list><values>0 1</values></instantiation>
</constraints>
</instance>
