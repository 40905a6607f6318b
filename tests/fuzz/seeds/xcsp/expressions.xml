<instance format="XCSP3" type="CSP">
<variables><var id="a">-3..3</var><var id="b" as="a"/><var id="c">0 1</var></variables>
<constraints>
<intension>or(eq(div(a,b),mod(c,2)),in(dist(a,b),set(1,2)))</intension>
<intension><function>ne(if(c,neg(a),sqr(a)),1,2)</function></intension><intension>ne(a,b)</intension>
</constraints>
</instance>
