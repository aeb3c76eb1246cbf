"""What javac's errors mean, for those that beginners meet most. It speaks English, and tersely."""

import re

HINTS = {
    "cannot find symbol": "unknown_name",
    "does not exist": "unknown_package",
    "reached end of file": "braces",
    "class, interface, enum": "braces",
    "';' expected": "semicolon",
    "missing return statement": "no_return",
    "incompatible types": "types",
    "might not have been initialized": "no_value",
    "static context": "static",
}

# A javac knows the syntax of its own and the next version, but not a later library.
_LIST = r"java\.util\.(?:List|ArrayList|Stack|Vector)\b"
_LATER_METHODS = (
    (r"(?:get|add|remove)(?:First|Last)\(", _LIST),
    (r"reversed\(\)", r"java\.util\.\w*(?:List|Stack|Deque)\b"),
    (r"(?:clamp|ceilDiv|ceilMod)\(", r"java\.lang\.Math\b"),
    (r"repeat\(", r"java\.lang\.String"),
    (r"(?:isBlank|strip\w*|lines|formatted)\(", r"java\.lang\.String\b"),
    (r"toList\(\)", r"java\.util\.stream\.Stream\b"),
    (r"(?:of|copyOf)\(", r"java\.util\.(?:List|Set|Map)\b"),
)
NEWER_IN_ERROR = re.compile(
    r"not supported in -source|preview feature|'_' is a keyword|variable IO\b|"
    + "|".join(
        rf"symbol: +method {name}.*\n.*location: .*{owner}" for name, owner in _LATER_METHODS
    )
)
NEWER_IN_LINE = re.compile(
    r"^\s*import\s+module\s+\w|\b(?:instanceof|case)\s+[A-Z][\w.]*\(\s*(?:var|[\w.]+)\s+\w"
)
