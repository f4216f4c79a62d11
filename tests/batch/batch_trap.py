"""A component that logs the papers it sees, and fails on cue. conftest.py installs it where workers find it."""

import os
import signal
import time
from pathlib import Path

import torch
from spacy.language import Language


def _raise(error):
    raise error


ACTIONS = {
    "raise": lambda: _raise(RuntimeError("the trap sprang")),
    "interrupt": lambda: _raise(KeyboardInterrupt()),
    "die": lambda: os.kill(os.getpid(), signal.SIGKILL),
    "hang": lambda: time.sleep(600),
}


@Language.factory("trap")
def make_trap(nlp, name, folder: str):
    def trap(doc):
        title = doc._.paper.title
        with Path(folder, "seen").open("a") as log:
            log.write(f"{os.getpid()}\t{torch.get_num_threads()}\t{title}\n")
        cue = Path(folder, f"{title}.cue")
        if cue.exists():
            action, how_often = cue.read_text().split()
            if how_often == "once":
                cue.unlink()
            ACTIONS[action]()
        return doc

    return trap
