"""Real processes, each of which takes seconds to import spaCy, so every test checks several things."""

import os
import signal
import subprocess
import sys
import time
from contextlib import suppress

import pytest
from joblib import cpu_count

from spacy_claims.batch.cache import open_cache
from spacy_claims.batch.jobs import Job, Outcome, Work

SPACY_WITH_SMALL_BATCHES = """
import spacy.cli, spacy_claims.batch.analysis
spacy_claims.batch.analysis.BATCH_CHARACTERS = 2000
spacy.cli.setup_cli()
"""
posix_only = pytest.mark.skipif(os.name != "posix", reason="sends POSIX signals")


def test_a_job_that_kills_its_worker_costs_that_job_only(tmp_path):
    attempts = []

    def runner(step, batches):
        for batch in batches:
            attempts.append("".join(job.key for job in batch))
            if "b" not in attempts[-1]:
                yield step(batch)

    with open_cache(tmp_path) as cache:
        failures = Work(cache, runner).complete(
            lambda jobs: Outcome({job.key: b"" for job in jobs}, {}),
            "abcd",
            lambda position: Job("abcd"[position], 0.5, None),
            label="",
        )
        assert [key in cache for key in "abcd"] == [True, False, True, True]
    assert list(failures) == ["b"] and "died" in failures["b"][0]
    assert attempts == ["ab", "cd", "ab", "a", "b"]


@posix_only
def test_workers_give_the_same_files_though_one_is_killed(claims, papers, export, trap, results, monkeypatch):
    monkeypatch.delenv("OMP_NUM_THREADS", raising=False)  # which would hide a worker that takes every core
    monkeypatch.delenv("MKL_NUM_THREADS", raising=False)
    command = ["analyse", papers, export(14), *trap.options, "-o"]
    claims(*command, "alone")
    trap.seen()
    trap.cue("Trial 5", "die")
    claims(*command, "out", "--workers", 2)
    seen = trap.seen()
    assert trap.has_sprung() and os.getpid() not in {sighting.pid for sighting in seen}
    assert max(sighting.threads for sighting in seen) <= max(cpu_count() // 2, 1)
    assert results("out") == results("alone")


@posix_only
@pytest.mark.parametrize(("how", "status"), [("ctrl-c", 130), ("kill -9", -9)])
def test_a_stopped_run_leaves_no_worker_and_goes_on(claims, export, trap, results, how, status):
    command = ["analyse", str(export(13)), *trap.options, "--preset", "fast", "-o"]
    trap.cue("Trial 12", "hang")  # the fourth batch, which two workers reach only after two are kept
    process = subprocess.Popen(
        [sys.executable, "-c", SPACY_WITH_SMALL_BATCHES, "claims", *command, "out", "--workers", "2"],
        stderr=subprocess.PIPE,
        text=True,
        start_new_session=True,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),  # a background job inherits SIG_IGN
    )
    try:
        while not trap.has_sprung():
            assert process.poll() is None, process.stderr.read()
            time.sleep(0.1)
        os.killpg(process.pid, signal.SIGINT) if how == "ctrl-c" else process.kill()
        _, said = process.communicate(timeout=300)  # the pipe stays open for as long as any worker lives
    finally:
        with suppress(ProcessLookupError):
            os.killpg(process.pid, signal.SIGKILL)
    assert process.returncode == status and "Traceback" not in said
    assert not results("out")
    resumed = claims(*command, "out").stdout
    assert "reused 8 papers" in resumed or "reused 12 papers" in resumed
    claims(*command, "unbroken")
    assert results("out") == results("unbroken")
