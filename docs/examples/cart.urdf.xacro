<?xml version="1.0"?>
<!-- A 24 kg indoor cart with two driven wheels and a caster behind them. -->
<robot name="cart" xmlns:xacro="http://www.ros.org/wiki/xacro">
  <xacro:property name="radius" value="0.08"/>
  <xacro:property name="track" value="0.42"/>

  <link name="base_link">
    <inertial>
      <origin xyz="-0.07 0 0.1"/>
      <mass value="22"/>
      <inertia ixx="0.41" ixy="0" ixz="0" iyy="0.72" iyz="0" izz="0.79"/>
    </inertial>
    <collision>
      <origin xyz="-0.07 0 0.11"/>
      <geometry><box size="0.55 0.36 0.3"/></geometry>
    </collision>
  </link>

  <xacro:macro name="wheel" params="side sign">
    <link name="${side}_wheel">
      <inertial>
        <mass value="1"/>
        <inertia ixx="0.0017" ixy="0" ixz="0" iyy="${radius**2 / 2}" iyz="0" izz="0.0017"/>
      </inertial>
      <collision>
        <origin rpy="${pi / 2} 0 0"/>
        <geometry><cylinder radius="${radius}" length="0.04"/></geometry>
      </collision>
    </link>
    <joint name="${side}_wheel_joint" type="continuous">
      <parent link="base_link"/>
      <child link="${side}_wheel"/>
      <origin xyz="0 ${sign * track / 2} 0"/>
      <axis xyz="0 1 0"/>
      <limit effort="5" velocity="20"/>
    </joint>
  </xacro:macro>
  <xacro:wheel side="left" sign="1"/>
  <xacro:wheel side="right" sign="-1"/>

  <link name="caster">
    <collision><geometry><sphere radius="0.03"/></geometry></collision>
  </link>
  <joint name="caster_joint" type="fixed">
    <parent link="base_link"/>
    <child link="caster"/>
    <origin xyz="-0.28 0 ${0.03 - radius}"/>
  </joint>
</robot>
