"""Gives every hand-in of a class an id of its own."""

import hashlib
from collections import Counter
from collections.abc import Sequence

from grader.lms.download import Parcel


def assign_ids(parcels: Sequence[Parcel]) -> list[str]:
    """A suffix is made from the hand-in's own name, so it does not shift with the classmates."""
    ids = [parcel.label for parcel in parcels]
    for suffixed in (_with_file_type, _with_checksum):
        taken = Counter(each.casefold() for each in ids)
        ids = [
            suffixed(parcel) if taken[each.casefold()] > 1 else each
            for each, parcel in zip(ids, parcels, strict=True)
        ]
    # Only an archive that lists one name twice is still in need of this.
    seen: Counter[str] = Counter()
    for index, each in enumerate(ids):
        while seen[ids[index].casefold()]:
            seen[each.casefold()] += 1
            ids[index] = f"{each}-{seen[each.casefold()]}"
        seen[ids[index].casefold()] += 1
    return ids


def _with_file_type(parcel: Parcel) -> str:
    return parcel.label + parcel.root.name.removeprefix(parcel.label).replace(".", "-")


def _with_checksum(parcel: Parcel) -> str:
    name = (parcel.root.raw_name or parcel.root.name).encode("utf-8", "surrogatepass")
    return f"{parcel.label}-{hashlib.sha256(name).hexdigest()[:6]}"
