<instance format="XCSP3" type="CSP">
<variables><array id="x" size="[2]">-1 0 1</array><var id="y">-1152921504606846976 1152921504606846976</var></variables>
<constraints>
<sum><list>x[] y</list><coeffs>576460752303423488x2 1</coeffs><condition>(le,-2305843009213693952)</condition></sum>
<intension>lt(mul(y,y),pow(x[0],y))</intension>
</constraints>
</instance>
