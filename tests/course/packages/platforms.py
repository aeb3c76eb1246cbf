"""What Gradescope and VPL give an autograder, and how VPL reads its output."""

import json
import re

DUE = "2026-01-12T23:59:00.000000-08:00"


def metadata(created_at="2026-01-12T10:00:00.365935-08:00", total="100.0", own_due=None):
    user = {"email": "ada@example.org", "id": 1, "name": "Ada Invented"}
    if own_due:
        user["assignment"] = {"due_date": own_due, "late_due_date": None}
    assignment = {"due_date": DUE, "late_due_date": None, "total_points": total, "id": 2}
    document = {"id": 3, "created_at": created_at, "assignment": assignment, "users": [user]}
    return json.dumps(document | {"previous_submissions": []})


def vpl_environment(names, maximum="10.00000", *, list_first=True):
    """As mod_vpl writes it: each name quoted, and then all of them unescaped."""

    def export(name, value):
        return "export {}='{}'\n".format(name, value.replace("'", "'\\''"))

    files = "".join(export(f"VPL_SUBFILE{n}", name) for n, name in enumerate(names))
    files += 'export VPL_SUBFILES="{}"\n'.format("".join(f"{name}\n" for name in names))
    others = export("MOODLE_USER_NAME", "Ada O'Invented") + export("VPL_GRADEMAX", maximum)
    return "#!/bin/bash\n" + (files + others if list_first else others + files)


def vpl_reads(output):
    """Every grade that any release could find, and the comments."""
    assert output.count("<|--") == output.count("--|>") == 1
    comments = re.search(r"^<\|--\n(.*)^--\|>$", output, re.DOTALL | re.MULTILINE)[1]
    return re.findall("Grade :=>>(.*)", output), comments
