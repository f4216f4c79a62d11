"""How long a large report takes to open: `python tests/output/time_report.py OUT 500` repeats OUT's papers to 500."""

import json
import shutil
import sys
from itertools import cycle, islice
from pathlib import Path
from tempfile import TemporaryDirectory

from playwright.sync_api import sync_playwright

from spacy_claims.output import write_report
from spacy_claims.output.staging import RUN_FILE


def repeat(source, target, number):
    lines = (source / "papers.jsonl").read_text("utf-8").splitlines()
    shutil.copy(source / RUN_FILE, target)
    with (target / "papers.jsonl").open("w") as file:
        for position, line in enumerate(islice(cycle(lines), number)):
            paper, copy = json.loads(line), position // len(lines)
            for field, rows in (("id", [paper]), ("paper_id", paper["references"]), ("citing_id", paper["citances"])):
                for row in rows:
                    row[field] = row[field] and f"{row[field]}-{copy}"
            print(json.dumps(paper), file=file)


def cpu_seconds(session):
    return sum(process["cpuTime"] for process in session.send("SystemInfo.getProcessInfo")["processInfo"])


if __name__ == "__main__":
    with TemporaryDirectory() as folder, sync_playwright() as driver:
        repeat(Path(sys.argv[1]), Path(folder), int(sys.argv[2]))
        report = write_report(folder)
        quiet = ["--disable-gpu", "--disable-background-networking"]
        browser = driver.chromium.launch(executable_path=shutil.which("chromium"), args=quiet)
        page, session = browser.new_page(), browser.new_browser_cdp_session()
        page.wait_for_timeout(10_000)  # for the browser's own start-up to end
        before = cpu_seconds(session)
        page.goto(report.as_uri(), timeout=0)
        used = cpu_seconds(session) - before
        shown = page.evaluate("performance.getEntriesByName('first-contentful-paint')[0].startTime / 1000")
        loaded = page.evaluate("performance.getEntriesByType('navigation')[0].loadEventEnd / 1000")
        size = report.stat().st_size / 1e6
        print(f"{size:.0f} MB; first shown in {shown:.1f} s, loaded in {loaded:.1f} s, with {used:.1f} s of CPU")
