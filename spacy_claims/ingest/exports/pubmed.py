"""PubMed's XML."""

from collections.abc import Iterator
from typing import BinaryIO

from ...paper import Block, Paper
from ..abstracts import abstract_blocks, labelled_part
from ..fields import full_name
from ..markup import Element, elements, text_at, text_of
from ..outline import ABSTRACT
from .records import paper_from_record

_PATHS = {
    "PMID": ["*/PMID"],
    "Title": [".//ArticleTitle", ".//VernacularTitle", ".//BookTitle"],
    "Journal": [".//Journal/Title"],
    "Date": [".//PubDate/Year", ".//PubDate/MedlineDate", ".//ArticleDate/Year"],
    "DOI": ["*/ArticleIdList/ArticleId[@IdType='doi']", ".//ELocationID[@EIdType='doi']"],
    "PMCID": ["*/ArticleIdList/ArticleId[@IdType='pmc']"],
    "Language": [".//Language"],
}


def read_pubmed_xml(file: BinaryIO) -> Iterator[Paper]:
    for article in elements(file, "PubmedArticle", "PubmedBookArticle"):
        record = {name: text_at(article, *paths) for name, paths in _PATHS.items()}
        record["Authors"] = "; ".join(
            full_name(text_at(author, "LastName", "CollectiveName"), text_at(author, "ForeName", "Initials"))
            for author in article.iterfind(".//AuthorList/Author")
        )
        blocks = list(_abstract(article))
        record["Abstract"] = " ".join(block.text + ":" * (block.role == "heading") for block in blocks)
        yield paper_from_record(record, "pubmed", blocks)


def _abstract(article: Element) -> Iterator[Block]:
    for part in article.iterfind(".//Abstract/*"):
        text, label = text_of(part), " ".join(part.get("Label", "").split())
        if text and part.tag == "CopyrightInformation":
            yield Block(text, "back", ABSTRACT)
        elif label and label != "UNLABELLED":
            yield from labelled_part(label, text)
        else:
            yield from abstract_blocks(text)
