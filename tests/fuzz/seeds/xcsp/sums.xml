<instance format="XCSP3" type="CSP">
<variables><array id="x" size="[3]">-2..3</array><var id="y">1 5 9</var></variables>
<constraints>
<sum><list>x[]</list><coeffs>2 -1 3</coeffs><condition>(gt,y)</condition></sum>
<sum><list>x[0..1]</list><coeffs>x[2] y</coeffs><condition>(in,2..7)</condition></sum>
<group><sum><list>%...</list><condition>(notin,{%0,3})</condition></sum><args>2 x[]</args></group>
</constraints>
</instance>
