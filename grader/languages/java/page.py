"""How pages colour Java."""

SYNTAX = {
    "comment": r"//.*|/\*[^]*?(?:\*/|$)",
    "longString": r'"""[^]*?(?:"""|$)',
    "keywords": """abstract assert boolean break byte case catch char class continue default do
    double else enum extends final finally float for if implements import instanceof int interface
    long new package private protected public record return short static super switch synchronized
    this throw throws try var void volatile while yield""",
    "constants": "true false null",
}
