<?xml version="1.0" encoding="UTF-8"?>
<project version="4">
  <component name="ProjectModuleManager">
    <modules>
      <module fileurl="file://$PROJECT_DIR$/labyrinth.iml" filepath="$PROJECT_DIR$/labyrinth.iml"/>
    </modules>
  </component>
</project>
