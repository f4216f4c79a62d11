"""The embedded PDF reader. It needs no server and no model: it goes by the layout of the page.

pdfium_process -> extraction -> lines -> furniture -> columns -> passages -> title, abstract, references, body -> Paper
"""

from .document import read_pdf

__all__ = ["read_pdf"]
