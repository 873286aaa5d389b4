"""`riskeval report`: the whole review, with no window and no Qt."""

import argparse
import sys
from contextlib import closing, nullcontext
from pathlib import Path

from riskeval_gui.analyses.changes import layout_changes
from riskeval_gui.analyses.parts.checks import WEIGHT
from riskeval_gui.analyses.parts.wording import guessed_direction
from riskeval_gui.cli import data_options, project_options, report_options, scorecard_options, strategy_options
from riskeval_gui.cli.parser import Parser, explain
from riskeval_gui.cli.second_process import WorkbookProcess
from riskeval_gui.document.blocks import Paragraph
from riskeval_gui.document.structure import Document
from riskeval_gui.errors import UserError
from riskeval_gui.export import json
from riskeval_gui.formats import LANGUAGES, Language
from riskeval_gui.i18n import say, tr
from riskeval_gui.project.saving import save_project
from riskeval_gui.review.pipeline import Pipeline
from riskeval_gui.settings import Settings, changed
from riskeval_gui.storage import check_target, write_atomically

OPTION_GROUPS = (data_options, strategy_options, scorecard_options, report_options)
OUTPUTS = ("pdf", "xlsx", "json", *scorecard_options.OUTPUTS)


def parser() -> Parser:
    made = Parser(prog="riskeval report", description="Reviews a scored file without a window.", allow_abbrev=False)
    made.add_argument("files", nargs="+", metavar="FILE", help="data (several files are samples), or a project")
    option = made.add_argument_group("outputs (with none, a short summary is printed)").add_argument
    option("--pdf", metavar="PATH", help="the model review")
    option("--xlsx", metavar="PATH", help="the Excel scorecard")
    option("--json", metavar="PATH", help="every table and finding; - is standard output")
    option("--language", choices=LANGUAGES, help="of the outputs and messages (default: en)")
    option("--fail-on", choices=("amber", "red"), help="exit 1 if a finding this severe is open")
    for group in OPTION_GROUPS:
        group.add(made)
    project_options.add(made)
    return made


def run(arguments: list[str]) -> int:
    options = parser().parse_intermixed_args(arguments)
    language: Language = options.language or "en"
    try:
        start = project_options.start(options)
        settings = _settings(options, start.settings)
        language = settings.report.language
        with closing(WorkbookProcess()) if options.pdf and options.xlsx else nullcontext() as second:
            return _review(options, settings, start, second)
    except UserError as error:
        return explain(error, language)


def _settings(options: argparse.Namespace, settings: Settings) -> Settings:
    for group in OPTION_GROUPS:
        settings = group.apply(options, settings)
    return changed(settings, "report.language", options.language or settings.report.language)


def _review(
    options: argparse.Namespace, settings: Settings, start: project_options.Start, second: WorkbookProcess | None
) -> int:
    inputs, language = (*options.files, *settings.source.files, *start.old_data), settings.report.language
    targets = {
        kind: Path(path) for kind in OUTPUTS if (path := getattr(options, kind)) and (kind, path) != ("json", "-")
    }
    for path in targets.values():
        check_target(path, inputs)
    projects = [Path(options.save_project)] if options.save_project else []
    for path in projects:
        check_target(path, settings.source.files)
    if len({path.resolve() for path in (*targets.values(), *projects)}) < len(targets) + len(projects):
        raise UserError(tr("Two outputs have the same name. Give each its own."))
    pipeline = Pipeline()
    settings = project_options.fit(options, settings, pipeline) if start.is_next else settings
    settings = scorecard_options.settle(options, settings, pipeline)
    study = pipeline.study(settings)
    if not projects and targets.keys().isdisjoint(scorecard_options.OUTPUTS):
        pipeline.release_table()
    settings = strategy_options.settle(options, settings, study)
    directions = (guessed_direction(score) for score in study.scores if not score.data.direction)
    news = [start.news] if start.news else layout_changes(settings.baseline) if start.is_next else []
    for remark in (*news, *study.portfolio.guesses, *directions, *study.portfolio.notes):
        print(say(remark, language), file=sys.stderr)
    settings = report_options.respond(options, settings, pipeline)
    document = pipeline.document(settings)
    if second:
        second.begin(document)
    for kind, path in targets.items():
        if kind in scorecard_options.OUTPUTS:
            write_atomically(path, scorecard_options.render(kind, options, settings, pipeline), inputs)
        else:
            write_atomically(path, second.result() if second and kind == "xlsx" else _render(kind, document), inputs)
    for path in projects:
        save_project(path, pipeline, settings)
    if options.json == "-":
        sys.stdout.buffer.write(json.render(document))
    elif not targets:
        _print_summary(document)
    severities = [WEIGHT[finding.severity] for finding in document.findings if finding.needs_decision]
    return int(bool(options.fail_on) and max(severities, default=0) >= WEIGHT[options.fail_on])


def _render(kind: str, document: Document) -> bytes:
    """Each writer is imported only when it is asked for."""
    if kind == "pdf":
        from riskeval_gui.export import pdf

        return pdf.render(document)
    if kind == "xlsx":
        from riskeval_gui.export import xlsx

        return xlsx.render(document)
    return json.render(document)


def _print_summary(document: Document) -> None:
    language = document.report.language
    for section in document.analyses:
        if section.id in ("data", "discrimination", "strategy", "findings"):
            for block in section.blocks[:1]:
                print(say(block.text, language) if isinstance(block, Paragraph) else "")
    for finding in document.findings:
        print(f"  [{say(finding.badge.label, language)}] {say(finding.title, language)}")
