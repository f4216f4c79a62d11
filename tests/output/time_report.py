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


if __name__ == "__main__":
    with TemporaryDirectory() as folder, sync_playwright() as driver:
        repeat(Path(sys.argv[1]), Path(folder), int(sys.argv[2]))
        report = write_report(folder)
        quiet = ["--disable-gpu", "--disable-background-networking"]
        page = driver.chromium.launch(executable_path=shutil.which("chromium"), args=quiet).new_page()
        session = page.context.new_cdp_session(page)
        session.send("Performance.enable")
        page.goto(report.as_uri(), timeout=0)
        used = {metric["name"]: metric["value"] for metric in session.send("Performance.getMetrics")["metrics"]}
        loaded = page.evaluate("performance.getEntriesByType('navigation')[0].loadEventEnd / 1000")
        print(
            f"{report.stat().st_size / 1e6:.0f} MB; loaded in {loaded:.1f} s, with {used['ProcessTime']:.1f} s of CPU"
        )
