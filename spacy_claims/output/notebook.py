"""One paper, with the report's markings, for a notebook."""

from hashlib import sha256

from spacy.tokens import Doc

from .catalogue import Catalogue
from .report.pages import environment
from .report.paper import PaperView
from .results import describe


class Html(str):
    """A string that Jupyter shows as a page."""

    def _repr_html_(self) -> str:
        return str(self)


def render(doc: Doc) -> Html:
    """A Doc's claims, summary, citances and marked text, as HTML that needs no script and no network."""
    result = describe(doc)
    result.id = result.id or sha256(result.text.encode()).hexdigest()[:8]  # two papers in a notebook need two anchors
    return Html(environment().get_template("notebook.html").render(paper=PaperView(result, Catalogue([result]))))
