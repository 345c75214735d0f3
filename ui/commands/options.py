"""Options that several commands share."""

import click

index_option = click.option(
    "--index",
    "index_folder",
    default="relqa-index",
    envvar="RELQA_INDEX",
    metavar="DIR",
    show_default=True,
    help="The index's folder.",
)
json_option = click.option("--json", "as_json", is_flag=True, help="Print JSON.")
