"""Against a real scheduler and workers, each a process of its own on the loopback interface."""

import json
import os
import signal
import subprocess
import sys
from contextlib import suppress

import pytest

from castable.checking import cluster
from tests.checking.samples import declined, lines, right, statuses, wrong

distributed = pytest.importorskip("distributed")

SCHEDULER = """
import asyncio
from distributed import Scheduler

async def main():
    local = {"host": "127.0.0.1", "port": 0, "dashboard_address": "127.0.0.1:0"}
    async with Scheduler(dashboard=False, **local) as it:
        print(it.address, flush=True)
        await it.finished()

asyncio.run(main())
"""


@pytest.fixture(scope="module")
def address(tmp_path_factory):
    folder = tmp_path_factory.mktemp("cluster")
    environment = {**os.environ, "CASTABLE_HOME": str(folder / "no-store")}
    processes = []

    def start(*arguments, **more):
        command = [sys.executable, *arguments]
        quiet = {"stderr": subprocess.DEVNULL, "start_new_session": True}
        processes.append(subprocess.Popen(command, cwd=folder, env=environment, **quiet, **more))
        return processes[-1]

    try:
        with start("-c", SCHEDULER, stdout=subprocess.PIPE, text=True).stdout as out:
            address = out.readline().strip()
        assert address.startswith("tcp://127.0.0.1:")
        flags = "--host 127.0.0.1 --no-dashboard --dashboard-address 127.0.0.1:0 --nthreads 1"
        start("-m", "distributed.cli.dask_worker", address, "--nworkers", "2", *flags.split())
        with distributed.Client(address, set_as_default=False) as client:
            client.wait_for_workers(2, timeout=120)
        yield address
    finally:
        for process in processes:
            with suppress(ProcessLookupError):
                os.killpg(process.pid, signal.SIGKILL)
            process.wait()


def timeless(out):
    return [result | {"seconds": 0} for result in lines(out)]


def test_the_same_results_from_workers_with_no_cards(run, write, address):
    card = {"name": "Only Here", "mana_cost": "{U}", "type_line": "Instant", "layout": "normal"}
    assert run("cards", "import", write(json.dumps([card]), "cards.json"))[0] == 0
    stored = {"you": {"battlefield": ["Island"], "hand": ["Only Here"]}}
    plan = {"you": {"hand": ["Island", "Only Here"]}, "cast": ["Only Here"], "found": True}
    cases = [stored | {"expect": [{"card": "Only Here", "tapped": ["Island"]}]}, plan]
    cases += [wrong(), declined(), right(lfe=1), *(right(str(n)) for n in range(40))]
    path = write(cases)
    here, there = run("check", path, "--json"), run("check", path, "--json", "--cluster", address)
    assert timeless(there[1]) == timeless(here[1])
    assert [s for _, s in statuses(there[1])[:5]] == ["passed"] * 2 + ["failed"] * 2 + ["error"]
    assert there[0] == here[0] == 2


def test_a_dead_dask_worker_loses_nothing(run, write, address, monkeypatch, tmp_path):
    mark = str(tmp_path / "died")

    def dies_once(*arguments):
        import os

        from castable.checking.cluster import run_batch

        try:
            os.mkdir(mark)
        except FileExistsError:
            return run_batch(*arguments)
        os._exit(1)

    monkeypatch.setattr(cluster, "run_batch", dies_once)
    status, out, _ = run("check", write([right()] * 40), "--json", "--cluster", address)
    assert (status, len(lines(out)), os.path.exists(mark)) == (0, 40, True)


def test_the_time_limit_holds_there_too(run, write, address):
    flags = write([right()]), "--json", "--cluster", address
    (result,) = lines(run("check", *flags, "--timeout", "1e-9")[1])
    assert result["failures"][0]["actual"] == "no answer within 1e-09 s"
    assert run("check", *flags)[0] == 0


def test_recording_on_the_cluster(run, write, address):
    path = write([wrong()])
    assert run("check", path, "--record", "--cluster", address)[0] == run("check", path)[0] == 0


def test_a_worker_of_another_version_is_refused(run, write, address, monkeypatch):
    monkeypatch.setattr(cluster, "VERSION", "0.0.0")
    status, _, err = run("check", write([right()]), "--cluster", address)
    assert status == 2
    assert "needs castable 0.0.0" in err


def test_without_dask(run, write, address, monkeypatch):
    monkeypatch.setitem(sys.modules, "distributed", None)
    status, _, err = run("check", write([right()]), "--cluster", address)
    assert status == 2
    assert "pip install '.[cluster]'" in err
