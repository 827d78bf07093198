from oracle._cli.games import GameCommands
from oracle._specs import registry

table = GameCommands(
    lambda spec: registry.part(spec.home, "commands").table_command(spec),
    name="table",
    help="Print a game's odds and prices. A game of your own needs --spec.",
)
