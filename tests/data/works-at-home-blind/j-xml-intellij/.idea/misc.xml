<project version="4"/>
