<?xml version="1.0" encoding="UTF-8"?>
<!-- Camellia: buds drift out, stop and open, while leaves curl away from the stem. -->
<bulletml type="vertical" xmlns="http://www.asahi-net.or.jp/~cs8k-cyu/bulletml">

  <action label="topBuds">
    <repeat><times>3</times><action>
      <actionRef label="buds"><param>1</param></actionRef>
      <actionRef label="buds"><param>-1</param></actionRef>
    </action></repeat>
  </action>

  <action label="topLeaves">
    <repeat><times>70</times><action>
      <repeat><times>3</times><action>
        <fire><direction type="sequence">123</direction><bulletRef label="leaf"/></fire>
      </action></repeat>
      <wait>6</wait>
    </action></repeat>
  </action>

  <!-- $1: which way the petals curl -->
  <action label="buds">
    <repeat><times>5</times><action>
      <fire>
        <direction type="sequence">72</direction>
        <bulletRef label="bud"><param>$1</param></bulletRef>
      </fire>
    </action></repeat>
    <wait>70</wait>
  </action>

  <bullet label="bud">
    <speed>5</speed>
    <action>
      <changeSpeed><speed>0</speed><term>45</term></changeSpeed>
      <wait>50</wait>
      <actionRef label="whorl"><param>$1</param><param>1.3</param></actionRef>
      <actionRef label="whorl"><param>-$1</param><param>0.9</param></actionRef>
      <vanish/>
    </action>
  </bullet>

  <!-- $1: the curl; $2: the speed -->
  <action label="whorl">
    <actionRef label="petals">
      <param>$1</param><param>$2</param><param>8 + $rank * 16 - $rank * 16 % 1</param>
    </actionRef>
  </action>

  <action label="petals">
    <repeat><times>$3</times><action>
      <fire>
        <direction type="sequence">360 / $3</direction>
        <speed>$2</speed>
        <bullet label="petal"><action>
          <changeDirection><direction type="relative">80 * $1</direction><term>90</term></changeDirection>
          <wait>60</wait>
          <changeSpeed><speed type="relative">0.8</speed><term>60</term></changeSpeed>
        </action></bullet>
      </fire>
    </action></repeat>
  </action>

  <bullet label="leaf">
    <speed>1.6</speed>
    <action>
      <changeDirection><direction type="sequence">-0.5</direction><term>120</term></changeDirection>
    </action>
  </bullet>
</bulletml>
