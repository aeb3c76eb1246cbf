import socket

from hypothesis import given
from hypothesis import strategies as st

from grader.runner.sandboxes.docker.attachment import Attachment, PatientPipe

FRAMES = st.lists(st.tuples(st.sampled_from([1, 2]), st.binary(max_size=40)), max_size=8)


@given(FRAMES, st.integers(1, 30), st.booleans())
def test_frames_are_sorted_however_they_are_cut_up(frames, piece, as_on_windows):
    ours, theirs = socket.socketpair()
    link = Attachment(PatientPipe(ours) if as_on_windows else ours)
    data = b"".join(bytes([kind, 0, 0, 0]) + len(body).to_bytes(4) + body for kind, body in frames)
    with theirs:
        assert not link.receive(0)
        for start in range(0, len(data), piece):
            theirs.sendall(data[start : start + piece])
            assert link.receive(60)
    while not link.ended:
        assert link.receive(60)
    link.close()
    assert link.stdout == b"".join(body for kind, body in frames if kind == 1)
    assert link.stderr == b"".join(body for kind, body in frames if kind == 2)
