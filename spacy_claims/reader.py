"""Files in, Docs out."""

import os
import pickle
import warnings
from collections.abc import Callable, Iterator
from itertools import islice
from pathlib import Path
from tempfile import TemporaryFile

from spacy.language import Language
from spacy.tokens import Doc

from .assembly import Sections, make_doc, paper_from_sections
from .citations import group_duplicates, make_card, merge_papers, resolve_citations
from .errors import UnreadableError
from .ingest import Grobid, find_files, read_file, read_files
from .ingest.files import Inputs
from .paper import Paper


def _warn(problem: UnreadableError) -> None:
    warnings.warn(str(problem), stacklevel=4)


class PaperReader:
    """Makes Docs with the tokenizer of `nlp`, and runs none of its components.

    PDFs go to the GROBID server at `grobid_url`, or else at the variable GROBID_URL, and its answers are kept in
    `tei_folder`. With no server, or with `grobid_url=""`, the embedded reader parses them.
    """

    def __init__(self, nlp: Language, grobid_url: str | None = None, *, tei_folder: str | Path | None = None) -> None:
        self.nlp = nlp
        url = os.environ.get("GROBID_URL") if grobid_url is None else grobid_url
        self.grobid = Grobid(url, Path(tei_folder) if tei_folder else None) if url else None

    def __call__(self, path: str | Path) -> Doc:
        """The one paper in a file. Raises UnreadableError, which says why not."""
        paper, *others = islice(read_file(Path(path).expanduser(), grobid=self.grobid), 2)
        if others:
            raise UnreadableError("The file holds several papers.", "Read it with `read.pipe([path])`.", str(path))
        return self._doc(paper)

    def pipe(self, paths: Inputs, *, on_problem: Callable[[UnreadableError], object] = _warn) -> Iterator[Doc]:
        """One Doc for each paper in these files and folders. `on_problem` hears of each file that cannot be read.

        A paper's second copy may be in the last file, so all are read, and set aside on disk, before the first Doc.
        """
        kept = [self.grobid.tei_folder] if self.grobid and self.grobid.tei_folder else []
        with TemporaryFile() as spool:
            cards, offsets = [], []
            for paper in read_files(find_files(paths, exclude=kept), grobid=self.grobid, on_problem=on_problem):
                cards.append(make_card(paper))
                offsets.append(spool.tell())
                pickle.dump(paper, spool)
            for group in group_duplicates(cards):
                copies = []
                for position in group:
                    spool.seek(offsets[position])
                    copies.append(pickle.load(spool))
                yield self._doc(_merged(copies))

    def from_sections(self, title: str | None, sections: Sections) -> Doc:
        """A Doc from (heading, text) pairs. A list in place of the text holds sentences, which are kept as given."""
        return make_doc(self.nlp, paper_from_sections(title, sections))

    def _doc(self, paper: Paper) -> Doc:
        resolve_citations(paper)
        return make_doc(self.nlp, paper)


def _merged(copies: list[Paper]) -> Paper:
    if len(copies) == 1:
        return copies[0]
    paper = merge_papers(copies)
    sources = ", ".join(dict.fromkeys(str(copy.source) for copy in copies))
    paper.notes = [*paper.notes, f"The paper was given {len(copies)} times, in {sources}."]
    return paper
