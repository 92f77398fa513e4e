import csv
import io
import json

from cli import run, save

FORMAL = "The committee has approved the proposal, and the report will be published in due course."
CASUAL = "lol yeah i dunno man, that's kinda crazy haha"


def table(path, rows, **dialect):
    content = io.StringIO()
    writer = csv.DictWriter(content, list(rows[0]), **dialect)
    writer.writeheader()
    writer.writerows(rows)
    return save(path, content.getvalue())


def labelled(model, register, **counts):
    """Rows with so many of each label, each from a prompt of its own."""
    return [
        {
            "model": model,
            "language": "en",
            "register": register,
            "prompt": f"secret-prompt {label} {i}",
            "text": f"{CASUAL if label == 'informal' else FORMAL} {i}",
            "label": label,
        }
        for label, count in counts.items()
        for i in range(count)
    ]


def study_of(folder, rows, name="study.db"):
    run("audit", "import", folder / name, table(folder / "rows.csv", rows))
    return folder / name


def report(study, *options):
    return json.loads(run("audit", "report", study, "--format", "json", *options).stdout)


def rates(study, *options):
    return {(rate["model"], rate["metric"]): rate for rate in report(study, *options)["rates"]}


def exported(study, *options):
    text = run("audit", "export", study, "--format", "jsonl", *options).stdout
    return [json.loads(line) for line in text.split("\n")[:-1]]
