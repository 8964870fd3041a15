"""`otherminds bench`. Each benchmark is a subcommand, with its own options."""

import typer

from otherminds.cli.bench import food_trucks, questions, rote, weak_to_strong

app = typer.Typer(
    help="Run a paper's protocol, beside its published figures.\n\nExample: otherminds bench rote",
)
app.command("food-trucks")(food_trucks.food_trucks)
app.command("rote")(rote.rote)
app.command("weak-to-strong")(weak_to_strong.weak_to_strong)
questions.add_to(app)
