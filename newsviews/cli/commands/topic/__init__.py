from newsviews.cli.menu import Menu

_COMMANDS = {
    "add": "Monitor a query, hourly unless told otherwise.",
    "list": "Show every topic's state.",
    "show": "Show a topic's settings, state and latest report.",
    "refresh": "Collect now, and print the report.",
    "edit": "Change what is named, and keep the rest.",
    "pause": "Stop scheduled runs. The report stays.",
    "resume": "Start scheduled runs again.",
    "remove": "Stop a topic and withdraw its report.",
    "apply": "Add and edit topics to match a TOML file.",
}

command = Menu(__name__, {"Commands": _COMMANDS}, help="Changes take effect without a restart.")
