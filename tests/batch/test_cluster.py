import os
import tempfile

import pytest


@pytest.fixture
def address(trap, monkeypatch):
    """A Ray instance that speaks only to the loopback address, and whose workers can find the trap."""
    pytest.importorskip("ray")
    from ray._private import ray_constants
    from ray._private.node import Node
    from ray.cluster_utils import Cluster

    monkeypatch.setenv("RAY_USAGE_STATS_ENABLED", "0")
    monkeypatch.setenv("RAY_worker_niceness", "0")  # at Ray's 15, its workers starve on a busy machine
    monkeypatch.setenv(ray_constants.ENABLE_RAY_CLUSTERS_ENV_VAR, "0")  # or Ray looks for its address on the network
    monkeypatch.setattr(ray_constants, "ENABLE_RAY_CLUSTER", False)
    # With the dashboard and the statistics off, this process would still ask cloud metadata addresses where it runs.
    monkeypatch.setattr(Node, "start_api_server", lambda *arguments, **options: None)
    with tempfile.TemporaryDirectory() as folder:  # pytest's paths are too long for sockets
        monkeypatch.setenv("HOME", folder)  # where Ray writes its token
        monkeypatch.setenv("RAY_TMPDIR", folder)
        cluster = Cluster()
        try:
            cluster.add_node(num_cpus=1, node_ip_address="127.0.0.1", include_dashboard=False, no_monitor=True)
            yield cluster.address
        finally:
            cluster.shutdown()


def test_ray_gives_the_same_files_though_an_actor_is_killed(claims, papers, export, trap, results, address):
    (papers / "empty.pdf").touch()
    command = ["analyse", papers, export(14), *trap.options, "-o"]
    claims(*command, "alone")
    trap.seen()
    trap.cue("Trial 13", "die")  # in the last batch, which spares the test one actor's start
    claims(*command, "out", "--ray", address)
    actors = {sighting.pid for sighting in trap.seen()}
    assert trap.has_sprung() and len(actors) == 2 and os.getpid() not in actors
    assert results("out") == results("alone")
