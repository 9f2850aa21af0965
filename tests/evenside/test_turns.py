from concurrent.futures import ThreadPoolExecutor, wait

from evenside.turns import Turns


def answer(turns):
    with turns.take():
        return "answered"


def test_a_request_waits_for_the_one_before_it():
    turns = Turns(seconds=60)
    with ThreadPoolExecutor(1) as pool:
        with turns.take():
            second = pool.submit(answer, turns)
            assert not wait([second], timeout=0.05).done
        assert second.result(timeout=30) == "answered"


def test_a_stuck_request_holds_nobody_up():
    turns = Turns()
    with ThreadPoolExecutor(1) as pool, turns.take():
        assert pool.submit(answer, turns).result(timeout=30) == "answered"
