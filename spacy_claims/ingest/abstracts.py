"""An abstract as databases give it: one string, with its labels and a copyright notice run in."""

import re

from ..paper import Block, Role
from .outline import ABSTRACT

_LABEL_WORD = (
    r"(?:backgrounds?|introduction|context|importance|rationale|motivation|objectives?|aims?|goals?|purposes?|"
    r"hypothesis|questions?|study|research|design|settings?|patients?|participants?|subjects?|population|samples?|"
    r"materials?|methods?|methodology|approach|procedures?|interventions?|exposures?|main|primary|secondary|principal|"
    r"key|points|messages?|outcomes?|measures?|measurements?|data|sources?|search|strategy|selection|eligibility|criteria|collection|"
    r"extraction|synthesis|analysis|results?|findings?|discussion|conclusions?|interpretation|implications?|"
    r"significance|relevance|limitations?|practical|clinical|originality|value|summary|case|presentation|"
    r"authors'|funding|trial|registration|number|level|evidence|availability)(?:\(s\))?"
)
_LABEL = re.compile(
    rf"""(?:^|(?<=[.!?)\]%]\ )|(?<=[a-z)]\.)|(?<=[a-z\d]\ )(?=[A-Z\ ]{{6,30}}:))(?=[A-Z])
    (?P<label>(?i:{_LABEL_WORD}(?:(?:,?\ (?:and|&|of|the|of\ the)\ |,?\ |\ ?/\ ?){_LABEL_WORD}){{0,5}})
      |[A-Z]{{4,20}}(?:,?[ /][A-Z&]{{1,20}}){{1,5}})
    (?:\ ?:\ ?|\ ?[—–]\ ?(?=[A-Z])|\ ?-\ (?=[A-Z])|\.\ (?=[A-Z]))""",
    re.VERBOSE,
)
_BACK_LABEL = re.compile(r"regist|funding|availability", re.IGNORECASE)
_COPYRIGHT = re.compile(
    r"(?:Crown )?(?:Copyright:? )?[©Ⓒⓒ]|(?:Crown )?Copyright:? (?:\([cC]\)|\d{4})|\([cC]\) (?:19|20)\d\d\b"
    r"|\(Psyc(?:INFO|Info) Database Record|This article is protected by copyright|(?<=\. )Published by Elsevier"
)
_MAX_NOTICE = 700


def abstract_blocks(text: str) -> list[Block]:
    """Labels become headings, and the notice is back matter."""
    notice = ""
    for match in _COPYRIGHT.finditer(text, max(len(text) - _MAX_NOTICE, 1)):
        # A sign that hangs on a word, as in "the Pain Scale©", starts no notice.
        if re.search(r"[.!?)\]\"”] ?$", text[max(match.start() - 2, 0) : match.start()]) or re.match(
            r" ?\d{4}", text[match.end() :]
        ):
            text, notice = text[: match.start()], text[match.start() :]
            break
    first, *rest = _LABEL.split(text)
    blocks = [Block(first.strip(), "abstract", ABSTRACT)]
    for label, part in zip(rest[::2], rest[1::2], strict=True):
        blocks += labelled_part(label, part.strip())
    return [block for block in [*blocks, Block(notice, "back", ABSTRACT)] if block.text]


def labelled_part(label: str, text: str) -> list[Block]:
    role: Role = "back" if _BACK_LABEL.search(label) else "abstract"
    return [Block(label, "heading", ABSTRACT), *([Block(text, role, ABSTRACT)] if text else [])]
