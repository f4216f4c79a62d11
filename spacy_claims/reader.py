"""Files in, Docs out."""

from spacy.language import Language
from spacy.tokens import Doc

from .assembly import Sections, make_doc, paper_from_sections


class PaperReader:
    """Makes Docs with the tokenizer of `nlp`, and runs none of its components."""

    def __init__(self, nlp: Language, grobid_url: str | None = None) -> None:
        self.nlp = nlp
        self.grobid_url = grobid_url

    def from_sections(self, title: str | None, sections: Sections) -> Doc:
        """A Doc from (heading, text) pairs. A list in place of the text holds sentences, which are kept as given."""
        return make_doc(self.nlp, paper_from_sections(title, sections))
