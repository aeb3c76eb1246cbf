"""The Virtual Programming Lab, a plugin for Moodle."""
