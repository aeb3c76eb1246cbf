<signs wall="#"/>
