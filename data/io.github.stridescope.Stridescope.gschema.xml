<?xml version="1.0" encoding="UTF-8"?>
<schemalist gettext-domain="stridescope">
  <!-- The values are those of AdwColorScheme. -->
  <enum id="io.github.stridescope.Stridescope.Style">
    <value nick="system" value="0"/>
    <value nick="light" value="1"/>
    <value nick="dark" value="4"/>
  </enum>
  <schema id="io.github.stridescope.Stridescope" path="/io/github/stridescope/Stridescope/">
    <key name="style" enum="io.github.stridescope.Stridescope.Style">
      <default>'system'</default>
      <summary>Light or dark style</summary>
    </key>
    <key name="window-size" type="(ii)">
      <default>(1280, 720)</default>
      <summary>Width and height of the window</summary>
    </key>
    <key name="maximized" type="b">
      <default>false</default>
      <summary>Whether the window is maximized</summary>
    </key>
    <key name="dividers" type="(iiii)">
      <default>(215, 735, 430, 290)</default>
      <summary>The dividers in pixels, as version 0.1 stored them</summary>
    </key>
    <key name="divider-shares" type="(dddd)">
      <default>(0.17, 0.697, 0.683, 0.51)</default>
      <summary>Positions of the dividers before the graph, the inspector, the code and the steps</summary>
    </key>
    <key name="code-page" type="s">
      <choices>
        <choice value="ir"/>
        <choice value="diff"/>
        <choice value="python"/>
      </choices>
      <default>'ir'</default>
      <summary>What is shown under the graph</summary>
    </key>
    <key name="facts-beside-ir" type="b">
      <default>true</default>
      <summary>Whether facts are shown beside the IR</summary>
    </key>
    <key name="all-conditions" type="b">
      <default>false</default>
      <summary>Whether the inspector lists the conditions that hold</summary>
    </key>
    <key name="skip-idle-steps" type="b">
      <default>true</default>
      <summary>Whether stepping passes over steps that do nothing</summary>
    </key>
    <key name="located-sources" type="a(ss)">
      <default>[]</default>
      <summary>URIs of Python files as IR has named them, and as they were located</summary>
    </key>
    <key name="recent-files" type="as">
      <default>[]</default>
      <summary>URIs of the files opened last</summary>
    </key>
  </schema>
</schemalist>
