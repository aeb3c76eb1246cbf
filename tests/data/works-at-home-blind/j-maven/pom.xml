<project><modelVersion>4.0.0</modelVersion><groupId>org.student</groupId><artifactId>maze</artifactId><version>1</version></project>
