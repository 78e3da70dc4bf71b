<robot name="cart" xmlns:xacro="http://www.ros.org/wiki/xacro">
  <xacro:arg name="size" default="0.05"/>
  <xacro:property name="r" value="$(arg size)"/>
  <xacro:property name="up"><origin xyz="0 0 ${max(r, 0.01) if r > 0 and not false else 2 ** -3 // 1 % 2}"/></xacro:property>
  <xacro:macro name="heavy" params="m:=1 r:=^ *where">
    <inertial><xacro:insert_block name="where"/><mass value="${m}"/>
      <inertia ixx="${m*r*r}" ixy="0" ixz="0" iyy="${m*r*r}" iyz="0" izz="${sqrt(m)*abs(sin(radians(5)))}"/></inertial>
  </xacro:macro>
  <xacro:macro name="wheel" params="name side">
    <link name="${name}"><xacro:heavy m="0.2"><origin/></xacro:heavy>
      <collision><origin rpy="${pi/2} 0 0"/><geometry><cylinder radius="${r}" length="0.02"/></geometry></collision></link>
    <joint name="${name + '_joint'}" type="continuous"><parent link="base_link"/><child link="${name}"/>
      <origin xyz="0 ${side*0.15} 0"/><axis xyz="0 1 0"/><limit effort="2" velocity="20"/></joint>
  </xacro:macro>
  <link name="base_link"><xacro:heavy m="4"><xacro:insert_block name="up"/></xacro:heavy>
    <visual><geometry><box size="0.3 0.2 0.06"/></geometry></visual></link>
  <xacro:wheel name="left" side="1"/><xacro:wheel name="right" side="-1"/>
  <xacro:if value="$(optenv CASTER true)">
    <link name="caster"><collision><geometry><sphere radius="0.02"/></geometry></collision></link>
    <joint name="c" type="fixed"><parent link="base_link"/><child link="caster"/><origin xyz="-0.12 0 -0.03"/></joint>
  </xacro:if>
  <xacro:unless value="1"><xacro:include filename="$(dirname)/input.xacro"/></xacro:unless>
</robot>
