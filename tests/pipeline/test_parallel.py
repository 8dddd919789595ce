import os
import time

import pytest

from pipeline.errors import InputError
from pipeline.parallel import map_shares, meanwhile


def test_shares_come_back_in_order_from_their_own_processes():
    results = map_shares(lambda share: (list(share), os.getpid()), range(7), 3)
    assert [share for share, _ in results] == [[0, 1, 2], [3, 4, 5], [6]]
    assert len({pid for _, pid in results}) == 3


def test_a_childs_error_is_raised_in_the_parent():
    def fail():
        raise InputError("no such column")

    with meanwhile(fail) as result, pytest.raises(InputError, match="no such column"):
        result()


def test_a_child_that_is_not_waited_for_is_stopped():
    reader, writer = os.pipe()
    with meanwhile(lambda: (os.write(writer, str(os.getpid()).encode()), time.sleep(600))):
        child = int(os.read(reader, 32))
    with pytest.raises(ProcessLookupError):
        os.kill(child, 0)
