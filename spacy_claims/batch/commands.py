"""What each command does and says. Standard output carries results, and standard error all else."""

import shutil
from pathlib import Path
from tempfile import TemporaryDirectory

from typer import echo

from .. import output
from .cache import locked
from .run import Options, Run, open_run

PROBLEMS_SHOWN = 5


def analyse(inputs: list[Path], out: Path, options: Options, *, all_sentences: bool) -> None:
    with open_run(inputs, out, options) as run:
        totals = run.write(out, all_sentences=all_sentences)
    _say_kept(totals)
    _say_problems(run, out)
    echo(f"Found {_count(totals.claims, 'claim')} in {_count(totals.papers, 'paper')}{_reuse(run)}.")
    if run.papers.duplicates:
        echo(f"Merged {_count(len(run.papers.duplicates), 'duplicate')}, marked in papers.csv.")
    if totals.citances:
        weak = f" ({totals.weak:,} with only a weak match)" if totals.weak else ""
        echo(f"Linked {_count(totals.citances, 'citing sentence')} to {_count(totals.linked_papers, 'paper')}{weak}.")
    else:
        echo(
            "No paper at hand cites another. To see what one is cited for, add papers that cite it, or --citances FILE."
        )
    echo(f"Open {out / 'report.html'}. The tables are beside it.")


def check(manuscript: Path, sources: list[Path], out: Path, options: Options) -> None:
    with open_run(sources, out, options, manuscript=manuscript) as run:
        if problem := run.analysis.failed.get(0):
            raise ValueError(_line(problem))
        totals = run.write(out)
        counts = output.write_check(out, run.papers.ids[0])
    _say_kept(totals)
    _say_problems(run, out)
    citations, sources_read = _count(sum(counts.values()), "citation"), _count(totals.papers - 1, "source")
    echo(f"Checked {citations} against {sources_read}{_reuse(run)}.")
    if any(counts.values()):
        echo(", ".join(f"{number:,} {status}" for status, number in counts.items() if number) + ".")
        echo("A match is not proof of support: a reversed finding can match well.")
    echo(f"Open {out / 'check.html'}. The table is check.csv, beside it.")
    if totals.papers == 1:
        raise ValueError("No source could be read.")


def show(inputs: list[Path], options: Options, *, as_json: bool) -> None:
    width = min(shutil.get_terminal_size().columns, 100)
    with TemporaryDirectory() as folder, open_run(inputs, Path(folder), options) as run:
        for number, doc in enumerate(run.analysis.docs()):
            if number and not as_json:
                echo(f"\n{'-' * width}\n")
            echo(output.as_json(doc) if as_json else output.as_text(doc, width=width))
    _say_problems(run, None)


def report(out: Path) -> None:
    output.folder.read_run(out)  # before the lock, which would leave a file in a folder that is not ours
    with locked(out):
        echo(f"Open {output.write_report(out)}.")


def _say_kept(totals: output.Totals) -> None:
    for path in totals.kept:
        echo(f"A table that you had edited is now {path}.", err=True)


def _say_problems(run: Run, out: Path | None) -> None:
    """Raises if they left nothing."""
    for problem in run.problems[: PROBLEMS_SHOWN if out else None]:
        echo(_line(problem), err=True)
    if run.problems and out:
        echo(f"{_count(len(run.problems), 'problem')} in all, listed in {out / 'problems.csv'}.", err=True)
    if len(run.analysis.failed) == len(run.papers):
        raise ValueError("No paper could be analysed." if run.analysis.failed else "Nothing could be read.")


def _line(problem: output.Problem) -> str:
    """A file's name or text must not drive the terminal."""
    return "".join(c if c.isprintable() else " " for c in f"{problem.file}: {problem.cause} {problem.advice}").strip()


def _reuse(run: Run) -> str:
    if run.analysis.reused:
        return f" (reused {_count(run.analysis.reused, 'paper')} from an earlier run)"
    return f" (reused the text of {_count(run.reused_files, 'file')} from an earlier run)" if run.reused_files else ""


def _count(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"
