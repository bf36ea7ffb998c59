"""`bloodied campaign`: a party, and what it carries from fight to fight."""

import typer

from bloodied.cli.campaign import day, keeping, party

campaign = typer.Typer(
    help="Keep a party from fight to fight: rests, milestones, XP and skill challenges."
)
campaign.callback(invoke_without_command=True)(keeping.overview)
for panel, commands in {
    "The party": (keeping.new, party.show, party.add, party.dismiss, party.edit, party.set_),
    "The day": (day.short_rest, day.long_rest, day.challenge, day.success, day.failure),
    "Its record": (day.xp, keeping.log, keeping.undo),
    "Campaigns": (keeping.list_, keeping.export, keeping.import_, keeping.delete, keeping.restore),
}.items():
    for command in commands:
        name = command.__name__.rstrip("_").replace("_", "-")
        signed = {"ignore_unknown_options": command is day.xp}  # so that -50 is a number
        campaign.command(name, rich_help_panel=panel, context_settings=signed)(command)
