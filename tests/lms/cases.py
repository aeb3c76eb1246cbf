"""The invented downloads and sheets in tests/data/lms."""

from tests.intake.packing import write_tree, zipped
from tests.support.course import ROOT
from tests.support.intake import collect_hand_ins

DATA = ROOT / "tests/data/lms"


def download(name):
    return {each.id: each for each in collect_hand_ins(DATA / name)}


def download_of(folder, files):
    path = write_tree(folder, {"download.zip": zipped(files)}) / "download.zip"
    return {each.id: each for each in collect_hand_ins(path)}


def sheet(name):
    return (DATA / name).read_text("utf-8-sig")
