"""`spacy claims`. Every spaCy command imports this module, so each command imports what it needs when it runs."""

import errno
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer
from spacy.cli import app as spacy_app
from typer import Argument, Option

from .errors import MissingExtraError

if TYPE_CHECKING:
    from .batch import Model

app = typer.Typer(
    name="claims",
    help="Find what scientific papers claim, what they are cited for, and what they say in short.",
    no_args_is_help=True,
    rich_markup_mode=None,
)
spacy_app.add_typer(app)


class Preset(StrEnum):
    accurate = "accurate"
    fast = "fast"


_OUTPUT = Option("--output", "-o", metavar="OUT", file_okay=False, help="The folder for the results.")
PresetOption = Annotated[Preset, Option(help="accurate downloads an encoder once. fast needs no download.")]
Pipeline = Annotated[
    str | None, Option(metavar="DIR", help="A saved spaCy pipeline. The preset supplies the components that it lacks.")
]
GrobidUrl = Annotated[
    str | None,
    Option(metavar="URL", envvar="GROBID_URL", help="Send PDFs to this GROBID server, not to the embedded reader."),
]
Workers = Annotated[
    int | None,
    Option(metavar="N", min=1, help="Processes to use, at most one a core. By default one, or with --ray all it has."),
]
GpuId = Annotated[int, Option("--gpu-id", "-g", metavar="N", min=-1, help="The GPU to use, or -1 for the CPU.")]
RayAddress = Annotated[
    str | None,
    Option(metavar="ADDRESS", help="Run on this Ray cluster, such as auto or HOST:6379. Needs the ray extra."),
]


@app.command()
def analyse(
    inputs: Annotated[
        list[Path] | None,
        Argument(metavar="INPUT...", help="Files and folders, or - for standard input.", readable=False),
    ] = None,
    out: Annotated[Path | None, _OUTPUT] = None,
    preset: PresetOption = Preset.accurate,
    pipeline: Pipeline = None,
    grobid: GrobidUrl = None,
    citances: Annotated[
        Path | None,
        Option(
            metavar="FILE",
            exists=True,
            dir_okay=False,
            help="More sentences that cite these papers: a table with the columns 'citance' and 'cited' (a file name, "
            "DOI, title or id) or, for one paper, a text file with one on each line.",
        ),
    ] = None,
    all_sentences: Annotated[
        bool, Option("--all-sentences", help="List every sentence in claims.csv, to correct and train from.")
    ] = False,
    as_json: Annotated[bool, Option("--json", help="Without -o: print one line of JSON for each paper.")] = False,
    workers: Workers = None,
    gpu_id: GpuId = -1,
    ray: RayAddress = None,
) -> None:
    """Find claims, cited sentences and summaries.

    Reads PDF, TEI, JATS, text, .docx and .tex, and exports of abstracts (RIS, BibTeX, PubMed, Web of Science, CSV,
    Excel, JSON lines). Folders are searched to any depth.

    OUT gets report.html, papers.csv, claims.csv, links.csv, problems.csv, papers.jsonl and the Docs. Repeat a command
    to go on after an interruption, or after adding papers: finished work is reused. Without -o, one file's claims and
    summary are printed.

    \b
      spacy claims analyse papers/ export.ris -o out --workers 4
      spacy claims analyse paper.pdf
      spacy claims analyse --json < abstract.txt
    """
    if not inputs and sys.stdin.isatty():
        raise typer.BadParameter("name files or folders, or pipe a paper in.", param_hint="INPUT")
    inputs = inputs or [Path("-")]
    if out and as_json:
        raise typer.BadParameter("it prints the results, so leave out -o. OUT has papers.jsonl.", param_hint="--json")
    if not out and all_sentences:
        raise typer.BadParameter("it shapes claims.csv, so add -o OUT.", param_hint="--all-sentences")
    if not out and not as_json and (len(inputs) > 1 or inputs[0].is_dir()):
        raise typer.BadParameter("several files need a folder for their results: add -o OUT.", param_hint="INPUT")
    with _plain_errors(resumable=bool(out)):
        from .batch import Options, commands

        options = Options(_model(preset, pipeline, gpu_id, ray), grobid, citances, workers, ray)
        if out:
            commands.analyse(inputs, out, options, all_sentences=all_sentences)
        else:
            commands.show(inputs, options, as_json=as_json)


