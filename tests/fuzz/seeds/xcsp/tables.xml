<instance format="XCSP3" type="CSP">
<variables><array id="x" size="[2][2]">0..2</array></variables>
<constraints>
<group><extension><list>%1 %0</list><conflicts>(0,1)<!-- and -->(2,*)</conflicts></extension><args>x[0][]</args><args>x[1][0..1]</args></group>
<extension><list>x[0][] x[1][0]</list><supports>(0,*,1)(2,2,2)</supports></extension>
<block><extension><list>x[1][1]</list><conflicts>-5..0 2</conflicts></extension></block>
</constraints>
</instance>
