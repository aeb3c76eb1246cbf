<component name="ProjectRunConfigurationManager">
  <configuration default="false" name="Check" type="Application" factoryName="Application">
    <option name="MAIN_CLASS_NAME" value="de.uniwue.gdp.labyrinth.Check"/>
    <module name="labyrinth"/>
    <method v="2">
      <option name="Make" enabled="true"/>
    </method>
  </configuration>
</component>