@app.command()
def check(
    manuscript: Annotated[
        Path, Argument(metavar="MANUSCRIPT", exists=True, dir_okay=False, help="A .docx, .tex, PDF, XML or text file.")
    ],
    sources: Annotated[
        list[Path], Argument(metavar="SOURCE...", readable=False, help="Files, folders or exports of the cited papers.")
    ],
    out: Annotated[Path, _OUTPUT],
    preset: PresetOption = Preset.accurate,
    pipeline: Pipeline = None,
    grobid: GrobidUrl = None,
    workers: Workers = None,
    gpu_id: GpuId = -1,
    ray: RayAddress = None,
) -> None:
    """Check a manuscript's citations against its sources.

    OUT gets check.html and check.csv, with each citation in reading order, the best passage of the paper that it cites,
    and a status: matched, weak, abstract only, source missing or unresolved. A match is not proof of support: a
    reversed finding can match well.

    \b
      spacy claims check draft.docx sources/ -o out
    """
    with _plain_errors(resumable=True):
        from .batch import Options, commands

        options = Options(_model(preset, pipeline, gpu_id, ray), grobid, None, workers, ray)
        commands.check(manuscript, sources, out, options)


@app.command()
def report(
    out: Annotated[Path, Argument(metavar="OUT", exists=True, file_okay=False, help="What analyse or check wrote.")],
) -> None:
    """Draw the report again, without running a model."""
    with _plain_errors():
        from .batch import commands

        commands.report(out)


@app.command()
def train(
    labels: Annotated[
        Path, Argument(metavar="LABELS", exists=True, help="A corrected claims.csv, JSON lines or a DocBin.")
    ],
    out: Annotated[Path, Option("--output", "-o", metavar="OUT", file_okay=False, help="The folder for the pipeline.")],
    dev: Annotated[
        Path | None, Option(metavar="FILE", exists=True, help="Labels to score on. By default, a part of LABELS.")
    ] = None,
    preset: Annotated[Preset, Option(help="The weights to start from.")] = Preset.accurate,
    encoder: Annotated[
        str | None, Option(metavar="NAME_OR_FOLDER", help="Another encoder, from the Hugging Face hub or a folder.")
    ] = None,
    component: Annotated[
        str | None,
        Option(
            metavar="NAME",
            help="claim_classifier, cited_span_linker or extractive_summariser. By default, by the labels.",
        ),
    ] = None,
    epochs: Annotated[int | None, Option(metavar="N", min=1, help="Passes over the labels.")] = None,
    gpu_id: GpuId = -1,
) -> None:
    """Fine-tune a preset on your own labels.

    Prints the scores before and after. OUT works with spacy.load and with --pipeline.

    \b
      spacy claims analyse papers/ -o out --all-sentences
      spacy claims train corrected-claims.csv -o my-pipeline
      spacy claims analyse papers/ -o out --pipeline my-pipeline
    """
    with _plain_errors():
        from .batch.model import use_gpu
        from .training.finetune import finetune

        use_gpu(gpu_id)
        finetune(
            labels,
            out,
            dev=dev,
            preset=preset.value,
            encoder=encoder,
            component=component,
            epochs=epochs,
            gpu_id=gpu_id,
        )


def _model(preset: Preset, pipeline: str | None, gpu_id: int, ray: str | None) -> "Model":
    from .batch import Model

    if ray and gpu_id >= 0:
        raise typer.BadParameter("Ray hands out the cluster's GPUs itself, so leave it out.", param_hint="--gpu-id")
    if pipeline and Path(pipeline).exists():
        pipeline = str(Path(pipeline).absolute())  # a Ray worker starts in another folder
    return Model(preset.value, pipeline, gpu_id)


@contextmanager
def _plain_errors(*, resumable: bool = False) -> Iterator[None]:
    """What a user can mend is a message. Anything else is a fault of ours, and keeps its traceback."""
    go_on = " The same command goes on where this one stopped." if resumable else ""
    try:
        yield
    except KeyboardInterrupt:
        typer.echo(f"\nStopped.{go_on}", err=True)
        raise typer.Exit(130) from None
    except BrokenPipeError:
        raise  # `| head` has seen enough, and Typer ends quietly
    except (OSError, ValueError, MissingExtraError) as error:
        message = str(error).strip()
        if isinstance(error, OSError) and error.strerror:
            message = f"{error.strerror}: {error.filename}." if error.filename else f"{error.strerror}."
            if error.errno in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG):
                message += f" Make room on the disk.{go_on}"
            elif isinstance(error, PermissionError):
                message += " Check its permissions, and close any program that has it open."
        typer.echo(f"Error: {message}", err=True)
        raise typer.Exit(1) from None
