<robot name="lists" xmlns:xacro="http://www.ros.org/wiki/xacro">
  <xacro:include filename="$(find absent)/lidar.xacro" ns="kit"/>
  <xacro:property name="size" value="${xacro.dotify(dict(radius=0.05, at=[float(x) for x in '0.1 -0.1'.split()]))}"/>
  <link name="body"><visual><geometry><mesh filename="package://absent/body.stl" scale="1 1 1"/></geometry></visual></link>
  <xacro:macro name="wheels" params="sides:=^">
    <xacro:if value="${sides}">
      <xacro:property name="y" value="${sides.pop(0)}" lazy_eval="false"/>
      <link name="${'wheel_%d' % len(sides)}">
        <collision><origin rpy="${pi/2} 0 0"/><geometry><cylinder radius="${size.radius}" length="0.02"/></geometry></collision>
      </link>
      <joint name="${'_'.join(['axle', str(y)])}" type="fixed">
        <parent link="body"/><child link="wheel_${len(sides)}"/><origin xyz="0 ${y} 0"/>
      </joint>
      <xacro:call macro="wheels"/>
    </xacro:if>
  </xacro:macro>
  <xacro:wheels sides="${size['at'][::-1]}"/>
  <xacro:kit.lidar on="body"/>
</robot>
