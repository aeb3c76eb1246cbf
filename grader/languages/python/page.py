"""How pages colour Python."""

SYNTAX = {
    "comment": "#.*",
    "longString": r'"""[^]*?(?:"""|$)|' r"'''[^]*?(?:'''|$)",
    "keywords": """and as assert async await break class continue def del elif else except
    finally for from global if import in is lambda nonlocal not or pass raise return try
    while with yield""",
    "constants": "True False None",
}
